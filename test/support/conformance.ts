/**
 * What every back end must compute, in C and in WebAssembly. A subject has `name`, `backend`,
 * and `encrypt` and `decrypt`, which map a list of cases to `{ outputs, kernels, fillings }`. A refused
 * case gives null. It `isBatched` if the cases share kernel calls. One that `sharesMode` with
 * another subject gets only the tests that tell kernels apart. One that `isSanitized` is a slow
 * build of another, and leaves LWC_VECTORS to that. It and one that `isEmulated` leave their
 * longest repeats to LWC_ENDURANCE.
 */
import fc from "fast-check";
import { expect, test } from "vitest";
import { modelEncrypt } from "../model/aead.js";
import { fillingsOf, ladderOf } from "./kernels.js";
import { oncePerRun } from "./once.js";
import {
  HAS_VECTORS,
  hasLongVectors,
  IS_ENDURANCE,
  isInWycheproof,
  longVectors,
  officialFile,
  wycheproofCases,
} from "./settings.js";
import { some } from "./some.js";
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
export function expectOutputs({ outputs }, expected) {
  const text = (list) => list.map((bytes) => bytes && hex(bytes));
  expect(text(outputs)).toEqual(text(expected));
}

/** Each case that `isValid` gives its ciphertext and opens, and each other is refused. */
export async function expectVerdicts(subject, cases) {
  const valid = some(cases, ({ isValid }) => isValid);
  expectOutputs(
    await subject.encrypt(valid.map(({ ciphertext: _, ...inputs }) => inputs)),
    valid.map(({ ciphertext }) => ciphertext),
  );
  expectOutputs(
    await subject.decrypt(cases),
    cases.map(({ isValid, message }) => (isValid ? message : null)),
  );
}

function withAnswers(name: string, cases) {
  return { cases, answers: cases.map((inputs) => modelEncrypt(name, inputs)) };
}

/** Random edges, and then those of the widest batch of all. */
export const edgeCases = oncePerRun("edges", (name) => {
  const widest = 512 * BLOCK_LENGTH[name];
  return withAnswers(name, [
    ...fc.sample(edgeCase(name), PROPERTY_RUNS),
    ...[-1, 0, 1].map((by) =>
      seededCase("widest", widest + BLOCK_LENGTH[name] - 12 + by, widest - by, name),
    ),
  ]);
});

/** Whether the subject leaves its longest repeats to LWC_ENDURANCE. */
const isHurried = ({ isSanitized = false, isEmulated = false }) =>
  (isSanitized || isEmulated) && !IS_ENDURANCE;

/** A slow build takes the last of them, which include the widest. The host takes them all. */
export function edgeCasesFor(subject) {
  const { cases, answers } = edgeCases(subject.name);
  const start = isHurried(subject) ? -40 : 0;
  return { cases: cases.slice(start), answers: answers.slice(start) };
}

const shortCases = oncePerRun("short", (name) =>
  withAnswers(name, fc.sample(edgeCase(name, 5), { ...PROPERTY_RUNS, numRuns: 260 })),
);

/**
 * Sets of cases that are alike enough to share lanes, though their lanes end in different blocks.
 * Between them they cross the edges of a square, of A_0, of a block and of each kernel's chunk.
 */
const packetCases = oncePerRun("packets", (name) => {
  const n = BLOCK_LENGTH[name];
  const room = n - 12;
  const ranges = [
    { ad: [0, 3], message: [0, n - 1] },
    { ad: [3, 5], message: [n - 1, n + 1] },
    { ad: [room - 1, room + n + 1], message: [6 * n, 8 * n + 1] },
    { ad: [room + 6 * n, room + 7 * n + 1], message: [0, 2] },
  ];
  const at = ([least, most], i: number) => least + Math.round(((most - least) * i) / 22);
  return ranges.map(({ ad, message }) =>
    withAnswers(
      name,
      Array.from({ length: 23 }, (_, i) =>
        seededCase(`packet ${i}`, at(ad, (7 * i) % 23), at(message, i), name),
      ),
    ),
  );
});

/** The recorded digests stand in for these files, which are too large to keep here. */
export const vectorsOf = oncePerName((name) =>
  longVectors(name).map(({ seed, adLength, messageLength, sha256: digest }) => ({
    ...seededCase(seed, adLength, messageLength, name),
    digest,
  })),
);

/** Picks the cases of up to `limit` bytes, and all of them with LWC_ENDURANCE. */
export function upTo(limit: number) {
  return ({ ad = [], message }) => IS_ENDURANCE || ad.length + message.length <= limit;
}

/** For LWC_VECTORS. An emulator gets longer inputs than this only from the other tests. */
export const fitFor = ({ isEmulated = false }) => upTo(isEmulated ? 2500 : Infinity);

