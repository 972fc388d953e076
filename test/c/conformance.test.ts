/** The C library, plain and under ASan and UBSan. test/run.ts builds both presets first. */
import { execFileSync, spawnSync } from "node:child_process";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { modelEncrypt } from "../model/elephant.js";
import { edgeCase, edgeLength, PROPERTY_RUNS, testConformance } from "../support/conformance.js";
import { kernelNames, LADDERS } from "../support/kernels.js";
import { hex, LONG_DIGEST, longCases, sha256 } from "../support/vectors.js";

/** Natively, the SIMD128 kernels are built for x86-64 only. */
const BACKENDS = Object.entries(LADDERS)
  .flatMap(([name, ladders]) => Object.keys(ladders).map((backend) => ({ name, backend })))
  .filter(({ backend }) => process.arch === "x64" || backend.startsWith("scalar"));

function words(values: number[]) {
  const bytes = Buffer.alloc(4 * values.length);
  for (const [i, value] of values.entries()) bytes.writeUInt32LE(value, 4 * i);
  return bytes;
}

/** driver.c describes the format. */
function drive(preset: string, args: string[], cases) {
  const fields = cases.flatMap(({ key, nonce, ad, message, ciphertext, plan = [] }) => [
    key,
    nonce,
    ad,
    ciphertext ?? message,
    words(plan),
  ]);
  const input = Buffer.concat(fields.flatMap((bytes) => [words([bytes.length]), bytes]));
  let rest = execFileSync(`native/build/${preset}/test/driver`, args, {
    input,
    maxBuffer: 2 ** 30,
  });
  const outputs = cases.map(() => {
    const [status, end] = [rest.readUInt32LE(0), 8 + rest.readUInt32LE(4)];
    const output = new Uint8Array(rest.subarray(8, end));
    rest = rest.subarray(end);
    expect(status, "LWC_OK or LWC_ERR_AUTH").toBeLessThan(2);
    return status === 0 ? output : null;
  });
  return { outputs, kernels: kernelNames(rest.readUInt32LE(0)) };
}

/** Cuts the inputs at the given lengths, and ends with whatever is left. */
function planOf({ ad, message }, pieces: number[][]) {
  const left = [ad.length, message.length];
  return [...pieces, [Infinity, Infinity]].flatMap((pair) =>
    pair.map((wanted, i) => {
      const taken = Math.min(wanted, left[i]);
      left[i] -= taken;
      return taken;
    }),
  );
}

describe.each(["host", "host-sanitize"])("%s", (preset) => {
  test("the contracts of the headers hold", () => {
    const { stdout, stderr, status } = spawnSync(`native/build/${preset}/test/contracts`, {
      encoding: "utf8",
    });
    expect(stderr).toBe("");
    expect(stdout).toMatch(/^(ok .*\n)+$/);
    expect(status).toBe(0);
  });

  describe.each(BACKENDS)("$name on $backend", ({ name, backend }) => {
    const inForm = (form: string) => ({
      name,
      backend,
      encrypt: (cases) => drive(preset, [name, backend, "encrypt", form], cases),
      decrypt: (cases) => drive(preset, [name, backend, "decrypt", form], cases),
    });
    const { encrypt } = inForm("each");
    testConformance(inForm("each"));
    describe("many at once", () => testConformance({ ...inForm("many"), isBatched: true }));

    test("forked states, merged in any order, give the bytes of one", () => {
      const cases = longCases(name).map((inputs, i) => ({
        ...inputs,
        plan: [1 + ((7 * i) % 150)],
      }));
      expect(sha256(...inForm("forked").encrypt(cases).outputs)).toBe(LONG_DIGEST[name]);
    });

    test("any split into pieces agrees with the model", () => {
      const piece = fc.oneof(fc.nat(30), edgeLength(name, 130));
      const property = fc.property(
        edgeCase(name),
        fc.array(fc.tuple(piece, piece)),
        (inputs, pieces) => {
          const { outputs, kernels } = encrypt([{ ...inputs, plan: planOf(inputs, pieces) }]);
          expect(hex(outputs[0])).toBe(hex(modelEncrypt(name, inputs)));
          expect(kernels).not.toHaveLength(0);
          expect(LADDERS[name][backend]).toEqual(expect.arrayContaining(kernels));
        },
      );
      fc.assert(property, PROPERTY_RUNS);
    });
  });
});
