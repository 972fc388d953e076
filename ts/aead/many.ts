/** encryptMany, decryptMany, sealMany and openMany: a batch with an object for each item and result. */
import { NO_BYTES, sliceOf, viewOf } from "../base/bytes.js";
import { asOptions, asOut, asSignal } from "../base/options.js";
import { throwIfAborted } from "../base/scheduler.js";
import { runNow, wipe } from "../base/work.js";
import { ERR_AUTH, failure, OK } from "../core/seam.js";
import type { ManyOptions, Out } from "../types.js";
import { asOffload } from "../workers/offload.js";
import { atIndex, finishBatch, leftoversOf, type Results, type Stretch } from "./batch.js";
import { Items } from "./items.js";
import type { Algorithm, Operation } from "./message.js";

export const BATCH_OPTIONS = ["signal", "pool", "out"] as const;

class ResultList implements Results<(Out | null)[]> {
  readonly out: Out | undefined;
  readonly written: Stretch[] = [];
  readonly whole: (Out | null)[];
  readonly #lengths: readonly number[];

  constructor(lengths: readonly number[], out: Out | undefined) {
    this.out = out;
    this.whole = new Array<Out | null>(lengths.length).fill(null);
    this.#lengths = lengths;
  }

  takeStretch({ firstIndex, count }: Stretch, bytes: Out, statuses: Uint8Array): void {
    const { buffer, byteOffset } = bytes;
    for (let i = 0, at = 0; i < count; i++) {
      const length = this.#lengths[firstIndex + i] as number;
      const status = statuses[i] as number;
      if (status === OK) {
        this.whole[firstIndex + i] = this.out
          ? new Uint8Array(buffer, byteOffset + at, length)
          : sliceOf(bytes, at, length);
      } else if (status !== ERR_AUTH) {
        throw atIndex(failure(status), firstIndex + i);
      }
      at += length;
    }
  }

  takeLongItem(index: number, result: Out | null): void {
    this.whole[index] = result;
  }

  *leftovers(): Iterable<Uint8Array> {
    if (!this.out) for (const result of this.whole) yield result ?? NO_BYTES;
  }
}

export async function runMany(
  algorithm: Algorithm,
  operation: Operation,
  items: unknown,
  options: unknown,
  extra: readonly unknown[],
): Promise<(Out | null)[]> {
  const {
    signal: givenSignal,
    pool,
    out: givenOut,
  } = asOptions<ManyOptions>(options, BATCH_OPTIONS, extra);
  const signal = asSignal(givenSignal);
  const offload = asOffload(pool);
  throwIfAborted(signal);
  const batch = new Items(algorithm, operation, offload);
  let out: Uint8Array | undefined;
  try {
    batch.capture(items, givenOut !== undefined);
    throwIfAborted(signal);
    out = asOut(givenOut, batch.totalResultLength);
  } catch (error) {
    runNow(wipe(leftoversOf(batch)));
    throw error;
  }
  const results = new ResultList(
    batch.resultLengths,
    out && viewOf(out, 0, batch.totalResultLength),
  );
  return finishBatch(batch, results, offload, signal);
}
