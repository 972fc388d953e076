/** What every native target must do. Its tier builds the presets first. */
import { spawnSync } from "node:child_process";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { command, SANITIZED } from "../../native/tools/targets.js";
import { elephant } from "../model/elephant.js";
import { edgeCases, edgeLength, PROPERTY_RUNS, testConformance } from "./conformance.js";
import { testCyclist } from "./cyclist.js";
import { kernelNames, LADDERS } from "./kernels.js";
import { testMasked } from "./masked.js";
import { testCipher, testMac, testMacInPieces } from "./primitives.js";
import {
  answerFile,
  CIPHERS,
  FLAWED_DIGEST,
  hex,
  isElephant,
  isV1,
  LONG_DIGEST,
  longCases,
  MACS,
  MASKED,
  publishedCases,
  SUNDAES,
  sha256,
} from "./vectors.js";

/** What is left of a HiFive1's RAM beside the stack and the driver's variables. */
const HIFIVE1_HEAP_BYTES = 7700;

/** Runs a built program. QEMU warns of an unconnected network card on some machines. */
export function run(target, program: string, args: string[] = [], input?: Uint8Array) {
  const { stdout, stderr, status } = spawnSync(...command(target, program, args), {
    input,
    maxBuffer: 2 ** 30,
  });
  return { stdout, stderr: String(stderr).replace(/^qemu.* has no peer\n/, ""), status };
}

export function linesOf(output: Buffer) {
  return String(output).trim().split("\n");
}

function words(values: number[]) {
  const bytes = Buffer.allocUnsafe(4 * values.length);
  for (const [i, value] of values.entries()) bytes.writeUInt32LE(value, 4 * i);
  return bytes;
}

/** test/c/driver.c describes the format. */
function drive(target, program: string, args: string[], cases) {
  if (cases.length === 0) return { outputs: [], kernels: 0 };
  const fields = cases.flatMap(({ key, nonce, ad, message, ciphertext, plan = [] }) => [
    key,
    nonce,
    ad,
    ciphertext ?? message,
    words(plan),
  ]);
  const input = Buffer.concat(fields.flatMap((bytes) => [words([bytes.length]), bytes]));
  const { stdout, stderr, status } = run(target, program, args, input);
  expect({ stderr, status }).toEqual({ stderr: "", status: 0 });
  let rest = stdout;
  const outputs = cases.map(() => {
    const [status, end] = [rest.readUInt32LE(0), 8 + rest.readUInt32LE(4)];
    const output = new Uint8Array(rest.subarray(8, end));
    rest = rest.subarray(end);
    expect(status, "LWC_OK or LWC_ERR_AUTH").toBeLessThan(2);
    return status === 0 ? output : null;
  });
  return { outputs, kernels: rest.readUInt32LE(0) };
}

/** A HiFive1 takes each case that its RAM holds, and the same code with more RAM the others. */
function driveAnywhere(target, args: string[], cases) {
  const needsRoom = ({ ad, message, plan = [] }) =>
    target.machine?.name === "sifive_e" &&
    (args.includes("many") ||
      ad.length + 2 * message.length + 4 * plan.length > HIFIVE1_HEAP_BYTES);
  const usual = drive(
    target,
    "test/driver",
    args,
    cases.filter((each) => !needsRoom(each)),
  );
  const roomy = drive(target, "test/driver-roomy", args, cases.filter(needsRoom));
  return {
    outputs: cases.map((each) => (needsRoom(each) ? roomy : usual).outputs.shift()),
    kernels: kernelNames(usual.kernels | roomy.kernels),
  };
}

/** Cuts the inputs at the given lengths, and ends with whatever is left. */
function planOf(name: string, { ad, message }, pieces: number[][]) {
  const left = [ad.length, message.length];
  const inOrder = [...pieces.map(([first]) => [first, 0]), [Infinity, 0], ...pieces];
  return [...(isElephant(name) ? pieces : inOrder), [Infinity, Infinity]].flatMap((pair) =>
    pair.map((wanted, i) => {
      const taken = Math.min(wanted, left[i]);
      left[i] -= taken;
      return taken;
    }),
  );
}

const CALLS = "start absorb encrypt decrypt squeeze squeezeKey ratchet hash update read".split(" ");

/** test/c/cyclist_driver.c describes the format. */
function runScripts(target, backend: string, scripts) {
  const field = (bytes = new Uint8Array()) => [words([bytes.length]), bytes];
  const outputLength = ({ op, input, length = 0 }) =>
    op.endsWith("crypt") ? input.length : op === "ratchet" ? 0 : length;
  const input = scripts.flatMap(({ key, id, counter, calls }) => [
    ...[words([0, 0]), ...field(key), ...field(id), ...field(counter)],
    ...calls.flatMap((call) => [
      words([CALLS.indexOf(call.op), outputLength(call)]),
      ...field(call.input),
    ]),
  ]);
  const { stdout, stderr, status } = run(
    target,
    "test/cyclist-roomy",
    [backend],
    Buffer.concat(input),
  );
  expect({ stderr, status }).toEqual({ stderr: "", status: 0 });
  let end = 0;
  return scripts.map(({ calls }) => {
    const start = end;
    end = calls.reduce((sum, call) => sum + outputLength(call), start);
    return stdout.subarray(start, end);
  });
}

