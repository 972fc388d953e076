/** What a masked core does with its shares and its randomness. Leakage is for test/security. */
import { beforeAll, describe, expect, test } from "vitest";
import { MASKED_CORES } from "../../native/hdl/tools/cores.js";
import { countRandomBitsPerRound } from "../../native/hdl/tools/cycles.js";
import {
  buildSimulator,
  type Outcome,
  type Run,
  type Simulator,
} from "../../native/hdl/tools/simulator.js";
import { concatenate, type Vectors } from "../../native/hdl/tools/vectors.js";
import { IS_ENDURANCE } from "../support/settings.js";
import { expectRuns } from "./bench.js";
import {
  bothWays,
  decrypt,
  encrypt,
  forged,
  hash,
  hashed,
  message,
  range,
  SAME_KEY,
} from "./operations.js";
import { keyRegisters } from "./registers.js";

/** The most random words that a core may hold in advance. */
const PREFETCH = 4;

const xor = (one: string, other: string): bigint => BigInt(`0x${one}`) ^ BigInt(`0x${other}`);

test("the cores take 160, 384 and 384 random bits a round", async () => {
  expect(await Promise.all(MASKED_CORES.map(countRandomBitsPerRound))).toEqual([160, 384, 384]);
});

describe.for(MASKED_CORES)("$name", (core) => {
  const { cipher } = core;
  /** Of rdi, for one permutation. */
  const permutationWords =
    (cipher.name === "dumbo" ? 80 * 160 : 12 * 384) / Number(core.masking?.randomBits);
  let simulator: Simulator;
  beforeAll(async () => {
    simulator = await buildSimulator(core);
  });

  /** An encryption, a decryption and a forgery, each of two blocks and a bit, and with its key. */
  async function operations(): Promise<Vectors[]> {
    const sealed = await message(cipher, 3, 2 * cipher.blockBytes + 4);
    return [encrypt(sealed), decrypt(sealed), decrypt(sealed, forged(sealed, 5))];
  }

  /** Every count of random words near either end of the operation, and some between. */
  async function droughtPoints(vectors: Vectors): Promise<number[]> {
    const [whole] = await expectRuns(simulator, [{ vectors }]);
    const total = Number(whole?.rdi.words);
    return range(total).filter((n) => IS_ENDURANCE || n < 16 || n >= total - 24 || n % 23 === 0);
  }

  /** The fewest permutations on which each output word depends, whatever the core's schedule. */
  function permutationsBefore({ do: output }: Vectors): number[] {
    // For the first block: Dumbo's key and keystream, or Xoodyak's key with nonce, and its data.
    const first = 2;
    const blockWords = cipher.blockBytes / 4;
    const textWords = Math.ceil((Number(output[0]?.value) & 0xffff) / 4);
    const blocks = Math.ceil(textWords / blockWords);
    // Dumbo's tag needs each block of ciphertext authenticated, and a last permutation.
    const all = first + blocks + (cipher.name === "dumbo" ? blocks : 0);
    return output.map(({ kind }, i) => {
      if (kind === "HDR") return 0;
      return i <= textWords ? first + Math.floor((i - 1) / blockWords) : all;
    });
  }

  test("when rdi stops for good, no word comes that needs more of it, and no wrong one", async () => {
    for (const vectors of await operations()) {
      const points = await droughtPoints(vectors);
      const needs = permutationsBefore(vectors).map((count) => count * permutationWords);
      const outcomes = await simulator.runAll(
        points.map((after) => ({ vectors, drought: { after } })),
      );
      for (const [i, { failure, output, rdi }] of outcomes.entries()) {
        const where = `after ${points[i]} random words`;
        expect(rdi.words, where).toBe(points[i]);
        // The last few words are only fetched ahead, so the operation may be complete.
        expect(failure?.kind ?? "hang", `${where}: ${failure?.message}`).toBe("hang");
        expect(Math.max(0, ...needs.slice(0, output.length)), where).toBeLessThanOrEqual(rdi.words);
      }
      const finished = outcomes.filter(({ failure }) => !failure);
      expect(finished.length, "runs that did without their last random words").toBeLessThanOrEqual(
        PREFETCH,
      );
    }
  });

  test("when rdi comes back after a long pause, at any point, the answer is right", async () => {
    for (const vectors of await operations()) {
      const points = await droughtPoints(vectors);
      const runs = points.map((after) => ({ vectors, drought: { after, cycles: 250 } }));
      await expectRuns(simulator, runs);
    }
  });

  test("each keyed operation changes both shares of the stored key, but not their XOR", async () => {
    const sealed = await message(cipher, 0, 0);
    const sequence = [
      ...bothWays(sealed),
      decrypt(sealed, { ...SAME_KEY, ...forged(sealed, 0) }),
      encrypt(await message(cipher, 5, 30), SAME_KEY),
    ];
    // With one seed, each run repeats the one before it and then goes on.
    const runs = sequence.map(
      (_, i): Run => ({
        vectors: concatenate(sequence.slice(0, i + 1)),
        oneAtATime: true,
        inspects: true,
      }),
    );
    const shares = (await expectRuns(simulator, runs)).map(
      ({ signals }) => keyRegisters(core).map((name) => signals[name] ?? "") as [string, string],
    );
    expect(new Set(shares.map((pair) => xor(...pair))).size).toBe(1);
    for (const [i, [share]] of shares.slice(1).entries()) {
      // No part of it stays as it was.
      const words = (text = ""): string[] => text.match(/.{8}/g) ?? [];
      const before = words(shares[i]?.[0]);
      expect(before.length).toBeGreaterThanOrEqual(4);
      expect(words(share).filter((word, at) => word === before[at])).toEqual([]);
    }
  });

  test("every bit of a data word comes out under a mask that changes with the seed", async () => {
    const sealed = await message(cipher, 3, 2 * cipher.blockBytes);
    const digest = cipher.hashes ? [hash(await hashed(20))] : [];
    const vectors = concatenate([...bothWays(sealed), ...digest]);
    const outcomes = await expectRuns(
      simulator,
      range(32).map((seed) => ({ vectors, seed })),
    );
    const maskAt = ({ output }: Outcome, i: number): number => Number(output[i]?.mask);
    const varying = vectors.do.map((_, i) => {
      const [first = 0, ...others] = outcomes.map((outcome) => maskAt(outcome, i));
      return others.reduce((bits, mask) => bits | (mask ^ first), 0) >>> 0;
    });
    expect(varying).toEqual(vectors.do.map(({ kind }) => (kind === "DAT" ? 0xffffffff : 0)));
  });
});
