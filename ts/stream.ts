/** `elephant-lwc/stream`: data of any length, in chunks that are verified one by one. */

import { asLength, asOptions, asSignal } from "./base/options.js";
import { finishInTurns } from "./base/scheduler.js";
import { invalidArgument } from "./errors.js";
import { MAX_HEADER_LENGTH, parseHeader, type StreamHeader } from "./streams/layout.js";
import { transformOf } from "./streams/pump.js";
import { rangeJob } from "./streams/range.js";
import { Session } from "./streams/session.js";
import { readerOf, type StreamSource } from "./streams/source.js";
import type { AeadKey, Bytes, Out, Pool } from "./types.js";

export { type StreamHeader, streamLength, streamPlaintextLength } from "./streams/layout.js";
export type { RandomAccessSource, StreamSource } from "./streams/source.js";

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

/** A piece of over 64 MiB is not copied: leave it unchanged until its write has finished. */
export function encryptStream(
  key: AeadKey,
  options?: EncryptStreamOptions,
): TransformStream<Bytes, Out>;
export function encryptStream(
  key: AeadKey,
  options?: EncryptStreamOptions,
  ...extra: unknown[]
): TransformStream<Bytes, Out> {
  const { associatedData, chunkSize, pool } = asOptions<EncryptStreamOptions>(
    options,
    ["associatedData", "chunkSize", "pool"],
    extra,
  );
  return transformOf(new Session(false, key, associatedData, pool), chunkSize);
}

/** Every byte that it gives is verified, but the stream is whole only if it ends without error. */
export function decryptStream(
  key: AeadKey,
  options?: DecryptStreamOptions,
): TransformStream<Bytes, Out>;
export function decryptStream(
  key: AeadKey,
  options?: DecryptStreamOptions,
  ...extra: unknown[]
): TransformStream<Bytes, Out> {
  const { associatedData, pool } = asOptions<DecryptStreamOptions>(
    options,
    ["associatedData", "pool"],
    extra,
  );
  return transformOf(new Session(true, key, associatedData, pool));
}

/**
 * The plaintext from `start` up to but not including `end`, or as much of it as there is.
 * It reads the header, the last chunk and the chunks of the range.
 */
export function decryptRange(
  key: AeadKey,
  source: StreamSource,
  start: number,
  end: number,
  options?: RangeOptions,
): Promise<Out>;
export async function decryptRange(
  key: AeadKey,
  source: StreamSource,
  start: number,
  end: number,
  options?: RangeOptions,
  ...extra: unknown[]
): Promise<Out> {
  const given = asOptions<RangeOptions>(options, ["associatedData", "pool", "signal"], extra);
  const { associatedData, pool } = given;
  asLength(start, "start");
  if (end !== Number.POSITIVE_INFINITY && asLength(end, "end") < start) {
    throw invalidArgument(`end (${end}) must not be less than start (${start}).`);
  }
  const signal = asSignal(given.signal);
  const reader = readerOf(source);
  const job = rangeJob(new Session(true, key, associatedData, pool), reader, start, end);
  return finishInTurns(job, { signal, isEager: true });
}

/** Reads what a stream says of itself, without a key. Its first 84 bytes are enough. */
export async function readStreamHeader(source: StreamSource): Promise<StreamHeader> {
  return parseHeader(await readerOf(source).read(0, MAX_HEADER_LENGTH));
}
