import type { Bytes, Disposal, Out, Pool } from "../types.js";

export interface DecryptStreamOptions {
  /** Authenticated once for the whole stream, but neither encrypted nor stored. */
  associatedData?: Bytes | undefined;
  /** Spreads the chunks over the pool's workers. */
  pool?: Pool | undefined;
}

export interface EncryptStreamOptions extends DecryptStreamOptions {
  /** A power of two from 256 to 65536, the default. A reader needs memory for one chunk. */
  chunkSize?: number | undefined;
}

export interface RangeOptions extends DecryptStreamOptions {
  /** Stops the work. The call rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
}

export type ReadOptions = Pick<RangeOptions, "signal">;

/** A file, an object in a store or anything else that can be read at any offset. */
export interface RandomAccessSource {
  readonly size: number;
  /**
   * Exactly `length` bytes. It is never asked for any beyond `size`. `openStream` and its file
   * pass on the signal of the call that needs them.
   */
  read(offset: number, length: number, options?: ReadOptions): Bytes | Promise<Bytes>;
}

export type StreamSource = Blob | Bytes | RandomAccessSource;

/** A stream whose header and length are verified. Its reads may run side by side. */
export interface StreamFile extends Disposal {
  /** Of the plaintext. */
  readonly size: number;
  /** The plaintext from `start` up to but not including `end`, or as much of it as there is. */
  read(start: number, end: number, options?: ReadOptions): Promise<Out>;
  /** The same, or by default all of it, in pieces of up to 1 MiB that are read on demand. */
  stream(start?: number, end?: number): ReadableStream<Out>;
  /** Wipes the keys, and leaves the source open. Reads under way finish; later ones fail. */
  close(): void;
}
