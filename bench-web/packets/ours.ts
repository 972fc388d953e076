/** This package on packets: packed, as items, and one by one. */
import type { Aead, AeadKey, Item, Out, Pool } from "elephant-lwc";
import { type Column, createKeyTable, type Packets, type Results } from "elephant-lwc/packed";
import { ours } from "../candidates.js";
import type { Contender } from "../measure.js";
import {
  asSent,
  asTheyAre,
  contender,
  DEVICES,
  numbered,
  type Opened,
  type Packet,
} from "./traffic.js";

/** Each device's key, once the algorithm has given its known answer. */
async function keysFor(aead: Aead): Promise<(packet: Packet) => AeadKey> {
  await ours(aead);
  const keys = await Promise.all(
    Array.from({ length: DEVICES }, (_, device) =>
      aead.importKey(numbered(aead.keyLength, device)),
    ),
  );
  return ({ device }) => keys[device] as AeadKey;
}

export async function itemsFor(aead: Aead, packets: readonly Packet[]): Promise<Item[]> {
  const keyOf = await keysFor(aead);
  return packets.map((packet) => {
    const { plaintext, associatedData } = packet;
    const key = keyOf(packet);
    const nonce = new Uint8Array(aead.nonceLength);
    nonce.set(packet.nonce.subarray(0, nonce.length));
    const data = asSent(key.encryptSync(nonce, plaintext, { associatedData }), packet);
    return associatedData ? { key, nonce, data, associatedData } : { key, nonce, data };
  });
}

export function batched(
  name: string,
  aead: Aead,
  packets: readonly Packet[],
  items: readonly Item[],
  options?: { out?: Out; pool?: Pool },
): Promise<Contender> {
  return contender(name, packets, () => aead.decryptMany(items, options), asTheyAre);
}

export function oneByOne(
  aead: Aead,
  packets: readonly Packet[],
  items: readonly Item[],
): Promise<Contender> {
  const run = (): Opened =>
    items.map(({ key, nonce, data, associatedData }) => {
      try {
        return key.decryptSync(nonce, data, associatedData && { associatedData });
      } catch {
        return null;
      }
    });
  return contender(`${aead.name} decryptSync`, packets, run, asTheyAre);
}

function columnOf(items: readonly Uint8Array[]): Column {
  const offsets = new Uint32Array(items.length + 1);
  for (const [i, { length }] of items.entries()) offsets[i + 1] = (offsets[i] as number) + length;
  const data = new Uint8Array(offsets[items.length] as number);
  for (const [i, item] of items.entries()) data.set(item, offsets[i]);
  return { data, offsets };
}

function itemsIn({ data, offsets, ok }: Results): Opened {
  return Array.from(ok, (isOk, i) => (isOk ? data.subarray(offsets[i], offsets[i + 1]) : null));
}

/** The async call, which captures its input and allocates its results. Single calls vouch for it. */
export async function packed(
  aead: Aead,
  packets: readonly Packet[],
  seals: boolean,
  pool?: Pool,
): Promise<Contender> {
  const keyOf = await keysFor(aead);
  const table = await createKeyTable(aead, { capacity: DEVICES });
  for (let device = 0; device < DEVICES; device++) {
    table.set(device, numbered(aead.keyLength, device));
  }
  const inputs = packets.map((packet) => {
    const { plaintext, associatedData } = packet;
    return seals
      ? plaintext
      : asSent(keyOf(packet).sealSync(plaintext, { associatedData }), packet);
  });
  const associated = packets.flatMap(({ associatedData }) => associatedData ?? []);
  const columns: Packets = {
    ...columnOf(inputs),
    keyIndex: Uint32Array.from(packets, ({ device }) => device),
    associatedData: associated.length > 0 ? columnOf(associated) : undefined,
  };
  const name = `${aead.name} packed`;
  if (!seals) return contender(name, packets, () => table.open(columns, { pool }), itemsIn);
  const openEach = (results: Results): Opened =>
    itemsIn(results).map((sealed, i) => {
      const packet = packets[i] as Packet;
      return sealed && keyOf(packet).openSync(sealed, { associatedData: packet.associatedData });
    });
  return contender(name, packets, () => table.seal(columns, { pool }), openEach);
}
