import { test } from "vitest";
import { type Cipher, CORES, KEY_BYTES } from "../../native/hdl/tools/cores.js";
import { buildSimulator } from "../../native/hdl/tools/simulator.js";
import type { Vectors } from "../../native/hdl/tools/vectors.js";
import { seededBytes } from "../support/vectors.js";
import {
  adBoundaries,
  decrypt,
  encrypt,
  forged,
  hash,
  hashed,
  SAME_KEY,
  seal,
} from "./operations.js";
import { expectSameCycles } from "./timing.js";

type Filler = (length: number) => Uint8Array;

const constant =
  (byte: number): Filler =>
  (length) =>
    new Uint8Array(length).fill(byte);
const random =
  (seed: string): Filler =>
  (length) =>
    seededBytes(`${seed} ${length}`, length);

/** With `wrongBit`, counted from the tag's end if negative, every decryption fails. */
async function operations(cipher: Cipher, fill: Filler, wrongBit?: number): Promise<Vectors[]> {
  const [adBlock = 0] = adBoundaries(cipher, 1);
  const tagBits = 8 * cipher.tagBytes;
  const all: Vectors[] = [];
  const lengths = [
    [0, 0],
    [adBlock, cipher.blockBytes],
    [95, 2],
    [3, 107],
  ] as const;
  for (const [adLength, textLength] of lengths) {
    const sealed = await seal(cipher, {
      key: fill(KEY_BYTES),
      nonce: fill(cipher.nonceBytes),
      ad: fill(adLength),
      plaintext: fill(textLength),
    });
    const forgery = wrongBit === undefined ? {} : forged(sealed, (wrongBit + tagBits) % tagBits);
    all.push(decrypt(sealed, forgery), encrypt(sealed, SAME_KEY));
    if (cipher.hashes) all.push(hash(await hashed(fill(textLength))));
  }
  return all;
}

test.for(CORES)("$name moves each word in a cycle that depends on lengths alone", async (core) => {
  const fillers = [random("one"), random("two"), ...[0x00, 0xff].map(constant)];
  const variants = await Promise.all([
    ...fillers.map((fill) => operations(core.cipher, fill)),
    ...[0, 32, -1].map((wrongBit) => operations(core.cipher, random("one"), wrongBit)),
  ]);
  await expectSameCycles(await buildSimulator(core), variants);
});
