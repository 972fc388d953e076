/** What every native target must do. Its tier builds the presets first. */
import { spawnSync } from "node:child_process";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { command, HOST, SANITIZED } from "../../native/tools/targets.js";
import { elephant } from "../model/elephant.js";
import { testAsconHashes } from "./ascon-hash.js";
import {
  edgeCases,
  edgeCasesFor,
  edgeLength,
  expectOutputs,
  PROPERTY_RUNS,
  testConformance,
} from "./conformance.js";
import { testCyclist } from "./cyclist.js";
import { framed, words } from "./fields.js";
import { LADDERS, ladderOf, rowFor, traceOf } from "./kernels.js";
import { testMasked } from "./masked.js";
import { testNativeKeyring } from "./native-keyring.js";
import { randomCases, testCipher, testMac, testMacInPieces } from "./primitives.js";
import { IS_ENDURANCE } from "./settings.js";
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

/** The library allocates nothing, and the search for leaks takes longer than most runs. */
const env = { ASAN_OPTIONS: "detect_leaks=0", ...process.env };

/** Runs a built program. QEMU warns of an unconnected network card on some machines. */
export function run(target, program: string, args: string[] = [], input?: Uint8Array) {
  const { stdout, stderr, status } = spawnSync(...command(target, program, args), {
    input,
    env,
    maxBuffer: 2 ** 30,
  });
  return { stdout, stderr: String(stderr).replace(/^qemu.* has no peer\n/, ""), status };
}

/** Of a program that must succeed. */
export function outputOf(target, program: string, args: string[], input: Uint8Array) {
  const { stdout, stderr, status } = run(target, program, args, input);
  expect({ stderr, status }).toEqual({ stderr: "", status: 0 });
  return stdout;
}

export function linesOf(output: Buffer) {
  return String(output).trim().split("\n");
}

const NO_PLAN = new Uint8Array();

/** test/c/driver.c describes the format. */
function drive(target, program: string, args: string[], cases) {
  if (cases.length === 0) return { outputs: [], kernels: 0 };
  const fields = [];
  for (const { key, nonce, ad, message, ciphertext, plan } of cases)
    fields.push(key, nonce, ad, ciphertext ?? message, plan ? words(plan) : NO_PLAN);
  const stdout = outputOf(target, program, args, framed(fields));
  let at = 0;
  const outputs = cases.map(() => {
    const [status, length] = [stdout.readUInt32LE(at), stdout.readUInt32LE(at + 4)];
    if (status > 1) expect.fail(`The status is ${status}, not LWC_OK or LWC_ERR_AUTH.`);
    at += 8 + length;
    return status === 0
      ? new Uint8Array(stdout.buffer, stdout.byteOffset + at - length, length)
      : null;
  });
  return { outputs, kernels: stdout.readUInt32LE(at) };
}

/** A HiFive1 takes each case that its RAM holds, and the same code with more RAM the others. */
export function driveAnywhere(target, args: string[], cases) {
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
    ...traceOf(usual.kernels | roomy.kernels),
  };
}

