/** A pool of two against the calling thread alone. */
import { type Aead, delirium, dumbo, type Pool } from "elephant-lwc";
import { createPool } from "elephant-lwc/pool";
import { counting, expectBytes, ours } from "../candidates.js";
import type { Trial } from "../measure.js";
import type { Direction } from "./messages.js";
import { batched, itemsFor, packetsOf, totalBytes } from "./packets.js";
import { type Section, sizeLabel } from "./section.js";

const ALONE = "one thread";
const POOLED = "pool of two";
const MIB = 2 ** 20;

async function messageTrial(
  aead: Aead,
  direction: Direction,
  bytes: number,
  pool: Pool,
): Promise<Trial> {
  await ours(aead);
  const key = await aead.importKey(counting(aead.keyLength));
  const nonce = counting(aead.nonceLength);
  const message = counting(bytes);
  const ciphertext = await key.encrypt(nonce, message);
  const [input, output] = direction === "encrypt" ? [message, ciphertext] : [ciphertext, message];
  expectBytes(POOLED, await key[direction](nonce, input, { pool }), output);
  return {
    work: `${aead.name}, ${direction} ${sizeLabel(bytes)}`,
    bytes,
    items: 1,
    contenders: [
      { name: ALONE, isAsync: true, run: () => key[direction](nonce, input) },
      { name: POOLED, isAsync: true, run: () => key[direction](nonce, input, { pool }) },
    ],
  };
}

async function batchTrial(aead: Aead, length: number, pool: Pool): Promise<Trial> {
  const work = `${aead.name}, decryptMany 10,000 × ${sizeLabel(length)}`;
  const packets = packetsOf({ work, count: 10_000, lengthOf: () => length });
  const items = await itemsFor(aead, packets);
  const contenders = [
    await batched(ALONE, aead, packets, items),
    await batched(POOLED, aead, packets, items, { pool }),
  ];
  return { work, bytes: totalBytes(packets), items: packets.length, contenders };
}

function onPoolOfTwo(trials: readonly ((pool: Pool) => Promise<Trial>)[]): Section["trials"] {
  return async function* () {
    const pool = await createPool({ size: 2 });
    try {
      for (const trial of trials) yield trial(pool);
    } finally {
      await pool.close();
    }
  };
}

export const workers: Section = {
  name: "workers",
  title: "A pool of two workers",
  unit: "MB/s",
  isTall: true,
  trials: onPoolOfTwo([
    (pool) => messageTrial(dumbo, "encrypt", 64 * MIB, pool),
    (pool) => messageTrial(dumbo, "decrypt", 64 * MIB, pool),
    (pool) => messageTrial(delirium, "encrypt", 64 * MIB, pool),
    (pool) => batchTrial(dumbo, 64, pool),
    (pool) => batchTrial(dumbo, 1024, pool),
  ]),
};

export const workersAtScale: Section = {
  name: "workers-tenfold",
  title: "A pool of two workers, on sizes ten times apart",
  unit: "MB/s",
  isOptional: true,
  isTall: true,
  trials: onPoolOfTwo(
    [0.625, 6.25, 640].map((size) => (pool) => messageTrial(dumbo, "encrypt", size * MIB, pool)),
  ),
};
