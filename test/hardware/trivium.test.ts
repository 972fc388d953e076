/** The generator gives Trivium's keystream, each word once, and can feed a masked core. */
import { beforeAll, describe, expect, test } from "vitest";
import { coreNamed, MASKED_CORES } from "../../native/hdl/tools/cores.js";
import { designOf, triviumDesign, withTrivium } from "../../native/hdl/tools/sources.js";
import { concatenate } from "../../native/hdl/tools/vectors.js";
import { IS_ENDURANCE } from "../support/settings.js";
import { buildWrapped, expectAnswers } from "./bench.js";
import { range, sampler, seededNumbers } from "./operations.js";
import {
  buildTrivium,
  type Cycle,
  idle,
  type Player,
  SEEDS,
  type Seed,
  streamOf,
} from "./trivium.js";

describe.for([
  { bits: 64, warmUp: 18, discardedBytes: 0 },
  { bits: 160, warmUp: 8, discardedBytes: 16 },
  { bits: 192, warmUp: 6, discardedBytes: 0 },
])("at $bits bits", ({ bits, warmUp, discardedBytes }) => {
  const [first, second] = SEEDS;
  const silent = { isValid: false, isTaken: false, word: "0".repeat(bits / 4) };
  /** From a seed's cycle to the first word's. The output's register adds one, as does the seed's. */
  const latency = warmUp + 2;
  let play: Player;
  beforeAll(async () => {
    play = await buildTrivium(triviumDesign(bits));
  });

  /** Takes a stream in hex. */
  function expectStart(stream: string, { start }: Seed): void {
    const expected = start.slice(2 * discardedBytes);
    expect(stream.slice(0, expected.length)).toBe(expected);
  }

  test.for(SEEDS)("the key $key gives eSTREAM's keystream, a word in every cycle", async (seed) => {
    const offers = await play([{ seed }, ...idle(latency + Math.ceil((8 * 65_536) / bits))]);
    expect(offers.slice(0, latency)).toEqual(range(latency).map(() => silent));
    expect(offers.slice(latency).every(({ isValid }) => isValid)).toBe(true);
    const stream = streamOf(offers);
    expectStart(stream, seed);
    const at = 2 * (65_472 - discardedBytes);
    expect(stream.slice(at, at + seed.later.length)).toBe(seed.later);
  });

  test("stalls hold the word on offer, and neither repeat nor drop one", async () => {
    const below = seededNumbers("stalls");
    const cycles = range(400).map((i) => ({ stalls: i < latency + 5 || below(2) === 0 }));
    const offers = await play([{ seed: first, stalls: true }, ...cycles]);
    const unstalled = streamOf(await play([{ seed: first }, ...idle(400)]));
    const expected = offers.slice(latency).map((_, i, rest) => {
      const at = streamOf(rest.slice(0, i)).length;
      return { isValid: true, word: unstalled.slice(at, at + bits / 4) };
    });
    expect(offers.slice(latency)).toMatchObject(expected);
  });

  test("a new seed, in any cycle, starts its own keystream after a whole warm-up", async () => {
    for (const delay of range(latency + 3)) {
      for (const stalls of [false, true]) {
        const before: Cycle[] = [{ seed: first }, ...idle(delay), { seed: second, stalls }];
        const offers = (await play([...before, ...idle(latency + 8)])).slice(before.length);
        expect(offers.slice(0, latency - 1)).toEqual(range(latency - 1).map(() => silent));
        expectStart(streamOf(offers), second);
      }
    }
  });

  test("after a reset, even one beside a seed, it is silent until the next seed", async () => {
    for (const delay of range(latency + 3)) {
      const reset = delay % 2 === 0 ? { resets: true } : { resets: true, seed: first };
      const before: Cycle[] = [{ seed: first }, ...idle(delay), reset];
      const after = [...idle(70), { seed: second }, ...idle(latency + 8)];
      const offers = (await play([...before, ...after])).slice(before.length);
      expect(offers.slice(0, 70 + latency)).toEqual(range(70 + latency).map(() => silent));
      expectStart(streamOf(offers), second);
    }
  });
});

describe.for(IS_ENDURANCE ? MASKED_CORES : [coreNamed("xoodyak-folded-masked")])(
  "$name, fed by Trivium,",
  (core) => {
    const build = () => buildWrapped(core, withTrivium(designOf(core)), "seeded");

    test("gives the package's answers, though it is reseeded meanwhile", async () => {
      const outcomes = await expectAnswers(await build(), await sampler(core.cipher));
      for (const { rdi } of outcomes) expect(rdi.words, "seeds").toBeGreaterThan(2);
    });

    test("keeps nothing of the seed after a reset of one cycle", async () => {
      const vectors = concatenate(await sampler(core.cipher));
      const interrupted = { vectors, resetAt: 100, resetCycles: 1 } as const;
      const run = { vectors: concatenate([]), interrupted, quietCycles: 1, inspects: true };
      const { signals } = await (await build()).run(run);
      for (const name of ["a", "b", "c"]) expect(signals[`fed.generator.${name}`]).toMatch(/^0+$/);
    });
  },
);
