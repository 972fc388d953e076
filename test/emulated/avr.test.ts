/**
 * The library where `int` and `size_t` have 16 bits. The other presets' suites need more RAM than
 * such a processor can address, and hours of its simulator, so this one takes their shorter cases.
 */
import { describe, expect, test } from "vitest";
import { AVR, built, NATIVE } from "../../native/tools/targets.js";
import { modelEncrypt } from "../model/aead.js";
import { modelHash } from "../model/cyclist.js";
import { modelStream } from "../model/stream.js";
import { ASCON_HASHES, modelAsconHash, publishedHashCases } from "../support/ascon-hash.js";
import {
  expectOutputs,
  expectVerdicts,
  vectorsOf,
  withBitFlipped,
} from "../support/conformance.js";
import { modelOutput, SCRIPTS } from "../support/cyclist.js";
import { LADDERS, ladderOf } from "../support/kernels.js";
import {
  driveAnywhere,
  expectContracts,
  outputOf,
  planOf,
  runHashes,
  runScripts,
} from "../support/native.js";
import { testKeyringAnswers } from "../support/native-keyring.js";
import { runStream } from "../support/native-streams.js";
import { randomCases } from "../support/primitives.js";
import { HAS_VECTORS, IS_ENDURANCE, isInWycheproof, wycheproofCases } from "../support/settings.js";
import { shell } from "../support/shell.js";
import { some } from "../support/some.js";
import { streamCase } from "../support/streams.js";
import {
  ASCON_V12,
  answerFile,
  BLOCK_LENGTH,
  CIPHERS,
  hex,
  MACS,
  MASKED,
  PUBLISHED_DIGEST,
  publishedCases,
  SUNDAES,
  seededBytes,
  seededCase,
  sha256,
  WITH_STREAMS,
} from "../support/vectors.js";

/** With no flags, such a processor gets the size profile. */
const BACKEND = "compact";
const AEADS = Object.keys(LADDERS).filter((name) => ![...MACS, ...CIPHERS].includes(name));

/** The board's heap holds two of these. */
const MOST_BYTES = 20_000;
const upTo =
  (hurried: number) =>
  ({ ad = [], message }) =>
    ad.length + message.length <= (IS_ENDURANCE ? MOST_BYTES : hurried);

/** Every `step`th case, and all with LWC_ENDURANCE. */
const sampled = (cases, step: number) => cases.filter((_, i) => IS_ENDURANCE || i % step === 0);

const modelled = (name: string, cases) => cases.map((inputs) => modelEncrypt(name, inputs));

const drive = (name: string, direction: string, cases, form = "each") =>
  driveAnywhere(AVR, [name, BACKEND, direction, form], cases);

/** Every third ciphertext is forged. */
function expectRoundTrip(name: string, cases, { driven = name, form = "each" } = {}) {
  const answers = modelled(name, cases);
  expectOutputs(drive(driven, "encrypt", cases, form), answers);
  const received = cases.map((inputs, i) => ({
    ...inputs,
    ciphertext: i % 3 === 2 ? withBitFlipped(answers[i], 37 * i) : answers[i],
  }));
  expectOutputs(
    drive(driven, "decrypt", received, form),
    cases.map(({ message }, i) => (i % 3 === 2 ? null : message)),
  );
}

function aroundBlocks(name: string) {
  const n = BLOCK_LENGTH[name];
  const lengths = [0, n - 1, n, n + 1, 2 * n, 3 * n + 1];
  return lengths.map((length, i) => seededCase(`edge ${i}`, lengths.at(-1 - i), length, name));
}

test.for([
  ["contracts", BACKEND, true],
  ["ascon-hash-contracts", BACKEND, true],
  ["ascon-options-contracts", BACKEND, true],
  ["keyring-contracts", BACKEND, true],
  ["block-contracts-roomy", BACKEND, IS_ENDURANCE],
  ["masked-contracts", "two shares", IS_ENDURANCE],
])("the headers' %s hold", ([program, backend, runs], { skip }) => {
  skip(!runs, "it waits for LWC_ENDURANCE");
  expectContracts(AVR, program, [backend]);
});

describe.each(AEADS)("%s", (name) => {
  if (IS_ENDURANCE || WITH_STREAMS.includes(name))
    test("all 1089 published answers hold", () => {
      const { outputs } = drive(name, "encrypt", publishedCases(name));
      expect(sha256(answerFile(name, outputs))).toBe(PUBLISHED_DIGEST[name]);
    });
  else
    test("the published cases with equal lengths agree with the model", () => {
      const cases = sampled(publishedCases(name), 34);
      expectOutputs(drive(name, "encrypt", cases), modelled(name, cases));
    });

  test("many at once, some forged, agree with the model", () =>
    expectRoundTrip(name, aroundBlocks(name), { form: "many" }));

  // Lengths pass one byte, and COLM127 gets a tag between two runs.
  const long = [seededCase("long", 270, name === "colm127" ? 2100 : 300, name)];
  test("a longer message agrees with the model", () => expectRoundTrip(name, long));

  if (!SUNDAES.includes(name))
    test("in pieces it agrees with the model", () => {
      const cases = aroundBlocks(name).map((inputs, i) => ({
        ...inputs,
        plan: planOf(name, inputs, [[i, 1 + i]]),
      }));
      expectOutputs(drive(name, "encrypt", cases), modelled(name, cases));
    });

  // One length's top bit is set, so an `int` that held it would be negative.
  test.runIf(IS_ENDURANCE || name === "ascon-aead128")("it takes over 32 KiB of data", () => {
    const cases = [seededCase("top bit", 32_801, 1, name)];
    expectOutputs(drive(name, "encrypt", cases), modelled(name, cases));
  });

  if (HAS_VECTORS && isInWycheproof(name))
    test("Wycheproof's cases in LWC_VECTORS hold", () =>
      expectVerdicts(
        {
          encrypt: (cases) => drive(name, "encrypt", cases),
          decrypt: (cases) => drive(name, "decrypt", cases),
        },
        wycheproofCases(name).filter(upTo(100)),
      ));

  if (HAS_VECTORS && !ASCON_V12.includes(name))
    test("the shorter of the long vectors in LWC_VECTORS hold", { timeout: 1_200_000 }, () => {
      const cases = sampled(some(vectorsOf(name), upTo(200)), 5);
      const { outputs } = drive(name, "encrypt", cases);
      expect(outputs.map((output) => sha256(output))).toEqual(cases.map(({ digest }) => digest));
    });
});

