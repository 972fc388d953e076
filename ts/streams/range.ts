/** Random access to a stream. */
import { allocate, NO_BYTES } from "../base/bytes.js";
import { checkSize } from "../base/options.js";
import { type Job, type Work, waitFor } from "../base/work.js";
import { invalidArgument } from "../errors.js";
import type { Out } from "../types.js";
import { type StreamHeader, streamPlaintextLength } from "./layout.js";
import type { Released, Session } from "./session.js";
import type { Reader } from "./source.js";

/** Few enough reads for a remote source, in little enough memory. */
const READ_BYTES = 2 ** 20;

/** The plaintext from `start`, filled from runs that may reach beyond it on either side. */
class Excerpt {
  bytes: Out = NO_BYTES;
  readonly #session: Session;
  readonly #reader: Reader;
  readonly #start: number;
  readonly #underWay: { readonly at: number; readonly run: Promise<Released> }[] = [];

  constructor(session: Session, reader: Reader, start: number) {
    this.#session = session;
    this.#reader = reader;
    this.#start = start;
  }

  *fill(wantedEnd: number): Work<Out> {
    const session = this.#session;
    try {
      const header = yield* session.readHeader(yield* this.#read(0, session.headerLength));
      const { algorithm, chunkSize } = header;
      const total = streamPlaintextLength(algorithm, this.#reader.size, chunkSize);
      const [start, end] = [this.#start, Math.min(wantedEnd, total)];
      checkSize(end - start, "range");
      this.bytes = allocate(Math.max(end - start, 0));

      // The last chunk comes first, for it alone vouches for the total length.
      const lastIndex = Math.floor(total / chunkSize);
      yield* this.#decrypt(header, lastIndex, 1, true);
      const endIndex = start < end ? Math.min(Math.ceil(end / chunkSize), lastIndex) : 0;
      const perRead = READ_BYTES / chunkSize;
      for (let index = Math.floor(start / chunkSize); index < endIndex; index += perRead) {
        yield* this.#decrypt(header, index, Math.min(perRead, endIndex - index), false);
      }
      yield* this.#settle(0);
      return this.bytes;
    } finally {
      session.abort(undefined);
      for (const { run } of this.#underWay) run.then(({ output }) => output.fill(0));
    }
  }

  #read(offset: number, length: number): Work<Uint8Array> {
    return waitFor(this.#reader.read(offset, length));
  }

  *#decrypt(header: StreamHeader, firstIndex: number, count: number, isLast: boolean): Work<void> {
    const session = this.#session;
    const { inputStep, runLength } = session;
    const offset = header.headerLength + firstIndex * inputStep;
    const input = yield* this.#read(offset, count * inputStep);
    const length = Math.min(count * inputStep, this.#reader.size - offset);
    for (let at = 0; at < length; at += runLength) {
      if (input.length < length)
        throw invalidArgument("The result of source.read was detached or shrunk.");
      const index = firstIndex + at / inputStep;
      const run = session.run(index, isLast, input.subarray(at, Math.min(at + runLength, length)));
      this.#underWay.push({ at: index * header.chunkSize, run });
      yield 0;
      yield* this.#settle(isLast ? 0 : session.depth - 1);
    }
  }

  /** Takes in the oldest runs, until at most `limit` are under way. */
  *#settle(limit: number): Work<void> {
    const underWay = this.#underWay;
    for (const { at, run } of underWay.slice(0, Math.max(underWay.length - limit, 0))) {
      const { output, error } = yield* waitFor(run);
      if (error !== undefined) throw error;
      const skipped = this.#start - at;
      const wanted = output.subarray(
        Math.max(skipped, 0),
        Math.max(skipped + this.bytes.length, 0),
      );
      if (wanted.length > 0) this.bytes.set(wanted, Math.max(-skipped, 0));
      output.fill(0);
      underWay.shift();
    }
  }
}

/** It takes over `session`. */
export function rangeJob(session: Session, reader: Reader, start: number, end: number): Job<Out> {
  const excerpt = new Excerpt(session, reader, start);
  return { work: excerpt.fill(end), leftovers: () => [excerpt.bytes, ...session.secrets] };
}
