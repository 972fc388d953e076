/** Random access to a stream. */

import { checkSize } from "../aead/message.js";
import { allocate, asBytes, copyOf, isUint8Array } from "../base/bytes.js";
import { asLength } from "../base/options.js";
import { runInTurns, type Work } from "../base/scheduler.js";
import { wipe } from "../base/work.js";
import { classOf, describe, invalidArgument } from "../errors.js";
import type { Bytes, Out } from "../types.js";
import { streamPlaintextLength, truncated } from "./layout.js";
import type { Released, Session } from "./session.js";

/** A file, an object in a store or anything else that can be read at any offset. */
export interface RandomAccessSource {
  readonly size: number;
  /** Exactly `length` bytes. It is never asked for any beyond `size`. */
  read(offset: number, length: number): Bytes | Promise<Bytes>;
}

export type StreamSource = Blob | Bytes | RandomAccessSource;

interface Reader {
  readonly signal: AbortSignal | undefined;
  readonly size: number;
  readonly read: (offset: number, length: number) => Promise<Uint8Array>;
}

/** Few enough reads for a remote source, in little enough memory. */
const READ_BYTES = 2 ** 20;

function randomAccess(value: unknown): RandomAccessSource {
  if (isUint8Array(value) || classOf(value) === "ArrayBuffer") {
    const bytes = asBytes(value, "source");
    return {
      size: bytes.length,
      read: (offset, length) => copyOf(bytes.subarray(offset, offset + length)),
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

/** The scheduler leaves it behind at an abort, for a source need not know of the signal. */
function* waitFor<Result>(pending: Promise<Result>): Work<Promise<Result>> {
  const ignore = (): void => {};
  yield pending.then(ignore, ignore);
  return pending;
}

function untilAborted<Result>(
  pending: Result | Promise<Result>,
  signal: AbortSignal,
): Promise<Result> {
  const promise = Promise.resolve(pending);
  // An abort may come before the scheduler has looked at it.
  promise.catch(() => {});
  return signal.aborted
    ? Promise.reject(signal.reason)
    : runInTurns(waitFor(promise), { signal }).then((settled) => settled);
}

export function readerOf(value: unknown, signal?: AbortSignal): Reader {
  const source = randomAccess(value);
  const size = asLength(source.size, "source.size");
  async function read(offset: number, wanted: number): Promise<Uint8Array> {
    const length = Math.min(wanted, size - offset);
    if (signal?.aborted) throw signal.reason;
    const pending = length === 0 ? new Uint8Array() : source.read(offset, length);
    const bytes = asBytes(
      await (signal ? untilAborted(pending, signal) : pending),
      "The result of source.read",
    );
    if (bytes.length < length)
      throw truncated(`at byte ${offset + bytes.length}, although its size is ${size}`);
    if (bytes.length > length)
      throw invalidArgument(`source.read gave ${bytes.length} bytes when asked for ${length}.`);
    return bytes;
  }
  return { signal, size, read };
}

/** The plaintext from `start`, filled from runs that may reach beyond it on either side. */
class Excerpt {
  readonly bytes: Out;
  readonly #start: number;
  readonly #pending: { readonly at: number; readonly run: Promise<Released> }[] = [];

  constructor(start: number, length: number) {
    checkSize(length, "range");
    this.bytes = allocate(length);
    this.#start = start;
  }

  add(at: number, run: Promise<Released>): void {
    this.#pending.push({ at, run });
  }

  /** Takes in the oldest runs, until at most `limit` are under way. */
  async settle(limit: number): Promise<void> {
    for (const { at, run } of this.#pending.slice(0, Math.max(this.#pending.length - limit, 0))) {
      const { output, error } = await run;
      if (error !== undefined) throw error;
      const skipped = this.#start - at;
      const wanted = output.subarray(
        Math.max(skipped, 0),
        Math.max(skipped + this.bytes.length, 0),
      );
      if (wanted.length > 0) this.bytes.set(wanted, Math.max(-skipped, 0));
      output.fill(0);
      this.#pending.shift();
    }
  }

  discard(): Promise<void> {
    for (const { run } of this.#pending) run.then(({ output }) => output.fill(0));
    return runInTurns(wipe([this.bytes]));
  }
}

export async function readRange(
  session: Session,
  reader: Reader,
  start: number,
  wantedEnd: number,
): Promise<Out> {
  const { algorithm, chunkSize, headerLength } = await session.readHeader(
    await reader.read(0, session.headerLength),
    reader.signal,
  );
  const total = streamPlaintextLength(algorithm, reader.size, chunkSize);
  const end = Math.min(wantedEnd, total);
  const excerpt = new Excerpt(start, Math.max(end - start, 0));
  const { inputStep, runLength } = session;

  async function decrypt(firstIndex: number, count: number, isLast: boolean): Promise<void> {
    const input = await reader.read(headerLength + firstIndex * inputStep, count * inputStep);
    const { length } = input;
    for (let at = 0; at < length; at += runLength) {
      await session.ready();
      if (input.length < length)
        throw invalidArgument("The result of source.read was detached or shrunk.");
      const index = firstIndex + at / inputStep;
      excerpt.add(
        index * chunkSize,
        session.run(index, isLast, input.subarray(at, at + runLength)),
      );
      await excerpt.settle(isLast ? 0 : session.depth - 1);
    }
  }

  try {
    // The last chunk comes first, for it alone vouches for the total length.
    const lastIndex = Math.floor(total / chunkSize);
    await decrypt(lastIndex, 1, true);
    const endIndex = start < end ? Math.min(Math.ceil(end / chunkSize), lastIndex) : 0;
    const perRead = READ_BYTES / chunkSize;
    for (let index = Math.floor(start / chunkSize); index < endIndex; index += perRead) {
      await decrypt(index, Math.min(perRead, endIndex - index), false);
    }
    await excerpt.settle(0);
    return excerpt.bytes;
  } catch (error) {
    await excerpt.discard();
    throw error;
  }
}
