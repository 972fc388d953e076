/** The block-cipher family: each mode one block at a time, beside many at once. */
import { type Aead, colm127, sundaeAes, sundaeGift96 } from "elephant-lwc";
import {
  ANSWER_MESSAGE_BYTES,
  counting,
  expectBytes,
  fromHex,
  nobleSiv,
  ours,
} from "../candidates.js";
import type { Contender, Trial } from "../measure.js";
import { LADDER_BYTES } from "../names.js";
import { MACS, SIBLINGS } from "../registry.js";
import { messageTrial } from "./messages.js";
import { type Section, sizeLabel } from "./section.js";

/** Named `one by one` and `encryptMany`. Each runs only after its known answer. */
export async function serialAndBatched(
  aead: Aead,
  messages: readonly Uint8Array[],
): Promise<Contender[]> {
  await ours(aead);
  const key = await aead.importKey(counting(aead.keyLength));
  const nonce = counting(aead.nonceLength);
  const items = messages.map((data) => ({ key, nonce, data }));
  const oneByOne = (): Uint8Array[] => messages.map((data) => key.encryptSync(nonce, data));
  const batch = await aead.encryptMany(items);
  for (const [i, expected] of oneByOne().entries())
    expectBytes("A batch", batch[i] ?? null, expected);
  return [
    { name: `${aead.name} one by one`, isAsync: false, run: oneByOne },
    { name: `${aead.name} encryptMany`, isAsync: true, run: () => aead.encryptMany(items) },
  ];
}

async function sundaeTrial(aeads: readonly Aead[], items: number, bytes: number): Promise<Trial> {
  const messages = Array.from({ length: items }, () => counting(bytes));
  const contenders = await Promise.all(aeads.map((aead) => serialAndBatched(aead, messages)));
  return {
    work: `${items} × ${sizeLabel(bytes)}`,
    bytes: items * bytes,
    items,
    contenders: contenders.flat(),
  };
}

export const sundae: Section = {
  name: "sundae",
  title: "SUNDAE: one message after another, and side by side",
  unit: "MB/s",
  async *trials() {
    const aeads = [sundaeGift96, sundaeAes];
    yield sundaeTrial(aeads, 16, LADDER_BYTES);
    yield sundaeTrial([...aeads, ...SIBLINGS.map(({ aead }) => aead)], 1000, 64);
  },
};

export const colm: Section = {
  name: "colm",
  title: "Parallel COLM beside serial SUNDAE and a table-based AES-GCM-SIV",
  unit: "MB/s",
  async *trials() {
    const candidates = await Promise.all([
      nobleSiv(),
      ...[colm127, sundaeAes].flatMap((aead) =>
        aead.backends.map((backend) => ours(aead, backend)),
      ),
    ]);
    for (const direction of ["encrypt", "decrypt"] as const) {
      const trial = await messageTrial(candidates, direction, LADDER_BYTES);
      yield { ...trial, work: `${direction} ${trial.work}` };
    }
  },
};

export const macs: Section = {
  name: "mac",
  title: "LightMAC, signing",
  unit: "MB/s",
  async *trials() {
    const keys = [];
    for (const { mac, answer } of MACS) {
      for (const backend of mac.backends) {
        const key = await mac.importKey(counting(mac.keyLength), { backend });
        expectBytes(
          mac.name,
          key.signSync(counting(ANSWER_MESSAGE_BYTES)).subarray(-8),
          fromHex(answer),
        );
        keys.push(key);
      }
    }
    for (const bytes of [64, LADDER_BYTES]) {
      const data = counting(bytes);
      const contenders = keys.map(
        (key): Contender => ({
          name: `${key.algorithm} ${key.backend}`,
          isAsync: true,
          run: () => key.sign(data),
        }),
      );
      yield { work: sizeLabel(bytes), bytes, items: 1, contenders };
    }
  },
};