export function testConformance(subject) {
  const { name, isBatched = false, sharesMode = false, isSanitized = false } = subject;
  const ladder = ladderOf(subject);
  const ownKernels = isElephant(name) || name.startsWith("colm") ? ladder : ladder.slice(0, 1);
  const expectedKernels = isBatched ? ladder.slice(-1) : ownKernels;
  const isVariant = isV1(name) || /^(sundae-gift-(0|64|128)|colm0)$/.test(name);
  // Its kernels are a sibling's too, so the slow model need not see it.
  const sharesAll = sharesMode && isVariant;

  /** Encrypts, checks that decryption undoes it, and that no other back end took part. */
  async function roundTrip(cases, { reachesEveryKernel = false, undoesEvery = 1 } = {}) {
    const encrypted = await subject.encrypt(cases);
    const received = cases
      .map((inputs, i) => ({ ...inputs, ciphertext: encrypted.outputs[i] }))
      .filter((_, i) => i % undoesEvery === 0);
    const decrypted = await subject.decrypt(received);
    expect(
      received.findIndex(({ message }, i) => Buffer.compare(message, decrypted.outputs[i]) !== 0),
      "the first that differs",
    ).toBe(-1);
    for (const { kernels, fillings } of [encrypted, decrypted]) {
      expect(kernels).not.toHaveLength(0);
      expect(ladder).toEqual(expect.arrayContaining(kernels));
      if (reachesEveryKernel) expect(kernels).toEqual(expect.arrayContaining(expectedKernels));
      if (reachesEveryKernel)
        for (const filling of ["stripes", "scans"])
          expect(fillings.includes(filling)).toBe(fillingsOf(subject).includes(filling));
    }
    return encrypted.outputs;
  }

  if (isBatched && fillingsOf(subject).includes("packets"))
    test("a packet to each lane, some forged or cut, agrees with the model", async () => {
      // The widest kernel is full once, and once nearly.
      const width = Number(ladder.at(-1).match(/(?<=-x)\d+$/)?.[0] ?? 64);
      const repeated = (list) => Array.from({ length: 2 * width - 1 }, (_, i) => list[i % 23]);
      const damage = { 2: (bytes, i) => withBitFlipped(bytes, 37 * i), 5: () => new Uint8Array(7) };
      for (const set of packetCases(name)) {
        const [cases, answers] = [repeated(set.cases), repeated(set.answers)];
        const received = cases.map((inputs, i) => ({
          ...inputs,
          ciphertext: damage[i % 9]?.(answers[i], i) ?? answers[i],
        }));
        const [encrypted, decrypted] = [
          await subject.encrypt(cases),
          await subject.decrypt(received),
        ];
        expectOutputs(encrypted, answers);
        expectOutputs(
          decrypted,
          cases.map(({ message }, i) => (i % 9 in damage ? null : message)),
        );
        expect([encrypted.fillings, decrypted.fillings]).toEqual([["packets"], ["packets"]]);
      }
    });

  if (HAS_VECTORS && isInWycheproof(name))
    test("Wycheproof's cases in LWC_VECTORS hold", () =>
      expectVerdicts(subject, wycheproofCases(name)));

  if (isBatched) {
    test("any number of short messages, some forged, agree with the model", async () => {
      const { cases, answers } = shortCases(name);
      const isForged = (i: number) => i % 7 === 1 || i % 16 === 15;
      const received = cases.map((inputs, i) => ({
        ...inputs,
        ciphertext: isForged(i) ? withBitFlipped(answers[i], 37 * i) : answers[i],
      }));
      const counts = [1, 2, 3, 7, 8, 9, 15, 16, 17, 63, 64, 65, 127, 128, 129];
      for (const count of [
        ...(sharesMode || (isVariant && isHurried(subject)) ? [] : counts),
        260,
      ]) {
        const first = received.slice(0, count);
        expectOutputs(await subject.encrypt(cases.slice(0, count)), answers.slice(0, count));
        expectOutputs(
          await subject.decrypt(first),
          first.map(({ message }, i) => (isForged(i) ? null : message)),
        );
      }
    });
    if (sharesMode) return;
  }

  test("all 1089 published answers hold", async () => {
    // Seven is prime to 33, so every length of message and of associated data is still decrypted.
    const undoesEvery = isHurried(subject) ? 7 : 1;
    const file = answerFile(name, await roundTrip(publishedCases(name), { undoesEvery }));
    if (HAS_VECTORS && hasAnswerFile(name)) expect(file).toBe(officialFile(name));
    expect(sha256(file)).toBe(PUBLISHED_DIGEST[name]);
  });

  if (sharesAll && isHurried(subject)) return;

  test("long inputs reach every kernel and give the recorded digest", async () => {
    const outputs = await roundTrip(longCases(name), { reachesEveryKernel: true });
    expect(sha256(...outputs)).toBe(LONG_DIGEST[name]);
  });

  if (!sharesAll)
    test("lengths around every edge agree with the model", async () => {
      const { cases, answers } = edgeCasesFor(subject);
      const outputs = await roundTrip(cases);
      const wrong = cases.filter((_, i) => Buffer.compare(outputs[i], answers[i]) !== 0);
      expect(wrong.map(({ ad, message }) => `${ad.length} and ${message.length} bytes`)).toEqual(
        [],
      );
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

  if (!hasLongVectors(name) || isSanitized) return;

  test("the long vectors in LWC_VECTORS hold", async () => {
    const cases = some(vectorsOf(name), fitFor(subject));
    // Elephant decrypts with the very calls that it encrypts with.
    const outputs =
      sharesMode && isElephant(name)
        ? (await subject.encrypt(cases)).outputs
        : await roundTrip(cases, { reachesEveryKernel: !isHurried(subject) });
    expect(outputs.map((output) => sha256(output))).toEqual(cases.map(({ digest }) => digest));
  });
}
