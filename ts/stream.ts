/** `elephant-lwc/stream`: data of any length, in chunks that are verified one by one. */

import { asOptions, asSignal } from "./base/options.js";
import { finishInTurns } from "./base/scheduler.js";
import { openFile } from "./streams/file.js";
import { MAX_HEADER_LENGTH, parseHeader, type StreamHeader } from "./streams/layout.js";
import { bareKey, Opening } from "./streams/opening.js";
import { transformOf } from "./streams/pump.js";
import { checkRange, rangeJob } from "./streams/range.js";
import { readerOf } from "./streams/source.js";
import type {
  DecryptStreamOptions,
  EncryptStreamOptions,
  RangeOptions,
  StreamFile,
  StreamSource,
} from "./streams/types.js";
import type { AeadKey, Bytes, Out } from "./types.js";

export { type StreamHeader, streamLength, streamPlaintextLength } from "./streams/layout.js";
export type * from "./streams/types.js";

const RANGE_OPTIONS = ["associatedData", "pool", "signal"] as const;

function openingWith(key: unknown, associatedData: unknown, pool: unknown): Opening {
  return new Opening(() => bareKey(key), associatedData, pool);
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
  return transformOf(openingWith(key, associatedData, pool), false, chunkSize);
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
  return transformOf(openingWith(key, associatedData, pool), true);
}

/**
 * The plaintext from `start` up to but not including `end`, or as much of it as there is.
 * It reads the header, the last chunk and the chunks of the range. For many ranges, use `openStream`.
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
  const given = asOptions<RangeOptions>(options, RANGE_OPTIONS, extra);
  const { associatedData, pool } = given;
  checkRange(start, end);
  const signal = asSignal(given.signal);
  const reader = readerOf(source);
  const job = rangeJob(openingWith(key, associatedData, pool), reader, start, end);
  return finishInTurns(job, { signal, isEager: true });
}

/** Reads and verifies the header and the last chunk, once. The signal stops only that. */
export function openStream(
  key: AeadKey,
  source: StreamSource,
  options?: RangeOptions,
): Promise<StreamFile>;
export async function openStream(
  key: AeadKey,
  source: StreamSource,
  options?: RangeOptions,
  ...extra: unknown[]
): Promise<StreamFile> {
  const { associatedData, pool, signal } = asOptions<RangeOptions>(options, RANGE_OPTIONS, extra);
  return openFile(() => openingWith(key, associatedData, pool), source, signal);
}

/** Reads what a stream says of itself, without a key. Its first 84 bytes are enough. */
export async function readStreamHeader(source: StreamSource): Promise<StreamHeader> {
  return parseHeader(await readerOf(source).read(0, MAX_HEADER_LENGTH));
}
