import type { Backend, Bytes, Disposal, ImportOptions, Options, Out } from "../types.js";

export interface DigestOptions {
  /** Bytes of output; 32 by default. A shorter output is the start of a longer one. */
  length?: number | undefined;
}

export interface HashOptions extends DigestOptions, ImportOptions, Pick<Options, "signal"> {
  /** Called every few milliseconds and at the end. Counts input and output. */
  onProgress?: Options["onProgress"];
}

/** A hash function whose output may have any length. */
export interface Hash {
  readonly name: string;
  /** The default length of a digest. */
  readonly digestLength: number;
  /** The back ends that this runtime can run, fastest first. */
  readonly backends: readonly Backend[];
  /** The input is captured at the call, and long work yields to the event loop. */
  digest(data: Bytes, options?: HashOptions): Promise<Out>;
  /** For input or output in pieces. */
  create(options?: ImportOptions): Promise<Hasher>;
}

/** A hash in progress. A call that throws changes nothing. */
export interface Hasher extends Disposal {
  readonly backend: Backend;
  update(data: Bytes): this;
  /** The digest of the input so far. It leaves the object as it was. */
  digest(options?: DigestOptions): Out;
  /** Ends the input, and gives the next `length` bytes of output at each call. */
  squeeze(length: number): Out;
  /** Wipes the state. Later calls fail. */
  destroy(): void;
}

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
