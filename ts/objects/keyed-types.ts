import type { Keyed } from "../algorithms/keyed.js";
import type { Backend, Bytes, Disposal, Options, Out } from "../types.js";

/** A message authentication code. It needs no nonce. */
export interface Mac extends Keyed<MacKey> {
  readonly tagLength: number;
}

export type MacOptions = Pick<Options, "signal" | "onProgress">;

/** The async methods capture their inputs at the call. They reject and never throw. */
export interface MacKey extends Disposal {
  readonly algorithm: string;
  readonly backend: Backend;
  sign(data: Bytes, options?: MacOptions): Promise<Out>;
  /** Compares in constant time. A tag of the wrong length gives false. Mind the `await`. */
  verify(tag: Bytes, data: Bytes, options?: MacOptions): Promise<boolean>;
  signSync(data: Bytes): Out;
  verifySync(tag: Bytes, data: Bytes): boolean;
  /** For data in pieces. The object has its own copy of the key. */
  create(): MacState;
  /** Wipes the key. Calls already under way finish; later ones fail. */
  destroy(): void;
}

/** A MAC in progress. `sign` and `verify` cover the data so far, and leave the object as it was. */
export interface MacState extends Disposal {
  update(data: Bytes): this;
  sign(): Out;
  verify(tag: Bytes): boolean;
  /** Wipes the state. Later calls fail. */
  destroy(): void;
}

/** A bare block cipher: no way to encrypt data, since equal blocks stay equal. */
export interface BlockCipher<Key extends BlockCipherKey = BlockCipherKey> extends Keyed<Key> {
  readonly blockLength: number;
}

export interface BlockCipherKey extends Disposal {
  readonly algorithm: string;
  readonly backend: Backend;
  /** Any whole number of blocks, each by itself. */
  encryptBlocks(blocks: Bytes): Out;
  /** Wipes the key. Later calls fail. */
  destroy(): void;
}

export interface InvertibleKey extends BlockCipherKey {
  decryptBlocks(blocks: Bytes): Out;
}
