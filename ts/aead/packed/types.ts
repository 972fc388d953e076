import type { Backend, Bytes, Disposal, Out, Pool } from "../../types.js";

/** Many byte strings, as in Apache Arrow's binary layout. Item i is `data[offsets[i]..offsets[i + 1])`. */
export interface Column {
  data: Uint8Array;
  /** One more than there are items. They never fall, and need not begin at 0. */
  offsets: Uint32Array;
}

export interface Packets extends Column {
  /** Each item's key, as its index in the table. */
  keyIndex: Uint32Array;
  /** Authenticated, but neither encrypted nor stored in the result. */
  associatedData?: Column | undefined;
  /** That of an earlier call's results. An item with 0 stays refused. */
  ok?: Uint8Array | undefined;
}

export interface Results extends Column {
  data: Out;
  offsets: Uint32Array<ArrayBuffer>;
  /** 1 or 0 for each item. One that was refused keeps its room, which holds zeros. */
  ok: Out;
}

export interface KeyTableOptions {
  /** Indices run from 0 up to but not including this, which is at most 2^24. */
  capacity: number;
  /** One of the algorithm's `backends`. The default is the fastest. */
  backend?: Backend | undefined;
}

export interface PackedSyncOptions {
  /** Receives the results' `data`, which is then a view of its start. It may overlap any input. */
  out?: Uint8Array | undefined;
}

export interface PackedOptions extends PackedSyncOptions {
  /** Stops the work. The call rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
  /** Spreads a large batch over the pool's workers. */
  pool?: Pool | undefined;
}

/**
 * Keys by number, and calls on columns of messages under them. Each item gets the bytes of the
 * single call of the same name. Inputs and keys are captured at the call.
 */
export interface KeyTable extends Disposal {
  readonly algorithm: string;
  readonly backend: Backend;
  readonly capacity: number;

  /** Expands a key, and overwrites the one that was at `index`. */
  set(index: number, raw: Bytes): void;
  /** Wipes the key at `index`, if there is one. */
  delete(index: number): void;
  /** Wipes every key. Calls already under way finish; later ones fail. */
  destroy(): void;

  /** Encrypts each item under a random nonce, which goes in front of it. */
  seal(packets: Packets, options?: PackedOptions): Promise<Results>;
  /** An item that is forged or cut, or whose index has no key, gets `ok = 0`. */
  open(packets: Packets, options?: PackedOptions): Promise<Results>;
  /** `nonces` lie end to end. A nonce must never be used twice with one key. */
  encrypt(nonces: Bytes, packets: Packets, options?: PackedOptions): Promise<Results>;
  /** An item that is forged or cut, or whose index has no key, gets `ok = 0`. */
  decrypt(nonces: Bytes, packets: Packets, options?: PackedOptions): Promise<Results>;

  sealSync(packets: Packets, options?: PackedSyncOptions): Results;
  openSync(packets: Packets, options?: PackedSyncOptions): Results;
  encryptSync(nonces: Bytes, packets: Packets, options?: PackedSyncOptions): Results;
  decryptSync(nonces: Bytes, packets: Packets, options?: PackedSyncOptions): Results;
}
