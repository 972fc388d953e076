/** The results of a batch, in the items' order. */
import { asBytes, NO_BYTES, sliceOf, viewOf } from "../base/bytes.js";
import { type Work, wipe } from "../base/work.js";
import { ERR_AUTH, failure, OK } from "../core/seam.js";
import { LwcError } from "../errors.js";
import type { Out } from "../types.js";
import { atIndex, type BatchParcel, type LongItem, type Stretch } from "./batch.js";

const COPY_SLICE_BYTES = 1 << 20;

export class Results {
  readonly list: (Out | null)[];
  readonly #lengths: readonly number[];
  readonly #out: Out | undefined;
  /** The parts of `out` that hold results. The rest may still be the caller's input. */
  readonly #written: Stretch[] = [];

  /** `out` has a fixed length, so it is empty once its buffer was transferred or shrunk. */
  constructor(lengths: readonly number[], out: Out | undefined) {
    this.list = new Array<Out | null>(lengths.length).fill(null);
    this.#lengths = lengths;
    this.#out = out;
  }

  /** `output` holds the results end to end, and then a status for each. */
  takeParcel({ shape, stretches }: BatchParcel, output: Out): void {
    let statusAt = shape.resultsLength;
    let start = 0;
    for (const stretch of stretches) {
      const { firstIndex, count, resultsLength } = stretch;
      const room = this.#claim(stretch);
      room?.set(output.subarray(start, start + resultsLength));
      const buffer = room?.buffer;
      const roomAt = room?.byteOffset ?? 0;
      for (let index = firstIndex, at = 0; index < firstIndex + count; index++) {
        const length = this.#lengths[index] as number;
        const status = output[statusAt++] as number;
        if (status === OK) {
          this.list[index] = buffer
            ? new Uint8Array(buffer, roomAt + at, length)
            : sliceOf(output, start + at, length);
        } else if (status !== ERR_AUTH) {
          throw atIndex(failure(status), index);
        }
        at += length;
      }
      start += resultsLength;
    }
  }

  *takeLongItem(item: LongItem): Work<void> {
    const { job, firstIndex, resultsLength } = item;
    let result: Out | null = null;
    try {
      result = yield* job.work;
    } catch (error) {
      if (!(error instanceof LwcError && error.code === "AUTHENTICATION_FAILED")) throw error;
    }
    const room = this.#claim(item);
    for (let at = 0; room !== undefined && at < resultsLength; at += COPY_SLICE_BYTES) {
      asBytes(this.#out, "out");
      if (result === null) room.fill(0, at, at + COPY_SLICE_BYTES);
      else room.set(result.subarray(at, at + COPY_SLICE_BYTES), at);
      yield 0;
    }
    if (result === null || room !== undefined) yield* wipe(job.leftovers?.());
    this.list[firstIndex] = result && (room ?? result);
  }

  /** The caller may have given the buffer away since the last turn. */
  finish(): (Out | null)[] {
    if (this.#out !== undefined) asBytes(this.#out, "out");
    return this.list;
  }

  *leftovers(): Iterable<Uint8Array> {
    const out = this.#out;
    if (out === undefined) {
      for (const result of this.list) yield result ?? NO_BYTES;
      return;
    }
    for (const { resultsAt, resultsLength } of this.#written) {
      if (out.length > 0) yield out.subarray(resultsAt, resultsAt + resultsLength);
    }
  }

  /** The stretch's place in `out`, if there is one. */
  #claim(stretch: Stretch): Out | undefined {
    if (this.#out === undefined) return undefined;
    this.#written.push(stretch);
    return viewOf(asBytes(this.#out, "out"), stretch.resultsAt, stretch.resultsLength);
  }
}
