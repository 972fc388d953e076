/** Many short packets under many keys. */
import { type Aead, delirium, dumbo } from "elephant-lwc";
import type { Trial } from "../measure.js";
import { batched, itemsFor, oneByOne, packed } from "../packets/ours.js";
import { libsodium, type PacketPeer, peerContender } from "../packets/peers.js";
import { packetsOf, type Traffic, totalBytes } from "../packets/traffic.js";
import { AEADS } from "../registry.js";
import type { Section } from "./section.js";

export const SHORT: Traffic = { work: "64 B", count: 10_000, lengths: [64, 64] };
const MIXED: Traffic = { ...SHORT, work: "16 to 256 B", lengths: [16, 256], adLength: 8 };
const FORGED: Traffic = { ...SHORT, work: "64 B, forged", isForged: true };

/** The packed call always runs. `items` adds decryptMany, and `every` its `out` and single calls. */
type Forms = "sealing" | "packed" | "items" | "every";

async function trial(
  traffic: Traffic,
  hostPeers: readonly PacketPeer[],
  aeads: readonly Aead[],
  forms: Forms,
): Promise<Trial> {
  const packets = packetsOf(traffic);
  const bytes = totalBytes(packets);
  const seals = forms === "sealing";
  const peers = [await libsodium(), ...hostPeers];
  const contenders = await Promise.all(peers.map((peer) => peerContender(peer, packets, seals)));
  for (const aead of aeads) {
    contenders.push(await packed(aead, packets, seals));
    if (seals || forms === "packed") continue;
    const items = await itemsFor(aead, packets);
    const name = `${aead.name} decryptMany`;
    contenders.push(await batched(name, aead, packets, items));
    if (forms === "items") continue;
    contenders.push(
      await batched(`${name}, out`, aead, packets, items, { out: new Uint8Array(bytes) }),
      await oneByOne(aead, packets, items),
    );
  }
  return { work: traffic.work, bytes, items: packets.length, contenders };
}

export function opening(count: number): Section {
  return {
    name: "packets",
    title: `Opening ${count.toLocaleString("en")} packets under 1,000 keys; mixed lengths have 8 B of associated data`,
    unit: "µs an item",
    async *trials(peers) {
      yield trial({ ...SHORT, count }, peers, AEADS, "every");
      for (const traffic of [MIXED, FORGED])
        yield trial({ ...traffic, count }, peers, AEADS, "items");
    },
  };
}

export function sealing(count: number): Section {
  return {
    name: "packets-sealing",
    title: "Sealing the same packets",
    unit: "µs an item",
    async *trials(peers) {
      for (const traffic of [SHORT, MIXED])
        yield trial({ ...traffic, count }, peers, AEADS, "sealing");
    },
  };
}

export function openingPacked(count: number): Section {
  return {
    ...opening(count),
    title: `Opening ${count.toLocaleString("en")} packets`,
    async *trials(peers) {
      yield trial({ ...SHORT, count }, peers, AEADS, "packed");
    },
  };
}

export const packetsAtScale: Section = {
  name: "batches",
  title: "Batches of 64-byte packets, ten times apart",
  unit: "µs an item",
  isOptional: true,
  async *trials(peers) {
    for (let count = 10; count <= 1_000_000; count *= 10) {
      const work = `${count.toLocaleString("en")} packets`;
      yield trial({ ...SHORT, work, count }, peers, [delirium, dumbo], "items");
    }
  },
};
