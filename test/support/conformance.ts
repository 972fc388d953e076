/**
 * What every back end must compute, in C and in WebAssembly. A subject has `name`, `backend`,
 * and `encrypt` and `decrypt`, which map a list of cases to `{ outputs, kernels }`. A refused
 * case gives null. It `isBatched` if the cases share kernel calls. One that `sharesMode` with
 * another subject gets only the tests that tell kernels apart. One that `isSanitized` is a slow
 * build of another, and leaves LWC_VECTORS to that.
 */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { modelEncrypt } from "../model/aead.js";
import { LADDERS } from "./kernels.js";
import {
  answerFile,
  BLOCK_LENGTH,
  hasAnswerFile,
  hex,
  isElephant,
  isV1,
  LONG_DIGEST,
  longCases,
  oncePerName,
  PUBLISHED_DIGEST,
  publishedCases,
  seededCase,
  sha256,
} from "./vectors.js";

export const PROPERTY_RUNS = { seed: 0x1e1e, numRuns: 100 };

/** Lengths next to a block or batch edge. The nonce shifts those of associated data by 12. */
export function edgeLength(name: string, maxBlocks = 260) {
  const widths = [4, 8, 16, 32, 48, 64, 128, 256].filter((width) => width <= maxBlocks);
  const blocks = fc.oneof(fc.nat(6), fc.nat(maxBlocks), fc.constantFrom(...widths));
  const offset = fc.oneof(
    fc.constantFrom(-13, -12, -11, -1, 0, 1),
    fc.integer({ min: -26, max: 26 }),
  );
  return fc.tuple(blocks, offset).map(([n, by]) => Math.max(0, n * BLOCK_LENGTH[name] + by));
}

export function edgeCase(name: string, maxBlocks?: number) {
  const length = edgeLength(name, maxBlocks);
  return fc.tuple(fc.string(), length, length).map((args) => seededCase(...args, name));
}

export function withBitFlipped(bytes: Uint8Array, bit: number) {
  const changed = Uint8Array.from(bytes);
  changed[(bit >> 3) % bytes.length] ^= 1 << (bit % 8);
  return changed;
}

/** As text, because comparing arrays byte by byte takes most of a test's time. */
function expectOutputs({ outputs }, expected) {
  const text = (list) => list.map((bytes) => bytes && hex(bytes));
  expect(text(outputs)).toEqual(text(expected));
}

function withAnswers(name: string, cases) {
  return { cases, answers: cases.map((inputs) => modelEncrypt(name, inputs)) };
}

/** Random edges, and then those of the widest batch of all. */
export const edgeCases = oncePerName((name) => {
  const widest = 512 * BLOCK_LENGTH[name];
  return withAnswers(name, [
    ...fc.sample(edgeCase(name), PROPERTY_RUNS),
    ...[-1, 0, 1].map((by) =>
      seededCase("widest", widest + BLOCK_LENGTH[name] - 12 + by, widest - by, name),
    ),
  ]);
});

const shortCases = oncePerName((name) =>
  withAnswers(name, fc.sample(edgeCase(name, 5), { ...PROPERTY_RUNS, numRuns: 260 })),
);

/** The recorded digests stand in for these files, which are too large to keep here. */
const folder = process.env.LWC_VECTORS;

export const vectorsOf = oncePerName((name) => {
  const { cases } = JSON.parse(readFileSync(join(folder, "long", `${name}.json`), "utf8"));
  return {
    cases,
    inputs: cases.map((each) => seededCase(each.seed, each.adLength, each.messageLength, name)),
  };
});