function testBackend(target, name: string, backend: string, sharesMode: boolean) {
  const inForm = (form: string) => ({
    name,
    backend,
    sharesMode,
    isSanitized: SANITIZED.includes(target),
    encrypt: (cases) => driveAnywhere(target, [name, backend, "encrypt", form], cases),
    decrypt: (cases) => driveAnywhere(target, [name, backend, "decrypt", form], cases),
  });
  if (CIPHERS.includes(name)) return testCipher(inForm("each"));
  if (MACS.includes(name)) {
    testMac(inForm("each"));
    // The driver's plans have a length of associated data before each piece.
    const withoutAd = (each) => ({ ...each, plan: each.plan.flatMap((length) => [0, length]) });
    return testMacInPieces(name, (cases) => inForm("each").encrypt(cases.map(withoutAd)));
  }

  testConformance(inForm("each"));
  describe("many at once", () => testConformance({ ...inForm("many"), isBatched: true }));

  if (!sharesMode && isElephant(name))
    test("forked states, merged in any order, give the bytes of one", () => {
      const cases = longCases(name).map((inputs, i) => ({
        ...inputs,
        plan: [1 + ((7 * i) % 150)],
      }));
      expect(sha256(...inForm("forked").encrypt(cases).outputs)).toBe(LONG_DIGEST[name]);
    });

  if (name === "colm127")
    test("its reader takes pieces of any size, and refuses a cut", () => {
      const { cases, answers } = edgeCases(name);
      const received = cases.map((inputs, i) => ({
        ...inputs,
        ciphertext: i % 5 === 0 ? answers[i].subarray(0, -1) : answers[i],
        plan: [[1, 15, 16, 17, 2047, 2048, 2049, 9999][i % 8]],
      }));
      expect(inForm("each").decrypt(received).outputs).toEqual(
        cases.map(({ message }, i) => (i % 5 === 0 ? null : message)),
      );
    });

  if (SUNDAES.includes(name) || (isV1(name) && sharesMode)) return;
  if (isV1(name))
    test("with a short expanded key it gives NIST's published file, but for empty messages", () => {
      const cases = publishedCases(name);
      const empty = cases.slice(0, 33).map((inputs) => elephant(name, inputs, true));
      const { outputs } = inForm("flawed").encrypt(cases.slice(33));
      expect(sha256(answerFile(name, [...empty, ...outputs]))).toBe(FLAWED_DIGEST[name]);
    });

  test("any split into pieces agrees with the model", () => {
    const piece = fc.oneof(fc.nat(30), edgeLength(name, 130));
    const plans = fc.sample(fc.array(fc.tuple(piece, piece)), PROPERTY_RUNS);
    const { cases, answers } = edgeCases(name);
    const { outputs, kernels } = inForm("each").encrypt(
      cases.map((inputs, i) => ({
        ...inputs,
        plan: planOf(name, inputs, plans[i % plans.length]),
      })),
    );
    expect(outputs.map(hex)).toEqual(answers.map(hex));
    expect(kernels).not.toHaveLength(0);
    expect(LADDERS[name][backend]).toEqual(expect.arrayContaining(kernels));
  });
}

/**
 * `backends` are those that the test build of the target must offer, fastest first.
 * The mode is one source everywhere, so its slower tests run only on `thoroughBackend`.
 */
export function testTarget(target, backends: string[], thoroughBackend?: string) {
  describe(target.preset, () => {
    test("it offers the back ends of its processor", () => {
      expect(linesOf(run(target, "test/driver").stdout)).toEqual(backends);
    });

    test.each(["contracts", "block-contracts-roomy", "masked-contracts"])(
      "the headers' %s hold",
      (program) => {
        const { stdout, stderr, status } = run(target, `test/${program}`);
        expect(String(stdout)).toMatch(/^(ok .*\n)+$/);
        expect({ stderr, status }).toEqual({ stderr: "", status: 0 });
      },
    );

    for (const backend of backends.filter((each) => each in LADDERS.xoodyak))
      describe(`Cyclist on ${backend}`, () =>
        testCyclist((scripts) => runScripts(target, backend, scripts)));

    // They have one kernel each, so one target of each kind is enough.
    if (/^(host|cortex-m3|rv32imac|s390x)$/.test(target.preset))
      describe.each(MASKED)("masked %s", (name) => {
        const drive = (direction: string) => (cases) =>
          driveAnywhere(target, [`masked-${name}`, backends[0], direction, "each"], cases);
        testMasked(
          name,
          { encrypt: drive("encrypt"), decrypt: drive("decrypt") },
          { isSlow: target.emulator !== undefined },
        );
      });

    for (const name of Object.keys(LADDERS))
      for (const backend of backends.filter((each) => each in LADDERS[name]))
        describe(`${name} on ${backend}`, () =>
          testBackend(target, name, backend, backend !== thoroughBackend));
  });
}
