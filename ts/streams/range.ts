/** Random access to a stream. */
import { allocate, copyOf, NO_BYTES } from "../base/bytes.js";
import { asLength, checkSize } from "../base/options.js";
import { type Job, type Work, waitFor } from "../base/work.js";
import { invalidArgument } from "../errors.js";
import type { Out } from "../types.js";
import { MAX_HEADER_LENGTH, streamPlaintextLength } from "./layout.js";
import type { Opening } from "./opening.js";
import type { Released, Session } from "./session.js";
import type { Reader } from "./source.js";

/** A stream whose header has been verified. */
export interface Extent {
  /** Of the plaintext. */
  readonly size: number;
  /** Where the first chunk lies in the source. */
  readonly bodyAt: number;
  /** Still encrypted. It is here once it has vouched for `size`, which it alone can. */
  lastChunk?: Uint8Array;
}

export function checkRange(start: unknown, end: unknown): void {
  const first = asLength(start, "start");
  if (end !== Number.POSITIVE_INFINITY && asLength(end, "end") < first) {
    throw invalidArgument(`end (${end}) must not be less than start (${first}).`);
  }
}

/** The plaintext from `start`, filled from runs that may reach beyond it on either side. */
export class Excerpt {
  bytes: Out = NO_BYTES;
  readonly #reader: Reader;
  readonly #start: number;
  readonly #end: number;
  readonly #underWay: { readonly at: number; readonly run: Promise<Released> }[] = [];

  constructor(reader: Reader, start: number, end: number) {
    this.#reader = reader;
    this.#start = start;
    this.#end = end;
  }

  /** It takes over `session`, and asks the source for up to `readBytes` of plaintext at a time. */
  *fill(session: Session, extent: Extent, readBytes: number): Work<Out> {
    try {
      const { inputStep } = session;
      const { chunkSize, tagLength } = session.layout;
      const start = this.#start;
      const end = Math.min(this.#end, extent.size);
      checkSize(end - start, "range");
      this.bytes = allocate(Math.max(end - start, 0));
      const read = (index: number, count: number): Work<Uint8Array> =>
        waitFor(this.#reader.read(extent.bodyAt + index * inputStep, count * inputStep));

      const lastIndex = Math.floor(extent.size / chunkSize);
      const endIndex = start < end ? Math.ceil(end / chunkSize) : 0;
      if (!extent.lastChunk || endIndex > lastIndex) {
        const length = (extent.size % chunkSize) + tagLength;
        const chunk = extent.lastChunk ?? copyOf(yield* read(lastIndex, 1));
        yield* this.#decrypt(session, lastIndex, chunk, length, true);
        extent.lastChunk = chunk;
      }
      const stop = Math.min(endIndex, lastIndex);
      for (let index = Math.floor(start / chunkSize); index < stop; ) {
        const count = Math.min(readBytes / chunkSize, stop - index);
        yield* this.#decrypt(session, index, yield* read(index, count), count * inputStep, false);
        index += count;
      }
      yield* this.#settle(0);
      return this.bytes;
    } finally {
      session.abort(undefined);
      for (const { run } of this.#underWay) run.then(({ output }) => output.fill(0));
    }
  }

  *#decrypt(
    session: Session,
    firstIndex: number,
    input: Uint8Array,
    length: number,
    isLast: boolean,
  ): Work<void> {
    const { inputStep, runLength, layout } = session;
    for (let at = 0; at < length; at += runLength) {
      if (input.length < length)
        throw invalidArgument("The result of source.read was detached or shrunk.");
      const index = firstIndex + at / inputStep;
      const run = session.run(index, isLast, input.subarray(at, Math.min(at + runLength, length)));
      this.#underWay.push({ at: index * layout.chunkSize, run });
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

/** Verifies the header. The session's state joins the opening's secrets. */
export function* openExtent(opening: Opening, reader: Reader): Work<[Session, Extent]> {
  const { coverLength, secrets } = opening.key;
  const start = yield* waitFor(reader.read(0, coverLength + MAX_HEADER_LENGTH));
  const session = yield* opening.read(start);
  secrets.push(session.state);
  const { algorithm, chunkSize, headerLength } = session.layout;
  const size = streamPlaintextLength(algorithm, reader.size - coverLength, chunkSize);
  return [session, { size, bodyAt: coverLength + headerLength }];
}

/** Few enough reads for a remote source, in little enough memory. */
export const PIECE_BYTES = 2 ** 20;

function* openAndFill(opening: Opening, reader: Reader, excerpt: Excerpt): Work<Out> {
  return yield* excerpt.fill(...(yield* openExtent(opening, reader)), PIECE_BYTES);
}

/** It takes over `opening`. */
export function rangeJob(opening: Opening, reader: Reader, start: number, end: number): Job<Out> {
  const excerpt = new Excerpt(reader, start, end);
  return {
    work: openAndFill(opening, reader, excerpt),
    leftovers: () => [excerpt.bytes, ...opening.key.secrets],
  };
}
