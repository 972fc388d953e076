/**
 * Nothing but the key outlives an operation, and the key does not outlive a reset. Two runs that
 * differ only in a secret must end with the same value in every register.
 */
import { beforeAll, describe, expect, test } from "vitest";
import { CORES } from "../../native/hdl/tools/cores.js";
import { instruction } from "../../native/hdl/tools/framing.js";
import { buildSimulator, type Run, type Simulator } from "../../native/hdl/tools/simulator.js";
import type { Vectors } from "../../native/hdl/tools/vectors.js";
import { NONE_OR_ALL } from "./bench.js";
import {
  decrypt,
  encrypt,
  FAILED,
  forged,
  hash,
  hashed,
  type Message,
  message,
  range,
  seal,
} from "./operations.js";
import { keyRegisters } from "./registers.js";

/** Cycles that an erasure may take. Elephant lets a broken operation's permutations run out. */
const AFTER_STATUS = 32;
const AFTER_MALFORMED = 200;
const AFTER_RESET = 3;

const NOTHING: Vectors = { pdi: [], sdi: [], do: [] };

type Pair = readonly [Run, Run];

/** The signals that differ at the end of any pair. */
async function traces(simulator: Simulator, pairs: readonly Pair[]): Promise<string[]> {
  const outcomes = await simulator.runAll(pairs.flat().map((run) => ({ ...run, inspects: true })));
  expect(outcomes.find(({ failure }) => failure)?.failure).toBeUndefined();
  const names = pairs.flatMap((_, i) => {
    const [one = {}, other = {}] = outcomes.slice(2 * i, 2 * i + 2).map(({ signals }) => signals);
    return Object.keys(one).filter((name) => one[name] !== other[name]);
  });
  return [...new Set(names)].sort();
}

/** An encryption that meets an unknown instruction after the full words of its text. */
function broken(sealed: Message): Vectors {
  const words = sealed.plaintext.length >> 2;
  const { pdi, sdi, do: output } = encrypt(sealed, { messageSegments: [4 * words] });
  const cut = pdi.map(({ kind }) => kind).lastIndexOf("HDR");
  return {
    pdi: [...pdi.slice(0, cut), instruction(0)],
    sdi,
    do: [...output.slice(0, 1 + words), FAILED],
  };
}

describe.for(CORES)("$name", (core) => {
  const { cipher } = core;
  let simulator: Simulator;
  beforeAll(async () => {
    simulator = await buildSimulator(core);
  });

  /** With one key and the same lengths, but nothing else in common. */
  async function twins(textLength: number): Promise<[Message, Message]> {
    const one = await message(cipher, 9, textLength);
    const other = await message(cipher, 9, textLength, "other");
    return [one, await seal(cipher, { ...other, key: one.key })];
  }

  const ending = (one: Vectors, other: Vectors, quietCycles: number): Pair[] =>
    NONE_OR_ALL.map((stalls) => [
      { vectors: one, stalls, quietCycles },
      { vectors: other, stalls, quietCycles },
    ]);

  /** Two encryptions with nothing in common, reset in each of their cycles in turn. */
  async function resets(resetCycles: 1 | 2): Promise<Pair[]> {
    const one = encrypt(await message(cipher, 3, 5));
    const other = encrypt(await message(cipher, 3, 5, "other"));
    const { transfers } = await simulator.run({ vectors: one });
    const span = (transfers.do.at(-1) ?? 0) + AFTER_STATUS;
    return range(span).map((resetAt) => {
      const run = (vectors: Vectors): Run => ({
        vectors: NOTHING,
        quietCycles: AFTER_RESET,
        interrupted: { vectors, resetAt, resetCycles },
      });
      return [run(one), run(other)];
    });
  }

  test("keeps nothing of a message or of its verdict", async () => {
    const pairs: Pair[] = [];
    for (const length of [0, 3, cipher.blockBytes, 47]) {
      const [one, other] = await twins(length);
      pairs.push(...ending(encrypt(one), encrypt(other), AFTER_STATUS));
      pairs.push(...ending(decrypt(one), decrypt(other, forged(other, 0)), AFTER_STATUS));
      if (!cipher.hashes) continue;
      const digested = [await hashed(one.plaintext), await hashed(other.plaintext)] as const;
      pairs.push(...ending(hash(digested[0]), hash(digested[1]), AFTER_STATUS));
    }
    expect(await traces(simulator, pairs)).toEqual([]);
  });

  test("keeps nothing of an operation that was malformed", async () => {
    const messages = await Promise.all(range(14).map((words) => twins(4 * words)));
    const pairs = messages.flatMap(([one, other]) =>
      ending(broken(one), broken(other), AFTER_MALFORMED),
    );
    expect(await traces(simulator, pairs)).toEqual([]);
  });

  test("keeps its key in one register for each share, where this comparison finds it", async () => {
    const [one, other] = [await message(cipher, 3, 5), await message(cipher, 3, 5, "other")];
    const pairs = ending(encrypt(one), encrypt(other), AFTER_STATUS);
    expect(await traces(simulator, pairs)).toEqual(keyRegisters(core));
  });

  test("keeps nothing, not even the key, after a reset of two cycles", async () => {
    expect(await traces(simulator, await resets(2))).toEqual([]);
  });

  test("keeps nothing, not even the key, after a reset of one cycle", async () => {
    expect(await traces(simulator, await resets(1))).toEqual([]);
  });
});