export function testConformance(subject) {
  const { name, backend, isBatched = false, sharesMode = false, isSanitized = false } = subject;
  const ladder = LADDERS[name][backend === "js" ? "scalar32" : backend];
  const ownKernels = isElephant(name) || name.startsWith("colm") ? ladder : ladder.slice(0, 1);
  const expectedKernels = isBatched ? ladder.slice(-1) : ownKernels;
  // Its kernels are a sibling's too, so the slow model need not see it.
  const sharesAll = sharesMode && (isV1(name) || /^(sundae-gift-(0|64|128)|colm0)$/.test(name));

  /** Encrypts, checks that decryption undoes it, and that no other back end took part. */
  async function roundTrip(cases, { reachesEveryKernel = false } = {}) {
    const encrypted = await subject.encrypt(cases);
    const decrypted = await subject.decrypt(
      cases.map((inputs, i) => ({ ...inputs, ciphertext: encrypted.outputs[i] })),
    );
    expect(
      cases.findIndex(({ message }, i) => Buffer.compare(message, decrypted.outputs[i]) !== 0),
      "the first that differs",
    ).toBe(-1);
    for (const { kernels } of [encrypted, decrypted]) {
      expect(kernels).not.toHaveLength(0);
      expect(ladder).toEqual(expect.arrayContaining(kernels));
      if (reachesEveryKernel) expect(kernels).toEqual(expect.arrayContaining(expectedKernels));
    }
    return encrypted.outputs;
  }

  if (isBatched) {
    test("any number of short messages, some forged, agree with the model", async () => {
      const { cases, answers } = shortCases(name);
      const isForged = (i: number) => i % 7 === 1 || i % 16 === 15;
      const received = cases.map((inputs, i) => ({
        ...inputs,
        ciphertext: isForged(i) ? withBitFlipped(answers[i], 37 * i) : answers[i],
      }));
      const counts = [1, 2, 3, 7, 8, 9, 15, 16, 17, 63, 64, 65, 127, 128, 129];
      for (const count of [...(sharesMode ? [] : counts), 260]) {
        const some = received.slice(0, count);
        expectOutputs(await subject.encrypt(cases.slice(0, count)), answers.slice(0, count));
        expectOutputs(
          await subject.decrypt(some),
          some.map(({ message }, i) => (isForged(i) ? null : message)),
        );
      }
    });
    if (sharesMode) return;
  }

  test("all 1089 published answers hold", async () => {
    const file = answerFile(name, await roundTrip(publishedCases(name)));
    if (folder && hasAnswerFile(name))
      expect(file).toBe(readFileSync(join(folder, "official", `${name}.txt`), "utf8"));
    expect(sha256(file)).toBe(PUBLISHED_DIGEST[name]);
  });

  test("long inputs reach every kernel and give the recorded digest", async () => {
    const outputs = await roundTrip(longCases(name), { reachesEveryKernel: true });
    expect(sha256(...outputs)).toBe(LONG_DIGEST[name]);
  });

  if (!sharesAll)
    test("lengths around every edge agree with the model", async () => {
      const { cases, answers } = edgeCases(name);
      const outputs = await roundTrip(cases);
      for (const [i, inputs] of cases.entries()) {
        const lengths = `${inputs.ad.length} and ${inputs.message.length} bytes`;
        expect(hex(outputs[i]), lengths).toBe(hex(answers[i]));
      }
    });

  if (!sharesMode)
    test("a change to any bit of the nonce, data or tag is refused, as is any cut", async () => {
      const inputs = seededCase("forgeries", 40, 60, name);
      const [ciphertext] = await roundTrip([inputs]);
      const genuine = { ...inputs, ciphertext };
      const flips = ["key", "nonce", "ad", "ciphertext"].flatMap((field) =>
        Array.from({ length: 8 * genuine[field].length }, (_, bit) => ({
          ...genuine,
          [field]: withBitFlipped(genuine[field], bit),
        })),
      );
      const cuts = Array.from(ciphertext, (_, end) => ({
        ...genuine,
        ciphertext: ciphertext.slice(0, end),
      }));
      const { outputs } = await subject.decrypt([...flips, ...cuts, genuine]);
      expect(outputs).toEqual([...[...flips, ...cuts].map(() => null), inputs.message]);
    });

  if (!folder || isSanitized) return;

  test("every long vector in LWC_VECTORS holds", async () => {
    const { cases, inputs } = vectorsOf(name);
    // Elephant decrypts with the very calls that it encrypts with.
    const outputs =
      sharesMode && isElephant(name)
        ? (await subject.encrypt(inputs)).outputs
        : await roundTrip(inputs, { reachesEveryKernel: true });
    expect(outputs.map((output) => sha256(output))).toEqual(cases.map((each) => each.sha256));
  });
}
