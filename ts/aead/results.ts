/** The results of a batch, collected in the items' order. */
import { asBytes, NO_BYTES, sliceOf, viewOf } from "../base/bytes.js";
import type { Work } from "../base/scheduler.js";
import { type Job, wipe } from "../base/work.js";
import type { ParcelShape } from "../core/parcel.js";
import { ERR_AUTH, failure, OK } from "../core/window.js";
import { LwcError } from "../errors.js";
import type { Out } from "../types.js";
import { atIndex, MISSHAPEN } from "./batch.js";

const COPY_SLICE_BYTES = 1 << 20;

export class Results {
  readonly list: (Out | null)[];
  readonly #lengths: readonly number[];
  readonly #out: Out | undefined;
  #outAt = 0;
  #index = 0;

  constructor(lengths: readonly number[], out: Out | undefined) {
    this.list = new Array<Out | null>(lengths.length).fill(null);
    this.#lengths = lengths;
    this.#out = out;
  }

  /** `output` holds the results end to end, and then a status for each. */
  takeParcel({ count, resultsLength }: ParcelShape, output: Out): void {
    const room = this.#claim(resultsLength);
    room?.set(output.subarray(0, resultsLength));
    const buffer = room?.buffer;
    const start = room?.byteOffset ?? 0;
    for (let i = 0, at = 0; i < count; i++) {
      const index = this.#nextIndex();
      const length = this.#lengths[index] as number;
      const status = output[resultsLength + i] as number;
      if (status === OK) {
        this.list[index] = buffer
          ? new Uint8Array(buffer, start + at, length)
          : sliceOf(output, at, length);
      } else if (status !== ERR_AUTH) {
        throw atIndex(failure(status), index);
      }
      at += length;
    }
  }

  *takeJob(job: Job<Out>): Work<void> {
    const index = this.#nextIndex();
    let result: Out | null = null;
    try {
      result = yield* job.work;
    } catch (error) {
      if (!(error instanceof LwcError && error.code === "AUTHENTICATION_FAILED")) throw error;
    }
    const length = this.#lengths[index] as number;
    const start = this.#outAt;
    for (let at = 0; this.#out !== undefined && at < length; at += COPY_SLICE_BYTES) {
      const room = this.#claim(Math.min(COPY_SLICE_BYTES, length - at));
      if (result === null) room?.fill(0);
      else room?.set(result.subarray(at, at + COPY_SLICE_BYTES));
      yield 0;
    }
    if (result === null || this.#out !== undefined) yield* wipe(job.leftovers());
    this.list[index] = result && (this.#out === undefined ? result : this.#view(start, length));
  }

  *leftovers(): Iterable<Uint8Array> {
    if (this.#out === undefined) {
      for (const result of this.list) yield result ?? NO_BYTES;
    } else if (this.#out.length > 0) {
      yield this.#out.subarray(0, this.#outAt);
    }
  }

  #nextIndex(): number {
    while (this.#lengths[this.#index] === MISSHAPEN) this.#index++;
    return this.#index++;
  }

  /** The next bytes of `out`, if there is one. */
  #claim(length: number): Out | undefined {
    if (this.#out === undefined) return undefined;
    this.#outAt += length;
    return this.#view(this.#outAt - length, length);
  }

  /** The caller may have given the buffer away since the last turn. */
  #view(start: number, length: number): Out {
    return viewOf(asBytes(this.#out, "out"), start, length);
  }
}
