/** A gateway's work: many short packets from many devices, each with its own key. */
import { type Aead, delirium, dumbo, type Item, type Out, type Pool } from "elephant-lwc";
import sodium from "libsodium-wrappers";
import { checked, counting, expectBytes, ours, yardstick } from "../candidates.js";
import type { Contender, Trial } from "../measure.js";
import { YARDSTICK } from "../names.js";
import { AEADS } from "../registry.js";
import type { Section } from "./section.js";

export interface Packet {
  readonly device: number;
  readonly nonce: Out;
  readonly plaintext: Out;
  readonly isForged: boolean;
}

export interface Traffic {
  readonly work: string;
  readonly count: number;
  readonly lengthOf: (index: number) => number;
  readonly isForged?: boolean;
}

const DEVICES = 1000;
const PACKETS = 10_000;

const TRAFFIC: readonly Traffic[] = [
  { work: "64 B", count: PACKETS, lengthOf: () => 64 },
  { work: "100 B", count: PACKETS, lengthOf: () => 100 },
  { work: "16 to 256 B", count: PACKETS, lengthOf: (i) => 16 + ((i * 97) % 241) },
  { work: "64 B, forged", count: PACKETS, lengthOf: () => 64, isForged: true },
];

function numbered(length: number, number: number): Out {
  const bytes = counting(length);
  new DataView(bytes.buffer).setUint32(0, number);
  return bytes;
}

export function packetsOf({ count, lengthOf, isForged = false }: Traffic): Packet[] {
  return Array.from({ length: count }, (_, i) => ({
    device: (i * 37) % DEVICES,
    nonce: numbered(12, i),
    plaintext: numbered(lengthOf(i), i),
    isForged,
  }));
}

function asSent(ciphertext: Uint8Array, { isForged }: Packet): Uint8Array {
  return isForged ? ciphertext.reverse() : ciphertext;
}

type Opened = readonly (Uint8Array | null)[];

/** Every contender keeps all its results, and is first checked on each of them. */
async function contender(
  name: string,
  packets: readonly Packet[],
  run: () => Opened | Promise<Opened>,
): Promise<Contender> {
  const pending = run();
  const opened = await pending;
  for (const [i, { plaintext, isForged }] of packets.entries()) {
    if (!isForged) expectBytes(name, opened[i] ?? null, plaintext);
    else if (opened[i] !== null) throw new Error(`${name} accepted a forgery, so it is not timed.`);
  }
  return { name, isAsync: pending instanceof Promise, run };
}

async function libsodium(packets: readonly Packet[]): Promise<Contender> {
  await checked(await yardstick());
  const keys = Array.from({ length: DEVICES }, (_, device) => numbered(32, device));
  const items = packets.map((packet) => {
    const { device, nonce, plaintext } = packet;
    const key = keys[device] as Out;
    const data = sodium.crypto_aead_chacha20poly1305_ietf_encrypt(
      plaintext,
      null,
      null,
      nonce,
      key,
    );
    return { key, nonce, data: asSent(data, packet) };
  });
  return contender(YARDSTICK, packets, () =>
    items.map(({ key, nonce, data }) => {
      try {
        return sodium.crypto_aead_chacha20poly1305_ietf_decrypt(null, data, null, nonce, key);
      } catch {
        return null;
      }
    }),
  );
}

export async function itemsFor(aead: Aead, packets: readonly Packet[]): Promise<Item[]> {
  await ours(aead);
  const keys = await Promise.all(
    Array.from({ length: DEVICES }, (_, device) =>
      aead.importKey(numbered(aead.keyLength, device)),
    ),
  );
  return packets.map((packet) => {
    const key = keys[packet.device] as Item["key"];
    const nonce = new Uint8Array(aead.nonceLength);
    nonce.set(packet.nonce.subarray(0, nonce.length));
    return {
      key,
      nonce,
      data: asSent(key.encryptSync(nonce, packet.plaintext), packet),
    };
  });
}

export function batched(
  name: string,
  aead: Aead,
  packets: readonly Packet[],
  items: readonly Item[],
  options?: { out?: Out; pool?: Pool },
): Promise<Contender> {
  return contender(name, packets, () => aead.decryptMany(items, options));
}

function oneByOne(
  aead: Aead,
  packets: readonly Packet[],
  items: readonly Item[],
): Promise<Contender> {
  return contender(`${aead.name} decryptSync`, packets, () =>
    items.map(({ key, nonce, data }) => {
      try {
        return key.decryptSync(nonce, data);
      } catch {
        return null;
      }
    }),
  );
}

export function totalBytes(packets: readonly Packet[]): number {
  return packets.reduce((sum, { plaintext }) => sum + plaintext.length, 0);
}

async function trial(
  traffic: Traffic,
  aeads: readonly Aead[],
  inEveryForm: boolean,
): Promise<Trial> {
  const packets = packetsOf(traffic);
  const bytes = totalBytes(packets);
  const contenders = [await libsodium(packets)];
  for (const aead of aeads) {
    const items = await itemsFor(aead, packets);
    const name = `${aead.name} decryptMany`;
    contenders.push(await batched(name, aead, packets, items));
    if (!inEveryForm) continue;
    contenders.push(
      await batched(`${name}, out`, aead, packets, items, { out: new Uint8Array(bytes) }),
      await oneByOne(aead, packets, items),
    );
  }
  return { work: traffic.work, bytes, items: packets.length, contenders };
}

export const packets: Section = {
  name: "packets",
  title: "Decrypting 10,000 packets under 1,000 keys",
  unit: "µs an item",
  async *trials() {
    for (const traffic of TRAFFIC) yield trial(traffic, AEADS, true);
  },
};

export const packetsBriefly: Section = {
  ...packets,
  title: "Decrypting 2,000 packets under 1,000 keys",
  async *trials() {
    yield trial({ work: "64 B", count: 2000, lengthOf: () => 64 }, AEADS, true);
  },
};

export const packetsAtScale: Section = {
  name: "batches",
  title: "Batches of 64-byte packets, ten times apart",
  unit: "µs an item",
  isOptional: true,
  async *trials() {
    for (let count = 10; count <= 1_000_000; count *= 10) {
      const work = `${count.toLocaleString("en")} packets`;
      yield trial({ work, count, lengthOf: () => 64 }, [delirium, dumbo], false);
    }
  },
};
