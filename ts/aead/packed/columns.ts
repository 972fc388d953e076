/** Checking a call's columns, all before any work. */
import { allocate, asBytes, checkAttached, copyOf, NO_BYTES, viewOf } from "../../base/bytes.js";
import { checkProperties, checkSize, MAX_BYTES, type Unchecked } from "../../base/options.js";
import { ERR_RESERVED_NONCE, failure } from "../../core/seam.js";
import { classOf, describe, invalidArgument, LwcError } from "../../errors.js";
import { atIndex } from "../batch.js";
import { checkCount } from "../batch-limits.js";
import {
  type Algorithm,
  isSealed,
  type Operation,
  resultLengthOf,
  textLengthOf,
} from "../message.js";
import { type KeyStore, slotOf } from "./key-store.js";
import type { Column, Packets } from "./types.js";

const COLUMN = ["data", "offsets"] as const;
const PACKETS = [...COLUMN, "keyIndex", "associatedData", "ok"] as const;

const MAX_OFFSET = 2 ** 32 - 1;
const RESERVED = /* @__PURE__ */ Uint8Array.from("lwc-strm", (letter) => letter.charCodeAt(0));

/** A key index for an item that is refused without any work. No table is that large. */
const REFUSED = 2 ** 29;

/** The caller's values, with every getter run. */
export interface Given extends Unchecked<Packets> {
  readonly associatedData: Unchecked<Column> | undefined;
  readonly nonces: unknown;
}

/** The bytes are still the caller's. The numbers are copies, which no other thread can change. */
export interface Columns {
  readonly count: number;
  readonly input: Column;
  readonly associatedData: Column | undefined;
  /** Empty for `seal` and `open`. */
  readonly nonces: Uint8Array;
  /** An item whose index has no key is refused. */
  readonly keyIndex: Uint32Array;
  readonly resultOffsets: Uint32Array<ArrayBuffer>;
}

/** A getter could destroy the table or detach an input, so all are read before any is checked. */
export function readGiven(nonces: unknown, packets: unknown): Given {
  checkProperties(packets, PACKETS, "packets");
  const { data, offsets, keyIndex, ok, associatedData: column } = packets as Unchecked<Packets>;
  let associatedData: Given["associatedData"];
  if (column !== undefined) {
    checkProperties(column, COLUMN, "associatedData");
    associatedData = { data: (column as Column).data, offsets: (column as Column).offsets };
  }
  return { data, offsets, keyIndex, ok, associatedData, nonces };
}

function allocateNumbers(count: number): Uint32Array<ArrayBuffer> {
  return new Uint32Array(allocate(4 * count).buffer);
}

function asNumbers(value: unknown, name: string): Uint32Array {
  const kind = ArrayBuffer.isView(value) && classOf(value);
  if (kind !== "Uint32Array") {
    const hint = kind === "Int32Array" ? " View its buffer as one." : "";
    throw invalidArgument(`${name} must be a Uint32Array, not ${describe(value)}.${hint}`);
  }
  const numbers = value as Uint32Array;
  if (numbers.length === 0) checkAttached(numbers, name);
  return numbers;
}

function copyOfNumbers(numbers: Uint32Array, count: number): Uint32Array {
  const copy = allocateNumbers(count);
  copy.set(numbers.subarray(0, count));
  return copy;
}

function checkItemCount(name: string, actual: number, count: number, hint = ""): void {
  if (actual === count) return;
  const message = `keyIndex has ${count} items, but ${name} has ${actual}${hint}.`;
  throw atIndex(invalidArgument(message), Math.max(Math.min(actual, count), 0));
}

/** The first that falls or passes `end`, or else their number. */
function firstOutOfOrder(offsets: Uint32Array, end: number): number {
  const last = Math.min(end, MAX_OFFSET) >>> 0;
  let i = 0;
  for (let previous = 0; i < offsets.length; i++) {
    const offset = offsets[i] as number;
    if (offset < previous || offset > last) break;
    previous = offset;
  }
  return i;
}

function asColumn(given: Unchecked<Column>, count: number, prefix: string): Column {
  const data = asBytes(given.data, `${prefix}data`);
  const name = `${prefix}offsets`;
  const numbers = asNumbers(given.offsets, name);
  if (numbers.length === 0)
    throw invalidArgument(`${name} is empty; a column of no items has [0].`);
  checkItemCount(
    name,
    numbers.length - 1,
    count,
    ": it takes one number more than there are items",
  );
  const offsets = copyOfNumbers(numbers, count + 1);
  const { length } = data;
  const i = firstOutOfOrder(offsets, length);
  if (i <= count) {
    const [previous = 0, offset = 0] = [offsets[i - 1], offsets[i]];
    const fault =
      offset < previous
        ? `fall from ${previous} to ${offset}`
        : `reach ${offset}, but ${prefix}data has ${length} bytes`;
    throw atIndex(invalidArgument(`${name} ${fault}.`), Math.max(i - 1, 0));
  }
  return { data: viewOf(data, 0, length), offsets };
}

