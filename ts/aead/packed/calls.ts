/** A table's calls: columns in and columns out, on the engine of batch.ts. */
import { allocate, allocateUnmoved, isShared, viewOf } from "../../base/bytes.js";
import { asOptions, asOut, asSignal, smallOut } from "../../base/options.js";
import { throwIfAborted } from "../../base/scheduler.js";
import { finishNow, runNow, wipe } from "../../base/work.js";
import { ERR_RESERVED_NONCE, failure, OK } from "../../core/seam.js";
import type { Out } from "../../types.js";
import { asOffload, type Offload } from "../../workers/offload.js";
import {
  atIndex,
  type Batch,
  type Results as BatchResults,
  finishBatch,
  jobOf,
  leftoversOf,
  type Stretch,
} from "../batch.js";
import { probeMemory } from "../batch-limits.js";
import { BATCH_OPTIONS } from "../many.js";
import type { Operation, Runner } from "../message.js";
import { captureNext, type PackedCall, roomBetween } from "./capture.js";
import { checkColumns, readGiven } from "./columns.js";
import type { KeyStore } from "./key-store.js";
import type { PackedOptions, PackedSyncOptions, Results } from "./types.js";

/** What a table's calls need of it. */
export interface TableParts {
  readonly runner: Runner;
  /** Throws once the table is destroyed. */
  readonly live: () => KeyStore;
}

/** A call's arguments, as they came. */
export interface Arguments {
  readonly nonces?: unknown;
  readonly packets: unknown;
  readonly options: unknown;
  readonly extra: readonly unknown[];
}

class ResultColumn implements BatchResults<Results> {
  readonly out: Out;
  readonly written: Stretch[] = [];
  readonly whole: Results;

  constructor({ count, resultOffsets }: PackedCall, givenOut: unknown) {
    const length = resultOffsets[count] as number;
    const out = asOut(givenOut, 0);
    if (out !== undefined && out.length < length) {
      const index = resultOffsets.findIndex((offset) => offset > out.length) - 1;
      throw atIndex(smallOut(length, out), index);
    }
    this.out = out ? viewOf(out, 0, length) : allocateUnmoved(length);
    this.whole = { data: this.out, offsets: resultOffsets, ok: allocate(count) };
  }

  takeStretch({ firstIndex, count }: Stretch, _: Out, statuses: Uint8Array): void {
    const { ok } = this.whole;
    ok.fill(1, firstIndex, firstIndex + count);
    for (let i = 0; i < count; i++) {
      const status = statuses[i] as number;
      if (status === OK) continue;
      // The nonces were checked, but another thread may have changed them since.
      if (status === ERR_RESERVED_NONCE) throw atIndex(failure(status), firstIndex + i);
      ok[firstIndex + i] = 0;
    }
  }

  takeLongItem(index: number, result: Out | null): void {
    this.whole.ok[index] = result === null ? 0 : 1;
  }
}

function checkCall(
  { runner, live }: TableParts,
  operation: Operation,
  { nonces, packets }: Arguments,
  offload?: Offload,
): PackedCall {
  const given = readGiven(nonces, packets);
  const keys = live();
  const columns = checkColumns(given, runner.algorithm, operation, keys);
  return { ...columns, runner, operation, keys, offload };
}

/** From item `first` to the end, or else one parcel or long item. Returns the first that it left. */
function capture(
  batch: Batch,
  call: PackedCall,
  results: ResultColumn,
  first: number,
  takesAll: boolean,
): number {
  try {
    const { count } = call;
    if (takesAll) probeMemory(roomBetween(call, 0, count));
    let next = first;
    while (next < count && (takesAll || next === first)) next = captureNext(batch, call, next);
    return next;
  } catch (error) {
    runNow(wipe(leftoversOf(batch, results)));
    throw error;
  }
}

export async function runPacked(
  table: TableParts,
  operation: Operation,
  args: Arguments,
): Promise<Results> {
  const given = asOptions<PackedOptions>(args.options, BATCH_OPTIONS, args.extra);
  const { signal: givenSignal, pool, out } = given;
  const signal = asSignal(givenSignal);
  const offload = asOffload(pool);
  throwIfAborted(signal);
  const call = checkCall(table, operation, args, offload);
  const results = new ResultColumn(call, out);
  const batch: Batch = { parcels: [], longItems: [] };
  capture(batch, call, results, 0, true);
  return finishBatch(batch, results, offload, signal);
}

/** Two shared buffers may be the same memory. */
function mayOverlap(out: Uint8Array, input: Uint8Array | undefined): boolean {
  if (input === undefined) return false;
  if (out.buffer !== input.buffer) return isShared(out) && isShared(input);
  const start = out.byteOffset - input.byteOffset;
  return start < input.length && start + out.length > 0;
}

/** It copies a parcel at a time, unless its results could overwrite input that is yet to be read. */
export function runPackedSync(table: TableParts, operation: Operation, args: Arguments): Results {
  const { out } = asOptions<PackedSyncOptions>(args.options, ["out"], args.extra);
  const call = checkCall(table, operation, args);
  const results = new ResultColumn(call, out);
  const inputs = [call.input.data, call.associatedData?.data, call.nonces];
  const takesAll = inputs.some((input) => mayOverlap(results.out, input));
  for (let next = 0; next < call.count; ) {
    const batch: Batch = { parcels: [], longItems: [] };
    next = capture(batch, call, results, next, takesAll);
    finishNow(jobOf(batch, results));
  }
  return results.whole;
}
