/** encryptMany, decryptMany, sealMany and openMany. */
import { viewOf } from "../base/bytes.js";
import { asOptions, asOut, asSignal } from "../base/options.js";
import { finishInTurns, throwIfAborted } from "../base/scheduler.js";
import { finishNow, runNow, type Work, wipe } from "../base/work.js";
import type { ManyOptions, Out } from "../types.js";
import { asOffload, type Offload, offloadFor } from "../workers/offload.js";
import { Batch } from "./batch.js";
import type { Algorithm, Operation } from "./message.js";
import { Results } from "./results.js";

const OPTIONS = ["signal", "pool", "out"] as const;

function* runBatch(
  { parcels, longItems }: Batch,
  results: Results,
  pool: Offload | undefined,
): Work<(Out | null)[]> {
  const offload = parcels[1] && offloadFor(pool, parcels[1].core);
  if (offload) {
    yield* offload.runParcels(parcels, (parcel, output) => results.takeParcel(parcel, output));
  } else {
    for (const parcel of parcels) {
      parcel.core.batch(parcel.shape, parcel.bytes, (output) => results.takeParcel(parcel, output));
      parcel.release();
      yield 0;
    }
  }
  for (const item of longItems) yield* results.takeLongItem(item);
  return results.finish();
}

function* leftoversOf(batch: Batch, results: Results): Iterable<Uint8Array> {
  yield* batch.leftovers();
  yield* results.leftovers();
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
  } = asOptions<ManyOptions>(options, OPTIONS, extra);
  const signal = asSignal(givenSignal);
  const offload = asOffload(pool);
  throwIfAborted(signal);
  const batch = new Batch(algorithm, operation, offload);
  let out: Uint8Array | undefined;
  try {
    batch.capture(items, givenOut !== undefined);
    throwIfAborted(signal);
    out = asOut(givenOut, batch.totalResultLength);
  } catch (error) {
    runNow(wipe(batch.leftovers()));
    throw error;
  }
  const results = new Results(batch.resultLengths, out && viewOf(out, 0, batch.totalResultLength));
  const job = {
    work: runBatch(batch, results, offload),
    leftovers: () => leftoversOf(batch, results),
  };
  const isOneSlice = batch.parcels.length <= 1 && batch.longItems.length === 0;
  return isOneSlice ? finishNow(job) : finishInTurns(job, { signal });
}