/** Cuts the inputs at the given lengths, and ends with whatever is left. */
export function planOf(name: string, { ad, message }, pieces: number[][]) {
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
export function runScripts(target, backend: string, scripts) {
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
  const stdout = outputOf(target, "test/cyclist-roomy", [backend], Buffer.concat(input));
  let end = 0;
  return scripts.map(({ calls }) => {
    const start = end;
    end = calls.reduce((sum, call) => sum + outputLength(call), start);
    return stdout.subarray(start, end);
  });
}

/** test/c/ascon_hash_driver.c describes the format. */
export function runHashes(target, backend: string, name: string, cases) {
  const input = cases.flatMap(
    ({ customization = new Uint8Array(), message, length, updates = [], reads }) => [
      words([length, reads ? 1 : 0]),
      framed([
        customization,
        message,
        words(updates.map((piece) => piece.length)),
        words(reads ?? []),
      ]),
    ],
  );
  const stdout = outputOf(target, "test/ascon-hash-roomy", [name, backend], Buffer.concat(input));
  let end = 0;
  const outputs = cases.map(({ length }) => {
    end += length;
    return stdout.subarray(end - length, end);
  });
  expect(traceOf(stdout.readUInt32LE(end)).kernels).toEqual(["single"]);
  return outputs;
}

function kindOf(target) {
  return { isSanitized: SANITIZED.includes(target), isEmulated: target.emulator !== undefined };
}

export function testBackend(target, name: string, backend: string, sharesMode: boolean) {
  const inForm = (form: string) => ({
    name,
    backend,
    sharesMode,
    ...kindOf(target),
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
      expectOutputs(
        inForm("each").decrypt(received),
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
    const { cases, answers } = edgeCasesFor(inForm("each"));
    const { outputs, kernels } = inForm("each").encrypt(
      cases.map((inputs, i) => ({
        ...inputs,
        plan: planOf(name, inputs, plans[i % plans.length]),
      })),
    );
    expect(outputs.map(hex)).toEqual(answers.map(hex));
    expect(kernels).not.toHaveLength(0);
    expect(ladderOf({ name, backend })).toEqual(expect.arrayContaining(kernels));
  });
}

/** The other back end gets the whole suite. */
function testTwin(target, name: string, backend: string, other: string) {
  test(`it runs the kernels of ${other}, with the same results`, () => {
    const isAead = ![...CIPHERS, ...MACS].includes(name);
    const { cases, answers } = isAead
      ? edgeCasesFor({ name, ...kindOf(target) })
      : randomCases(name);
    const ran = (isAead ? ["each", "many"] : ["each"]).flatMap((form) => {
      const { outputs, kernels } = driveAnywhere(target, [name, backend, "encrypt", form], cases);
      expect(sha256(...outputs)).toBe(sha256(...answers));
      return kernels;
    });
    expect(new Set(ran)).toEqual(new Set(ladderOf({ name, backend })));
  });
}

/** A program of test/c/checks.h passes, on just these back ends. */
export function expectContracts(target, program: string, backends: string[]) {
  const { stdout, stderr, status } = run(target, `test/${program}`);
  expect(String(stdout)).toMatch(/^(ok .*\n)+$/);
  expect([...new Set(String(stdout).match(/(?<= on ).*(?=:)/g))]).toEqual(backends);
  expect({ stderr, status }).toEqual({ stderr: "", status: 0 });
}

/** Those of a test build that the library as users link it has too. */
export function releasedOf(backends: string[]) {
  const forTests = ["simd128-4x4", ...(backends.includes("scalar") ? ["scalar32"] : [])];
  return backends.filter((backend) => !forTests.includes(backend));
}

/**
 * `backends` are those that the test build of the target must offer, fastest first.
 * The mode is one source everywhere, so its slower tests run only on the `thorough` one.
 * The masked builds have one kernel each, so one target of each kind is `withMasked`.
 */
export function testTarget(target, backends: string[], { thorough, withMasked = false } = {}) {
  if (thorough !== undefined && !backends.includes(thorough))
    throw new Error(`${target.preset} has no back end ${thorough}.`);

  /** The back end to test in place of this one. A slow build takes each set of kernels once. */
  function standInFor(name: string, backend: string) {
    if (backend === thorough) return backend;
    const row = rowFor(name, backend);
    if (target === HOST || IS_ENDURANCE) return row;
    const kernelsOf = (backend: string) => String(ladderOf({ name, backend }));
    return [thorough ?? backends[0], ...backends].find(
      (each) => kernelsOf(each) === kernelsOf(row),
    );
  }

  describe(target.preset, () => {
    test("it offers the back ends of its processor", () => {
      expect(linesOf(run(target, "test/driver").stdout)).toEqual(backends);
    });

    test.each([
      ["contracts", releasedOf(backends)],
      ["block-contracts-roomy", releasedOf(backends)],
      ["masked-contracts", ["two shares"]],
      ["ascon-hash-contracts", releasedOf(backends)],
      ["ascon-options-contracts", releasedOf(backends)],
      ["keyring-contracts", releasedOf(backends)],
    ])("the headers' %s hold", (program, expected) => expectContracts(target, program, expected));

    for (const backend of new Set(backends.map((each) => standInFor("xoodyak", each))))
      describe(`Cyclist on ${backend}`, () =>
        testCyclist((scripts) => runScripts(target, backend, scripts)));

    for (const backend of new Set(backends.map((each) => standInFor("ascon-aead128", each))))
      describe(`Ascon's hashes on ${backend}`, () =>
        testAsconHashes((name, cases) => runHashes(target, backend, name, cases)));

    testNativeKeyring(
      backends,
      (backend, input) => outputOf(target, "test/keyring-roomy", [backend], input),
      target === HOST,
    );

    if (withMasked)
      describe.each(MASKED)("masked %s", (name) => {
        const drive = (direction: string) => (cases) =>
          driveAnywhere(target, [`masked-${name}`, backends[0], direction, "each"], cases);
        testMasked(name, {
          encrypt: drive("encrypt"),
          decrypt: drive("decrypt"),
          ...kindOf(target),
        });
      });

    for (const name of Object.keys(LADDERS))
      for (const backend of backends)
        describe(`${name} on ${backend}`, () => {
          const other = standInFor(name, backend);
          if (other === backend) testBackend(target, name, backend, backend !== thorough);
          else testTwin(target, name, backend, other);
        });
  });
}
