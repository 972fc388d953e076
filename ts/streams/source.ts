/** Reading a stream at any offset, wherever it lies. */
import { asBytes, copyOf, isUint8Array, NO_BYTES } from "../base/bytes.js";
import { asLength } from "../base/options.js";
import { classOf, describe, invalidArgument, LwcError } from "../errors.js";
import { truncated } from "./layout.js";
import type { RandomAccessSource, ReadOptions } from "./types.js";

export interface Reader {
  readonly size: number;
  /** It gives less than `wanted` only at the end. */
  readonly read: (offset: number, wanted: number) => Promise<Uint8Array>;
}

function randomAccess(value: unknown): RandomAccessSource {
  if (isUint8Array(value) || classOf(value) === "ArrayBuffer") {
    const bytes = asBytes(value, "source");
    return {
      get size() {
        return asBytes(bytes, "source").length;
      },
      // The caller may have given the buffer away since the last read.
      read: (offset, length) => copyOf(asBytes(bytes, "source").subarray(offset, offset + length)),
    };
  }
  if (typeof (value as RandomAccessSource | undefined)?.read === "function")
    return value as RandomAccessSource;
  const blob = value as Blob | undefined;
  if (typeof blob?.slice === "function" && typeof blob.arrayBuffer === "function") {
    return {
      size: blob.size,
      read: (offset, length) => blob.slice(offset, offset + length).arrayBuffer(),
    };
  }
  // jsdom's has none.
  if (classOf(value) === "Blob" || classOf(value) === "File")
    throw new LwcError(
      "BACKEND_UNAVAILABLE",
      "This Blob has no arrayBuffer method. Pass its bytes.",
    );
  throw invalidArgument(`source must be a Blob, bytes or { size, read }, not ${describe(value)}.`);
}

function shorterThan(size: number, length: number): LwcError {
  return truncated(`at byte ${length}, although its size is ${size}`);
}

function readerOn(source: RandomAccessSource, size: number, ...options: [ReadOptions?]): Reader {
  async function read(offset: number, wanted: number): Promise<Uint8Array> {
    const length = Math.min(wanted, size - offset);
    if (length === 0) return NO_BYTES;
    const given = await source.read(offset, length, ...options);
    const bytes = asBytes(given, "The result of source.read");
    if (bytes.length < length) throw shorterThan(size, offset + bytes.length);
    if (bytes.length > length)
      throw invalidArgument(`source.read gave ${bytes.length} bytes when asked for ${length}.`);
    return bytes;
  }
  return { size, read };
}

function sizeOf(source: RandomAccessSource): number {
  return asLength(source.size, "source.size");
}

export function readerOf(value: unknown): Reader {
  const source = randomAccess(value);
  return readerOn(source, sizeOf(source));
}

/** For a source that is read again and again: a reader for each call, while its size stays. */
export function steadyReaderOf(value: unknown): (signal: AbortSignal | undefined) => Reader {
  const source = randomAccess(value);
  const size = sizeOf(source);
  return (signal) => {
    const now = sizeOf(source);
    if (now < size) throw shorterThan(size, now);
    if (now > size) throw invalidArgument(`source.size has grown from ${size} to ${now}.`);
    return readerOn(source, size, { signal });
  };
}