function asNonces(given: unknown, count: number, { title, nonceLength }: Algorithm): Uint8Array {
  const nonces = asBytes(given, "nonces");
  const { length } = nonces;
  if (length === count * nonceLength) return viewOf(nonces, 0, length);
  const message = `${title}'s nonces have ${nonceLength} bytes, so ${count} items take ${count * nonceLength}; nonces has ${length}.`;
  throw atIndex(invalidArgument(message), Math.min(Math.floor(length / nonceLength), count));
}

/** Of one item, or of those up to `end`. */
export function lengthAt(column: Column | undefined, index: number, end = index + 1): number {
  return column ? (column.offsets[end] as number) - (column.offsets[index] as number) : 0;
}

function isReserved(nonces: Uint8Array, at: number): boolean {
  return nonces[at] === RESERVED[0] && RESERVED.every((byte, i) => nonces[at + i] === byte);
}

/** `| 0` keeps V8 to integers. Lengths that agree modulo 2^32 are equal. */
function endOfEqualLengths(offsets: Uint32Array, first: number): number {
  let at = (offsets[first + 1] as number) | 0;
  const length = (at - (offsets[first] as number)) | 0;
  let end = first + 1;
  for (; end + 1 < offsets.length; end++) {
    at = (at + length) | 0;
    if (((offsets[end + 1] as number) | 0) !== at) break;
  }
  return end;
}

/** An item that no ciphertext is as long as gets no room, and is marked in `keyIndex`. */
function resultOffsetsOf(
  { offsets }: Column,
  keyIndex: Uint32Array,
  algorithm: Algorithm,
  operation: Operation,
): Uint32Array<ArrayBuffer> {
  const count = keyIndex.length;
  const resultOffsets = allocateNumbers(count + 1);
  for (let first = 0, total = 0; first < count; ) {
    const end = endOfEqualLengths(offsets, first);
    const length = (offsets[first + 1] as number) - (offsets[first] as number);
    const textLength = textLengthOf(algorithm, operation, length);
    const resultLength = textLength < 0 ? 0 : resultLengthOf(algorithm, operation, textLength);
    if (textLength < 0) keyIndex.fill(REFUSED, first, end);
    if (total + (end - first) * resultLength > MAX_OFFSET) {
      const error = new LwcError(
        "TOO_LARGE",
        "A column of results holds less than 4 GiB. Split it.",
      );
      throw atIndex(error, first + Math.floor((MAX_OFFSET - total) / resultLength));
    }
    for (let sum = total | 0, index = first; index < end; index++) {
      sum = (sum + (resultLength | 0)) | 0;
      resultOffsets[index + 1] = sum;
    }
    total += (end - first) * resultLength;
    first = end;
  }
  return resultOffsets;
}

/** Calls `check` for each item, and names the item in its error. */
function checkEach(count: number, check: (index: number) => void): void {
  let index = 0;
  try {
    for (; index < count; index++) check(index);
  } catch (error) {
    throw atIndex(error, index);
  }
}

/** What a sender does not control is a programming error, and fails the call. */
function checkOutgoing(
  { count, keyIndex, nonces }: Columns,
  ok: Uint8Array | undefined,
  algorithm: Algorithm,
  keys: KeyStore,
): void {
  const mayBeReserved =
    nonces.length > 0 && (algorithm.streamId !== 0 || algorithm.sharesKeysWithStreams);
  checkEach(count, (index) => {
    if (ok?.[index] === 0) return;
    const key = keyIndex[index] as number;
    if (slotOf(keys, key) < 0) throw invalidArgument(`The table has no key at index ${key}.`);
    if (mayBeReserved && isReserved(nonces, index * algorithm.nonceLength)) {
      throw failure(ERR_RESERVED_NONCE);
    }
  });
}

export function checkColumns(
  given: Given,
  algorithm: Algorithm,
  operation: Operation,
  keys: KeyStore,
): Columns {
  const indices = asNumbers(given.keyIndex, "keyIndex");
  const count = indices.length;
  checkCount(count);
  const input = asColumn(given, count, "");
  const associatedData =
    given.associatedData && asColumn(given.associatedData, count, "associatedData.");
  const nonces = isSealed(operation) ? NO_BYTES : asNonces(given.nonces, count, algorithm);
  const ok = given.ok === undefined ? undefined : copyOf(asBytes(given.ok, "ok"));
  checkItemCount("ok", ok?.length ?? count, count);
  if (lengthAt(input, 0, count) > MAX_BYTES || lengthAt(associatedData, 0, count) > MAX_BYTES) {
    checkEach(count, (index) => {
      checkSize(textLengthOf(algorithm, operation, lengthAt(input, index)), "message");
      checkSize(lengthAt(associatedData, index), "associated data");
    });
  }

  const keyIndex = copyOfNumbers(indices, count);
  const resultOffsets = resultOffsetsOf(input, keyIndex, algorithm, operation);
  const columns = { count, input, associatedData, nonces, keyIndex, resultOffsets };
  if (!operation.decrypts) checkOutgoing(columns, ok, algorithm, keys);
  for (let index = 0; ok !== undefined && index < count; index++) {
    if (ok[index] === 0) keyIndex[index] = REFUSED;
  }
  return columns;
}
