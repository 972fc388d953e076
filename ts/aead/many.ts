/** encryptMany, decryptMany, sealMany and openMany. */
import { viewOf } from "../base/bytes.js";
import { asOptions, asOut, asSignal } from "../base/options.js";
import { runNow, type Work } from "../base/scheduler.js";
import { finishInTurns, finishNow, wipe } from "../base/work.js";
import type { Algorithm, Cipher } from "../core/loading.js";
import type { Parcel } from "../core/parcel.js";
import type { ManyOptions, Out } from "../types.js";
import { asOffload, type Offload } from "../workers/offload.js";
import { Batch } from "./batch.js";
import type { Operation } from "./message.js";
import { Results } from "./results.js";

const OPTIONS = ["signal", "pool", "out"] as const;

function* runParcels(cipher: Cipher, parcels: readonly Parcel[], results: Results): Work<void> {
  for (const parcel of parcels) {
    const { shape, bytes } = parcel;
    cipher.engine.runParcel(shape, bytes, (output) => results.takeParcel(shape, output));
    parcel.release();
    yield 0;
  }
}

function* runBatch(
  batch: Batch,
  results: Results,
  offload: Offload | undefined,
): Work<(Out | null)[]> {
  // A batch without a key has no parts either.
  const cipher = batch.cipher as Cipher;
  for (const part of batch.parts) {
    if (!Array.isArray(part)) yield* results.takeJob(part);
    else if (offload === undefined || part.length === 1) yield* runParcels(cipher, part, results);
    else
      yield* offload.runParcels(cipher, part, ({ shape }, output) =>
        results.takeParcel(shape, output),
      );
  }
  return results.list;
}

function* leftoversOf(batch: Batch, results: Results): Iterable<Uint8Array> {
  yield* batch.leftovers();
  yield* results.leftovers();
}

function isOneSlice({ parts }: Batch): boolean {
  return parts.length <= 1 && parts.every((part) => Array.isArray(part) && part.length === 1);
}

export async function runMany(
  algorithm: Algorithm,
  operation: Operation,
  items: unknown,
  options: unknown,
): Promise<(Out | null)[]> {
  const { signal: givenSignal, pool, out: givenOut } = asOptions<ManyOptions>(options, OPTIONS);
  const signal = asSignal(givenSignal);
  const offload = asOffload(pool, algorithm);
  const batch = new Batch(algorithm, operation, offload);
  let out: Uint8Array | undefined;
  try {
    if (!signal?.aborted) batch.capture(items);
    if (signal?.aborted) throw signal.reason;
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
  return isOneSlice(batch) ? finishNow(job) : finishInTurns(job, { signal });
}