test.each(MASKED)("masked %s agrees with the model", (name) =>
  expectRoundTrip(name, sampled(aroundBlocks(name), 2), { driven: `masked-${name}` }),
);

test.each([...MACS, ...CIPHERS])("%s agrees with the model", (name) => {
  const cases = sampled(some(randomCases(name).cases, upTo(300)), 5);
  const answers = modelled(name, cases);
  expectOutputs(drive(name, "encrypt", cases), answers);
  if (name.startsWith("gift")) return;
  const received = cases.map((inputs, i) => ({ ...inputs, ciphertext: answers[i] }));
  expectOutputs(
    drive(name, "decrypt", received),
    cases.map(({ message }) => message),
  );
});

test("Cyclist's sequences of calls agree with the model", () => {
  const fits = ({ calls }) => calls.every(({ input, length }) => (input?.length ?? length) < 1000);
  const scripts = sampled(some(SCRIPTS, fits), 10);
  expect(runScripts(AVR, BACKEND, scripts).map(hex)).toEqual(scripts.map(modelOutput).map(hex));
});

test("Xoodyak's hash takes more in pieces than a size_t counts", () => {
  const pieces = Array.from({ length: 5 }, (_, i) => seededBytes(`piece ${i}`, 13_111));
  const calls = [...pieces.map((input) => ({ op: "update", input })), { op: "read", length: 40 }];
  const [digest] = runScripts(AVR, BACKEND, [{ calls }]);
  expect(hex(digest)).toBe(hex(modelHash(Buffer.concat(pieces), 40)));
});

test.each(ASCON_HASHES)("Ascon's %s agrees with the model, whole and in pieces", (name) => {
  const cases = sampled(publishedHashCases(name), 271).flatMap((each) => [
    each,
    {
      ...each,
      updates: [each.message.subarray(0, 5), each.message.subarray(5)],
      reads: [3, each.length - 3],
    },
  ]);
  expect(runHashes(AVR, BACKEND, name, cases).map(hex)).toEqual(
    cases.map((each) => hex(modelAsconHash(name, each))),
  );
});

describe("keyrings", () =>
  testKeyringAnswers(
    (input) => outputOf(AVR, "test/keyring-roomy", [BACKEND], input),
    ({ plaintext, stream }) =>
      upTo(600)({ message: plaintext }) && (stream?.chunkSize ?? 0) < 65536,
  ));

describe.each(WITH_STREAMS)("%s streams", (name) => {
  const stream = (direction: string, inputs, data: Uint8Array) => {
    const { output, code } = runStream(AVR, name, direction, inputs, data, 77);
    return { output: hex(output), code };
  };

  test.each([
    [256, 300],
    [32768, 30],
  ])("with chunks of %i bytes they agree with the model", (chunkSize, length) => {
    const inputs = streamCase("16 bits", chunkSize, 5, length);
    const expected = modelStream(name, inputs);
    expect(stream("encrypt", inputs, inputs.message)).toEqual({ output: hex(expected) });
    expect(stream("decrypt", inputs, expected)).toEqual({ output: hex(inputs.message) });
  });

  test("one with chunks of 65536 bytes is too large to read", () => {
    const inputs = streamCase("17 bits", 65536, 0, 30);
    expect(stream("decrypt", { ...inputs, chunkSize: 32768 }, modelStream(name, inputs))).toEqual({
      output: "",
      code: "TOO_LARGE",
    });
  });
});

test("without the size profile it builds too, and the wide kernels agree with the model", () => {
  const wide = { ...AVR, preset: "avr-wide" };
  const folder = `"${built(wide, "")}"`;
  const flags = "-mmcu=atmega2560 -DLWC_SIZE_PROFILE=0";
  shell(`cmake --preset avr -B ${folder} -DCMAKE_C_FLAGS="${flags}"`, NATIVE);
  shell(`cmake --build ${folder} --target driver`, NATIVE);
  for (const name of ["delirium", "dumbo", "jumbo192", "xoodyak", "colm0"]) {
    const cases = [seededCase("wide", 3, 13 * BLOCK_LENGTH[name] + 1, name)];
    const encrypted = driveAnywhere(wide, [name, "scalar32", "encrypt", "each"], cases);
    expectOutputs(encrypted, modelled(name, cases));
    expect(encrypted.kernels).toEqual(ladderOf({ name, backend: "scalar32" }));
  }
});

test("the benchmark counts simulated cycles, past 16 bits, and Spongent's loops are folded", () => {
  const [{ counts }] = JSON.parse(shell("node --import tsx native/bench/main.ts --json avr", "."));
  const { unit, costs, flashBytes } = counts.find(({ algorithm }) => algorithm === "dumbo");
  expect(unit).toBe("simulated cycles");
  // Unfolded, 16 bytes take 2.5 million.
  expect(costs[0].encrypt).toBeGreaterThan(2 ** 16);
  expect(costs[0].encrypt).toBeLessThan(400_000);
  expect(flashBytes).toBeLessThan(6500);
});
