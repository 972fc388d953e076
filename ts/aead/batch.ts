/**
 * The one engine of batches. Items or columns are captured into parcels and long items, which run
 * here or on a pool, and a kind of `Results` gathers what they give.
 */
import { asBytes, viewOf } from "../base/bytes.js";
import { finishInTurns } from "../base/scheduler.js";
import { finishNow, type Job, type Work, wipe } from "../base/work.js";
import { Parcel } from "../core/parcel.js";
import { LwcError } from "../errors.js";
import type { Out } from "../types.js";
import { type Offload, offloadFor } from "../workers/offload.js";

const COPY_SLICE_BYTES = 1 << 20;

/** Consecutive items, and where their results lie if all results are put end to end. */
export interface Stretch {
  readonly firstIndex: number;
  count: number;
  readonly resultsAt: number;
  resultsLength: number;
}

/** A parcel takes the short items of one back end, whatever lies between them. */
export class BatchParcel extends Parcel {
  readonly stretches: Stretch[] = [];
}

export interface LongItem extends Stretch {
  /** None if it cannot be genuine. */
  readonly job?: Job<Out> | undefined;
}

/** What a call has captured. */
export interface Batch {
  readonly parcels: BatchParcel[];
  readonly longItems: LongItem[];
}

/** Where a batch's results go. */
export interface Results<Whole> {
  /** For the results end to end. Its length is fixed, so it is empty once its buffer is lost. */
  readonly out: Out | undefined;
  /** The parts of `out` that hold results. The rest may still be the caller's input. */
  readonly written: Stretch[];
  readonly whole: Whole;
  /** `bytes` is the stretch's part of `out`. Without that, it must be copied. */
  takeStretch(stretch: Stretch, bytes: Out, statuses: Uint8Array): void;
  takeLongItem(index: number, result: Out | null): void;
  /** The results that are not in `out`. */
  leftovers?(): Iterable<Uint8Array>;
}

export function atIndex(error: unknown, index: number): unknown {
  if (!(error instanceof LwcError)) return error;
  // As options, it passes on its cause if it has one.
  return new LwcError(error.code, `Item ${index}: ${error.message}`, error);
}

/** The stretch's place in `out`, if there is one. */
function claim({ out, written }: Results<unknown>, stretch: Stretch): Out | undefined {
  if (!out) return undefined;
  written.push(stretch);
  return viewOf(asBytes(out, "out"), stretch.resultsAt, stretch.resultsLength);
}

/** `output` holds the results end to end, and then a status for each. */
function takeParcel(results: Results<unknown>, parcel: BatchParcel, output: Out): void {
  let statusAt = parcel.shape.resultsLength;
  let at = 0;
  for (const stretch of parcel.stretches) {
    const bytes = viewOf(output, at, stretch.resultsLength);
    const room = claim(results, stretch);
    room?.set(bytes);
    results.takeStretch(stretch, room ?? bytes, viewOf(output, statusAt, stretch.count));
    at += stretch.resultsLength;
    statusAt += stretch.count;
  }
}

function* runLongItem(results: Results<unknown>, item: LongItem): Work<void> {
  const { job } = item;
  let result: Out | null = null;
  try {
    if (job) result = yield* job.work;
  } catch (error) {
    if (!(error instanceof LwcError && error.code === "AUTHENTICATION_FAILED")) throw error;
  }
  const room = claim(results, item);
  for (let at = 0; room && at < item.resultsLength; at += COPY_SLICE_BYTES) {
    asBytes(results.out, "out");
    if (result) room.set(result.subarray(at, at + COPY_SLICE_BYTES), at);
    else room.fill(0, at, at + COPY_SLICE_BYTES);
    yield 0;
  }
  if (!result || room) yield* wipe(job?.leftovers?.());
  results.takeLongItem(item.firstIndex, result && (room ?? result));
}

function* run<Whole>(
  { parcels, longItems }: Batch,
  results: Results<Whole>,
  pool: Offload | undefined,
): Work<Whole> {
  const offload = parcels[1] && offloadFor(pool, parcels[1].core);
  if (offload) {
    yield* offload.runParcels(parcels, (parcel, output) => takeParcel(results, parcel, output));
  } else {
    for (const parcel of parcels) {
      parcel.core.batch(parcel.shape, parcel.bytes, (output) =>
        takeParcel(results, parcel, output),
      );
      parcel.release();
      yield 0;
    }
  }
  for (const item of longItems) yield* runLongItem(results, item);
  // The caller may have given the buffer away since the last turn.
  if (results.out) asBytes(results.out, "out");
  return results.whole;
}

export function* leftoversOf(batch: Batch, results?: Results<unknown>): Iterable<Uint8Array> {
  for (const parcel of batch.parcels) yield parcel.used();
  for (const { job } of batch.longItems) yield* job?.leftovers?.() ?? [];
  yield* results?.leftovers?.() ?? [];
  for (const { resultsAt, resultsLength } of results?.written ?? []) {
    if (results?.out?.length) yield viewOf(results.out, resultsAt, resultsLength);
  }
}

export function jobOf<Whole>(batch: Batch, results: Results<Whole>, pool?: Offload): Job<Whole> {
  return { work: run(batch, results, pool), leftovers: () => leftoversOf(batch, results) };
}

/** In turns, unless it is a single slice. */
export function finishBatch<Whole>(
  batch: Batch,
  results: Results<Whole>,
  pool: Offload | undefined,
  signal: AbortSignal | undefined,
): Whole | Promise<Whole> {
  const job = jobOf(batch, results, pool);
  const isOneSlice = batch.parcels.length <= 1 && batch.longItems.length === 0;
  return isOneSlice ? finishNow(job) : finishInTurns(job, { signal });
}
