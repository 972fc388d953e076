/** A pool of two, and one of the default size where that is larger, against the calling thread alone. */
import { type Aead, delirium, dumbo, type Pool } from "elephant-lwc";
import { createPool } from "elephant-lwc/pool";
import { counting, expectBytes, ours } from "../candidates.js";
import type { Trial } from "../measure.js";
import { batched, itemsFor } from "../packets/ours.js";
import { packetsOf, totalBytes } from "../packets/traffic.js";
import type { Direction } from "./messages.js";
import { type Section, sizeLabel } from "./section.js";

const ALONE = "one thread";
const MIB = 2 ** 20;

function nameOf({ size }: Pool): string {
  return `pool of ${size}`;
}

async function messageTrial(
  aead: Aead,
  direction: Direction,
  bytes: number,
  pools: readonly Pool[],
): Promise<Trial> {
  await ours(aead);
  const key = await aead.importKey(counting(aead.keyLength));
  const nonce = counting(aead.nonceLength);
  const message = counting(bytes);
  const ciphertext = await key.encrypt(nonce, message);
  const [input, output] = direction === "encrypt" ? [message, ciphertext] : [ciphertext, message];
  for (const pool of pools)
    expectBytes(nameOf(pool), await key[direction](nonce, input, { pool }), output);
  return {
    work: `${aead.name}, ${direction} ${sizeLabel(bytes)}`,
    bytes,
    items: 1,
    contenders: [
      { name: ALONE, isAsync: true, run: () => key[direction](nonce, input) },
      ...pools.map((pool) => ({
        name: nameOf(pool),
        isAsync: true,
        run: () => key[direction](nonce, input, { pool }),
      })),
    ],
  };
}

async function batchTrial(aead: Aead, length: number, pools: readonly Pool[]): Promise<Trial> {
  const work = `${aead.name}, decryptMany 10,000 × ${sizeLabel(length)}`;
  const packets = packetsOf({ work, count: 10_000, lengths: [length, length] });
  const items = await itemsFor(aead, packets);
  const contenders = [await batched(ALONE, aead, packets, items)];
  for (const pool of pools)
    contenders.push(await batched(nameOf(pool), aead, packets, items, { pool }));
  return { work, bytes: totalBytes(packets), items: packets.length, contenders };
}

function onPools(
  trials: readonly ((pools: readonly Pool[]) => Promise<Trial>)[],
): Section["trials"] {
  return async function* () {
    const [two, standard] = [await createPool({ size: 2 }), await createPool()];
    try {
      for (const trial of trials) yield trial(standard.size > 2 ? [two, standard] : [two]);
    } finally {
      await Promise.all([two.close(), standard.close()]);
    }
  };
}

export function workersOn(mebibytes: number): Section {
  return {
    name: "workers",
    title: "Pools of workers",
    unit: "MB/s",
    isTall: true,
    trials: onPools([
      (pools) => messageTrial(dumbo, "encrypt", mebibytes * MIB, pools),
      (pools) => messageTrial(dumbo, "decrypt", mebibytes * MIB, pools),
      (pools) => messageTrial(delirium, "encrypt", mebibytes * MIB, pools),
      (pools) => batchTrial(dumbo, 64, pools),
      (pools) => batchTrial(dumbo, 1024, pools),
    ]),
  };
}

export function encryptingOnPools(mebibytes: number): Section {
  return {
    ...workersOn(mebibytes),
    trials: onPools([(pools) => messageTrial(dumbo, "encrypt", mebibytes * MIB, pools)]),
  };
}

export const workersAtScale: Section = {
  name: "workers-tenfold",
  title: "Pools of workers, on sizes ten times apart",
  unit: "MB/s",
  isOptional: true,
  isTall: true,
  trials: onPools(
    [0.625, 6.25, 640].map((size) => (pools) => messageTrial(dumbo, "encrypt", size * MIB, pools)),
  ),
};
