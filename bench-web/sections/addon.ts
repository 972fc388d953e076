/** The Node-API add-on, beside WebAssembly and the peers. It fails unless the add-on is built. */
import type { Aead } from "elephant-lwc";
import * as wasm from "elephant-lwc";
import * as native from "elephant-lwc/native";
import { checked, ours, yardstick } from "../candidates.js";
import type { Contender } from "../measure.js";
import { LADDER_BYTES } from "../names.js";
import { packed } from "../packets/ours.js";
import { libsodium, peerContender } from "../packets/peers.js";
import { packetsOf, totalBytes } from "../packets/traffic.js";
import { messageTrial } from "./messages.js";
import { SHORT } from "./packets.js";
import type { Section } from "./section.js";

/** Each algorithm from the main entry, and from the add-on's. */
const PAIRS: readonly (readonly [Aead, Aead])[] = [
  [wasm.delirium, native.delirium],
  [wasm.dumbo, native.dumbo],
  [wasm.xoodyak, native.xoodyak],
  [wasm.asconAead128, native.asconAead128],
  [wasm.sundaeGift96, native.sundaeGift96],
  [wasm.sundaeAes, native.sundaeAes],
  [wasm.colm127, native.colm127],
];

export const addon: Section = {
  name: "native",
  title: "The add-on beside WebAssembly, encrypting one message",
  unit: "µs an item",
  isOptional: true,
  isTall: true,
  async *trials() {
    const peer = await checked(await yardstick());
    for (const [onWasm, aead] of PAIRS) {
      // WebAssembly comes first, so that the ratios are to it.
      const candidates = [await ours(onWasm), await ours(aead, "native"), peer];
      const labelled = candidates.map((each, i) => ({
        ...each,
        name: ["WebAssembly", "add-on"][i] ?? each.name,
      }));
      for (const bytes of [64, LADDER_BYTES]) {
        const trial = await messageTrial(labelled, "encrypt", bytes);
        yield { ...trial, work: `${aead.name}, ${trial.work}` };
      }
    }
  },
};

export const addonPackets: Section = {
  name: "native-packets",
  title: "The add-on opening 10,000 packets under 1,000 keys",
  unit: "µs an item",
  isOptional: true,
  async *trials(hostPeers) {
    await ours(native.delirium, "native");
    const packets = packetsOf(SHORT);
    const theirs = await Promise.all(
      [await libsodium(), ...hostPeers].map((peer) => peerContender(peer, packets, false)),
    );
    const contenders: Contender[] = [...theirs, await packed(wasm.delirium, packets, false)];
    for (const [, aead] of PAIRS) {
      const contender = await packed(aead, packets, false);
      contenders.push({ ...contender, name: `${contender.name}, add-on` });
    }
    yield { work: SHORT.work, bytes: totalBytes(packets), items: packets.length, contenders };
  },
};
