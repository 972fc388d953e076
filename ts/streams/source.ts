/** Reading a stream at any offset, wherever it lies. */
import { asBytes, copyOf, isUint8Array, NO_BYTES } from "../base/bytes.js";
import { asLength } from "../base/options.js";
import { classOf, describe, invalidArgument } from "../errors.js";
import type { Bytes } from "../types.js";
import { truncated } from "./layout.js";

/** A file, an object in a store or anything else that can be read at any offset. */
export interface RandomAccessSource {
  readonly size: number;
  /** Exactly `length` bytes. It is never asked for any beyond `size`. */
  read(offset: number, length: number): Bytes | Promise<Bytes>;
}

export type StreamSource = Blob | Bytes | RandomAccessSource;

export interface Reader {
  readonly size: number;
  /** It gives less than `wanted` only at the end. */
  readonly read: (offset: number, wanted: number) => Promise<Uint8Array>;
}

function randomAccess(value: unknown): RandomAccessSource {
  if (isUint8Array(value) || classOf(value) === "ArrayBuffer") {
    const bytes = asBytes(value, "source");
    return {
      size: bytes.length,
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
  throw invalidArgument(`source must be a Blob, bytes or { size, read }, not ${describe(value)}.`);
}

export function readerOf(value: unknown): Reader {
  const source = randomAccess(value);
  const size = asLength(source.size, "source.size");
  async function read(offset: number, wanted: number): Promise<Uint8Array> {
    const length = Math.min(wanted, size - offset);
    if (length === 0) return NO_BYTES;
    const bytes = asBytes(await source.read(offset, length), "The result of source.read");
    if (bytes.length < length)
      throw truncated(`at byte ${offset + bytes.length}, although its size is ${size}`);
    if (bytes.length > length)
      throw invalidArgument(`source.read gave ${bytes.length} bytes when asked for ${length}.`);
    return bytes;
  }
  return { size, read };
}
