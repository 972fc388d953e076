/** Copying checked columns into parcels: a run of each column at once, and a key for each item. */
import { NO_BYTES, viewOf } from "../../base/bytes.js";
import { fillRandom } from "../../base/host/services.js";
import { roomFor } from "../../core/parcel.js";
import type { Core, RecordRun } from "../../core/seam.js";
import type { Offload } from "../../workers/offload.js";
import { type Batch, BatchParcel, type Stretch } from "../batch.js";
import { capturingJob } from "../long.js";
import { isSealed, nonceLengthOf, type Operation, type Runner, toMessage } from "../message.js";
import { type Columns, lengthAt } from "./columns.js";
import { type KeyStore, keyIn, slotOf } from "./key-store.js";
import { addRecords } from "./records.js";
import type { Column } from "./types.js";

/** A multiple of every WebAssembly kernel's width. A parcel of that many leaves no lane idle. */
const FULL_LANES = 128;
/** So that short items stay in the cache, and their nonces within one draw of the host's generator. */
const MAX_RUN = 8 * FULL_LANES;

export interface PackedCall extends Columns {
  readonly runner: Runner;
  readonly operation: Operation;
  readonly keys: KeyStore;
  readonly offload: Offload | undefined;
}

function coreOf({ runner, operation }: PackedCall): Core {
  return isSealed(operation) ? runner.sealedCore : runner.core;
}

function bytesOf(column: Column | undefined, first: number, end: number): Uint8Array {
  if (column === undefined) return NO_BYTES;
  const start = column.offsets[first] as number;
  return viewOf(column.data, start, (column.offsets[end] as number) - start);
}

function noncesOf({ nonces, runner }: PackedCall, first: number, end: number): Uint8Array {
  const { nonceLength } = runner.algorithm;
  return nonces.subarray(first * nonceLength, end * nonceLength);
}

function stretchOf({ resultOffsets }: PackedCall, firstIndex: number, end: number): Stretch {
  const resultsAt = resultOffsets[firstIndex] as number;
  const resultsLength = (resultOffsets[end] as number) - resultsAt;
  return { firstIndex, count: end - firstIndex, resultsAt, resultsLength };
}

/** 0 where each item begins with its nonce. */
function separateNonceLength({ operation, runner }: PackedCall): number {
  return operation.readsNonce ? 0 : nonceLengthOf(runner.algorithm, operation);
}

/** What the items from `first` to `end` take of a parcel. */
export function roomBetween(call: PackedCall, first: number, end: number): number {
  const { input, associatedData } = call;
  const count = end - first;
  const length = lengthAt(input, first, end) + lengthAt(associatedData, first, end);
  const { resultsLength } = stretchOf(call, first, end);
  return roomFor(coreOf(call), length + count * separateNonceLength(call), resultsLength, count);
}

/** The end of the longest run from `first` that fits a parcel, by bisection. */
function endOfRun(call: PackedCall, core: Core, first: number): number {
  let fits = first;
  for (let exceeds = Math.min(call.count, first + MAX_RUN) + 1; exceeds - fits > 1; ) {
    const middle = (fits + exceeds) >>> 1;
    if (roomBetween(call, first, middle) <= core.capacity) fits = middle;
    else exceeds = middle;
  }
  const count = fits - first;
  return fits < call.count && count > 2 * FULL_LANES ? fits - (count % FULL_LANES) : fits;
}

/** Each column's run goes in whole. The records are yet to be written. */
function copyColumns(
  { bytes, shape }: BatchParcel,
  call: PackedCall,
  first: number,
  end: number,
): RecordRun {
  const { input, associatedData, operation, runner, keyIndex, resultOffsets } = call;
  const nonceStep = separateNonceLength(call);
  const nonceAt = shape.recordsLength;
  const inputAt = nonceAt + (end - first) * nonceStep;
  const adAt = inputAt + lengthAt(input, first, end);
  if (operation.writesNonce) fillRandom(bytes.subarray(nonceAt, inputAt));
  else bytes.set(noncesOf(call, first, end), nonceAt);
  bytes.set(bytesOf(input, first, end), inputAt);
  bytes.set(bytesOf(associatedData, first, end), adAt);
  return {
    first,
    count: end - first,
    keyIndex,
    offsets: input.offsets,
    adOffsets: associatedData?.offsets,
    resultOffsets,
    nonceStep,
    ownNonceLength: nonceLengthOf(runner.algorithm, operation) - nonceStep,
    nonceAt,
    inputAt,
    adAt,
    recordsAt: (adAt + lengthAt(associatedData, first, end) + 3) & ~3,
    resultsAt: shape.resultsLength,
  };
}

function captureLong(batch: Batch, call: PackedCall, index: number): void {
  const { runner, operation, keys, input, associatedData, offload } = call;
  const slot = slotOf(keys, call.keyIndex[index] as number);
  const key = slot < 0 ? undefined : keyIn(keys, slot);
  const end = index + 1;
  const message =
    key &&
    toMessage(
      runner,
      key,
      operation,
      noncesOf(call, index, end),
      bytesOf(input, index, end),
      bytesOf(associatedData, index, end),
    );
  const job = message && capturingJob(message, offload);
  batch.longItems.push({ ...stretchOf(call, index, end), job });
}

/** Adds one parcel or one long item, from item `first` on. Returns the first item that it left. */
export function captureNext(batch: Batch, call: PackedCall, first: number): number {
  const core = coreOf(call);
  const end = endOfRun(call, core, first);
  if (end === first) {
    captureLong(batch, call, first);
    return first + 1;
  }
  const room = roomBetween(call, first, end);
  // Runs share a parcel, even across long items, so that memory follows the bytes.
  let parcel = batch.parcels[batch.parcels.length - 1];
  if (parcel === undefined || parcel.room < room) {
    parcel = new BatchParcel(core, call.operation);
    batch.parcels.push(parcel);
  }
  parcel.room -= room;
  const { shape } = parcel;
  const stretch = stretchOf(call, first, end);
  parcel.stretches.push(stretch);
  shape.recordsLength = addRecords(parcel, copyColumns(parcel, call, first, end), call.keys);
  shape.count += stretch.count;
  shape.resultsLength += stretch.resultsLength;
  return end;
}
