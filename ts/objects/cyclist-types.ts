import type { Backend, Bytes, Disposal, ImportOptions, Out } from "../types.js";

export interface CyclistOptions extends ImportOptions {
  /** Without one, the object is in hash mode. Use 16 bytes or more; with `id`, at most 43. */
  key?: Bytes;
  /** Tells apart the objects made from one key. It may be a nonce. */
  id?: Bytes | undefined;
  /** Absorbed a byte at a time, most significant first, to limit what a side channel sees. */
  counter?: Bytes | undefined;
}

/**
 * Xoodyak's stateful object. Each output depends on every call before it, empty ones included,
 * and on where the calls were cut. A call that throws changes nothing.
 */
export interface Cyclist extends Disposal {
  readonly backend: Backend;
  absorb(data: Bytes): this;
  squeeze(length: number): Out;
  /** Needs a key. Safe only after a sequence of calls that this key has never seen. */
  encrypt(plaintext: Bytes): Out;
  /** Needs a key. **It verifies nothing**: use no output until a later `squeeze` matches a tag. */
  decrypt(ciphertext: Bytes): Out;
  /** Needs a key. Like `squeeze`, but unrelated to its output: for deriving keys. */
  squeezeKey(length: number): Out;
  /** Needs a key. After it, the state no longer reveals any earlier one. */
  ratchet(): this;
  /** Wipes the state. Later calls fail. */
  destroy(): void;
}

export type CreateCyclist = (options?: CyclistOptions) => Promise<Cyclist>;
