/** A stream that is opened once, and then read at any offset. */
import { withWebStreams } from "../base/host/services.js";
import { asOptions, asSignal, refuseExtra } from "../base/options.js";
import { finishInTurns } from "../base/scheduler.js";
import { destructible } from "../base/secret.js";
import type { Work } from "../base/work.js";
import { LwcError } from "../errors.js";
import type { Out } from "../types.js";
import type { Opening } from "./opening.js";
import { checkRange, Excerpt, type Extent, openExtent, PIECE_BYTES } from "./range.js";
import type { Session } from "./session.js";
import { type Reader, steadyReaderOf } from "./source.js";
import type { ReadOptions, StreamFile } from "./types.js";

/** One read of a source. The caller holds a result as large, so memory still follows the job. */
const MAX_READ_BYTES = 16 * PIECE_BYTES;

/** It throws if the source has changed its size. */
type ReaderFor = (signal: AbortSignal | undefined) => Reader;

function fileOf(session: Session, extent: Extent, readerFor: ReaderFor): StreamFile {
  let isClosed = false;

  function checkCall(start: unknown, end: unknown): void {
    checkRange(start, end);
    if (isClosed) throw new LwcError("KEY_DESTROYED", "This file was closed. Open it again.");
  }

  /** Each read has its own copy of the keys, and so outlives a `close`. */
  function read(from: Session, start: number, end: number, signal?: AbortSignal): Promise<Out> {
    const excerpt = new Excerpt(readerFor(signal), start, end);
    const own = from.copy();
    const work = excerpt.fill(own, extent, MAX_READ_BYTES);
    return finishInTurns(
      { work, leftovers: () => [excerpt.bytes, own.state] },
      { signal, isEager: true },
    );
  }

  function piecesOf(start: number, end: number): ReadableStream<Out> {
    const cancellation = withWebStreams(() => new AbortController());
    let own: Session;
    const source: UnderlyingDefaultSource<Out> = {
      async pull(controller) {
        // Pieces end between chunks, so that no chunk is read twice.
        const stop = Math.min(start - (start % PIECE_BYTES) + PIECE_BYTES, end);
        try {
          if (start < stop) controller.enqueue(await read(own, start, stop, cancellation.signal));
          start = stop;
          if (stop < end) return;
          controller.close();
        } catch (error) {
          controller.error(error);
        }
        own.wipe();
      },
      cancel(reason) {
        cancellation.abort(reason);
        own.wipe();
      },
    };
    const pieces = withWebStreams(() => new ReadableStream(source, { highWaterMark: 0 }));
    own = session.copy();
    return pieces;
  }

  function close(): void {
    isClosed = true;
    session.wipe();
  }

  return destructible<StreamFile>(close, {
    size: extent.size,
    async read(start: number, end: number, options?: ReadOptions, ...extra: unknown[]) {
      const signal = asSignal(asOptions<ReadOptions>(options, ["signal"], extra).signal);
      checkCall(start, end);
      return read(session, start, end, signal);
    },
    stream(start = 0, end = Number.POSITIVE_INFINITY, ...extra: unknown[]) {
      refuseExtra("stream", extra);
      checkCall(start, end);
      return piecesOf(start, Math.min(end, extent.size));
    },
    close,
  });
}

function* open(opening: Opening, reader: Reader, readerFor: ReaderFor): Work<StreamFile> {
  const [session, extent] = yield* openExtent(opening, reader);
  yield* new Excerpt(reader, 0, 0).fill(session.copy(), extent, PIECE_BYTES);
  return fileOf(session, extent, readerFor);
}

/** `begin` captures the key, once all else has been checked. */
export function openFile(
  begin: () => Opening,
  source: unknown,
  givenSignal: unknown,
): Promise<StreamFile> {
  const signal = asSignal(givenSignal);
  const readerFor = steadyReaderOf(source);
  const reader = readerFor(signal);
  const opening = begin();
  return finishInTurns(
    { work: open(opening, reader, readerFor), leftovers: () => opening.key.secrets },
    { signal, isEager: true },
  );
}
