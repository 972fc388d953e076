/** Seeded operations for the cores, with the built package's answers. */
import { delirium, dumbo, xoodyak, xoodyakHash } from "elephant-lwc";
import { type Cipher, KEY_BYTES } from "../../native/hdl/tools/cores.js";
import {
  type AeadOperation,
  frame,
  type HashOperation,
  STATUS,
  status,
} from "../../native/hdl/tools/framing.js";
import type { Vectors } from "../../native/hdl/tools/vectors.js";
import { seededBytes } from "../support/vectors.js";

export const PACKAGE = { dumbo, delirium, xoodyak };

export type Inputs = Pick<AeadOperation, "nonce" | "ad" | "plaintext"> & { key: Uint8Array };
export type Message = Omit<AeadOperation, "kind"> & Inputs;
export type Hashed = Omit<HashOperation, "kind">;

/** Changes an operation so that it loads no key. */
export const SAME_KEY = { key: undefined };

export const range = (count: number): number[] => Array.from({ length: count }, (_, i) => i);

/** Each call gives the next number below its bound. */
export function seededNumbers(seed: string): (bound: number) => number {
  let count = 0;
  return (bound) => Buffer.from(seededBytes(`${seed} ${count++}`, 4)).readUInt32BE() % bound;
}

export async function seal(cipher: Cipher, inputs: Inputs): Promise<Message> {
  const { nonce, ad, plaintext } = inputs;
  const key = await PACKAGE[cipher.name].importKey(inputs.key);
  const sealed = key.encryptSync(nonce, plaintext, { associatedData: ad });
  key.destroy();
  return {
    ...inputs,
    ciphertext: sealed.subarray(0, plaintext.length),
    tag: sealed.subarray(plaintext.length),
    label: `${ad.length} bytes of associated data and ${plaintext.length} of text`,
  };
}

/** Messages with the same `keyName` have the same key. */
export function message(
  cipher: Cipher,
  adLength: number,
  textLength: number,
  keyName = "usual",
): Promise<Message> {
  const bytes = (part: string, length: number): Uint8Array =>
    seededBytes(`${part} ${adLength} ${textLength} ${keyName}`, length);
  return seal(cipher, {
    key: seededBytes(`key ${keyName}`, KEY_BYTES),
    nonce: bytes("nonce", cipher.nonceBytes),
    ad: bytes("ad", adLength),
    plaintext: bytes("text", textLength),
  });
}

export async function hashed(input: number | Uint8Array): Promise<Hashed> {
  const bytes = typeof input === "number" ? seededBytes(`hash ${input}`, input) : input;
  const digest = await xoodyakHash.digest(bytes);
  return { message: bytes, digest, label: `the hash of ${bytes.length} bytes` };
}

type Changes = Partial<AeadOperation>;

export const encrypt = (sealed: Message, changes: Changes = {}): Vectors =>
  frame({ ...sealed, ...changes, kind: "encrypt" });

export const decrypt = (sealed: Message, changes: Changes = {}): Vectors =>
  frame({ ...sealed, ...changes, kind: "decrypt" });

export const hash = (digested: Hashed, messageSegments: readonly number[] = []): Vectors =>
  frame({ ...digested, messageSegments, kind: "hash" });

export function bothWays(sealed: Message, changes: Changes = {}): Vectors[] {
  return [encrypt(sealed, changes), decrypt(sealed, { ...changes, ...SAME_KEY })];
}

export function forged({ tag }: Message, bit: number): Changes {
  const flipped = tag.map((byte, i) => (i === bit >> 3 ? byte ^ (1 << (bit & 7)) : byte));
  return { tag: flipped, isForged: true, label: `bit ${bit} of the tag flipped` };
}

/** The lengths of associated data that fill its first blocks. Elephant's first holds the nonce. */
export function adBoundaries(cipher: Cipher, count: number): number[] {
  const [block, taken] = cipher.name === "xoodyak" ? [44, 0] : [cipher.blockBytes, 12];
  return range(count).map((i) => block * (i + 1) - taken);
}

/** Some of every kind of operation, for tests that cannot afford many. */
export async function sampler(cipher: Cipher): Promise<Vectors[]> {
  const [adBlock = 0] = adBoundaries(cipher, 1);
  const full = await message(cipher, adBlock, cipher.blockBytes, "other");
  const long = await message(cipher, 47, 103);
  return [
    ...bothWays(await message(cipher, 0, 0)),
    ...bothWays(long, { ...SAME_KEY, adSegments: [4], messageSegments: [28, 0, 8] }),
    decrypt(full, forged(full, 9)),
    ...(cipher.hashes ? [hash(await hashed(0)), hash(await hashed(37), [20])] : []),
    encrypt(full, SAME_KEY),
  ];
}

export const FAILED = status(STATUS.failure);

/** The same stimulus, to which the whole answer is one failure. */
export const refused = (operation: Vectors): Vectors => ({ ...operation, do: [FAILED] });
