/** What an envelope costs beside a bare key, and what a tenant's keyring does. */
import { delirium } from "elephant-lwc";
import { createKeyring, deriveKeySync, type Keyring } from "elephant-lwc/keyring";
import { checked, counting, expectBytes, fromHex, ours, yardstick } from "../candidates.js";
import type { Contender } from "../measure.js";
import { LADDER_BYTES } from "../names.js";
import { messageTrial } from "./messages.js";
import type { Section } from "./section.js";

export const TENANT = "tenant-42";

/** The first 8 bytes of the key for TENANT, from a secret of 32 `counting` bytes. */
export const DERIVATION_ANSWER = "cbcf4aca7c58d2d0";

const secret = counting(32);

async function ringOf(keyCount: number): Promise<Keyring> {
  await ours(delirium);
  const key = deriveKeySync(secret, TENANT);
  expectBytes("deriveKey", key.subarray(0, 8), fromHex(DERIVATION_ANSWER));
  const keys = Object.fromEntries(Array.from({ length: keyCount }, (_, i) => [i + 1, secret]));
  return createKeyring({ keys, primary: 1 });
}

function contendersOf(calls: Readonly<Record<string, () => unknown>>): Contender[] {
  return Object.entries(calls).map(([name, run]) => ({ name, isAsync: false, run }));
}

export const keyring: Section = {
  name: "keyring",
  title: "Envelopes of Delirium, beside its bare key",
  unit: "µs an item",
  async *trials() {
    const [peer, ring] = [await checked(await yardstick()), await ringOf(1)];
    const key = delirium.importKeySync(counting(16));
    for (const bytes of [64, LADDER_BYTES]) {
      const trial = await messageTrial([peer], "encrypt", bytes);
      const data = counting(bytes);
      const sealed = ring.sealSync(data);
      expectBytes("An envelope", ring.openSync(sealed), data);
      const calls = contendersOf({
        "key.sealSync": () => key.sealSync(data),
        "ring.sealSync": () => ring.sealSync(data),
        "ring.openSync": () => ring.openSync(sealed),
      });
      yield { ...trial, contenders: [...trial.contenders, ...calls] };
    }
    // Apart, since the collection of their strings would slow their neighbours.
    for (const bytes of [64, LADDER_BYTES]) {
      const trial = await messageTrial([peer], "encrypt", bytes);
      const text = "a".repeat(bytes);
      const sealed = ring.sealTextSync(text);
      const calls = contendersOf({
        "ring.sealTextSync": () => ring.sealTextSync(text),
        "ring.openTextSync": () => ring.openTextSync(sealed),
      });
      yield {
        ...trial,
        work: `${trial.work} of text`,
        contenders: [...trial.contenders, ...calls],
      };
    }
  },
};

export const deriving: Section = {
  name: "derive",
  title: "Deriving one key, and a keyring of several",
  unit: "µs an item",
  isOptional: true,
  async *trials() {
    const calls: Record<string, () => unknown> = {
      deriveKeySync: () => deriveKeySync(secret, TENANT),
    };
    for (const keyCount of [1, 2, 10, 100]) {
      const ring = await ringOf(keyCount);
      calls[`ring.derive, ${keyCount} held`] = () => ring.derive(TENANT);
    }
    yield { work: "one context", bytes: 0, items: 1, contenders: contendersOf(calls) };
  },
};
