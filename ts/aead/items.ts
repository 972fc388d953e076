/** Checking and capturing the items of a call. */
import { asBytes, NO_BYTES, setBytes } from "../base/bytes.js";
import { checkProperties, type Unchecked } from "../base/options.js";
import { copyKey, type Parcel, roomFor, writeRecord } from "../core/parcel.js";
import { type Core, WHOLE_BYTES } from "../core/seam.js";
import { describe, invalidArgument, type LwcError } from "../errors.js";
import type { Item } from "../types.js";
import type { Offload } from "../workers/offload.js";
import { atIndex, type Batch, BatchParcel, type LongItem, type Stretch } from "./batch.js";
import {
  checkBytes,
  checkCount,
  checkHeap,
  probeMemory,
  SURVEYED_BYTES,
  surveyBytes,
} from "./batch-limits.js";
import { describeNonKey, expandedOf, runnerOf, wordsOf } from "./key.js";
import { capturingJob } from "./long.js";
import {
  type Algorithm,
  isSealed,
  type Message,
  nonceFor,
  nonceLengthOf,
  type Operation,
  resultLengthOf,
  textLengthOf,
  toMessage,
} from "./message.js";

const PROPERTIES = ["key", "nonce", "data", "associatedData"] as const;
const PROPERTIES_WITHOUT_NONCE = ["key", "data", "associatedData"] as const;

/** What nearly every item is. `checkProperties` sees objects of all shapes, which makes it slow. */
function isUsual(item: unknown, hasNonce: boolean): boolean {
  if ((item as object | undefined)?.constructor !== Object) return false;
  for (const name in item as object) {
    const isKnown = name === "key" || name === "data" || name === "associatedData";
    if (!isKnown && !(hasNonce && name === "nonce")) return false;
  }
  return true;
}

/** Every length was read once: an array in shared memory can grow at any time. */
function addItem(
  { bytes, words, keyWords, shape }: Parcel,
  key: Int32Array,
  nonce: Uint8Array,
  data: Uint8Array,
  associatedData: Uint8Array,
  nonceLength: number,
  /** 0 where `data` begins with the nonce. */
  dataAfter: number,
  dataLength: number,
  adLength: number,
  resultLength: number,
): void {
  const nonceAt = shape.recordsLength;
  const adAt = nonceAt + dataAfter + dataLength;
  // For a few bytes this is quicker than `set`. Every nonce length is a multiple of four.
  for (let i = 0; i < dataAfter; i += 4) {
    bytes[nonceAt + i] = nonce[i] as number;
    bytes[nonceAt + i + 1] = nonce[i + 1] as number;
    bytes[nonceAt + i + 2] = nonce[i + 2] as number;
    bytes[nonceAt + i + 3] = nonce[i + 3] as number;
  }
  setBytes.call(bytes, data, nonceAt + dataAfter);
  if (adLength > 0) setBytes.call(bytes, associatedData, adAt);
  const recordAt = (adAt + adLength + 3) >> 2;
  const keyAt = writeRecord(
    words,
    recordAt,
    nonceAt,
    nonceAt,
    nonceAt + nonceLength,
    adAt - nonceAt - nonceLength,
    adAt,
    adLength,
    shape.resultsLength,
  );
  copyKey(words, keyAt, key, 0, keyWords);
  shape.count++;
  shape.recordsLength = 4 * (keyAt + keyWords);
  shape.resultsLength += resultLength;
}

/** An item that cannot be genuine is in neither `parcels` nor `longItems`. */
export class Items implements Batch {
  readonly parcels: BatchParcel[] = [];
  readonly longItems: LongItem[] = [];
  /** Of every item. */
  resultLengths: number[] = [];
  totalResultLength = 0;
  readonly #algorithm: Algorithm;
  readonly #operation: Operation;
  readonly #offload: Offload | undefined;
  readonly #hasNonce: boolean;
  readonly #nonceLength: number;
  #items: readonly unknown[] = [];
  /** The last parcel of each back end. */
  readonly #openParcels = new Map<Core, BatchParcel>();
  /** Where the last short item went, and the index that would follow it there. */
  #lastParcel: BatchParcel | undefined;
  #stretch: Stretch = this.#stretchFrom(0);
  #nextIndex = 0;
  #inputBytes = 0;
  #isSurveyed = false;

  constructor(algorithm: Algorithm, operation: Operation, offload: Offload | undefined) {
    this.#algorithm = algorithm;
    this.#operation = operation;
    this.#offload = offload;
    this.#hasNonce = !isSealed(operation);
    this.#nonceLength = nonceLengthOf(algorithm, operation);
  }

  capture(items: unknown, hasOut: boolean): void {
    if (!Array.isArray(items))
      throw invalidArgument(`items must be an array, not ${describe(items)}.`);
    const count = items.length;
    checkCount(count);
    checkHeap(count, hasOut);
    const lengths = new Array<number>(count);
    this.#items = items;
    this.resultLengths = lengths;
    let index = 0;
    try {
      for (; index < count; index++) {
        const length = this.#capture(items[index], index, count - index);
        lengths[index] = length;
        this.totalResultLength += length;
      }
    } catch (error) {
      throw atIndex(error, index);
    } finally {
      this.#items = [];
    }
  }

  #wrongKey(key: unknown): LwcError {
    const { name, title } = this.#algorithm;
    const other = runnerOf(key)?.algorithm;
    const arrived = other ? `a key of ${other.title}` : describeNonKey(key);
    const origin = other?.name === name ? " from another entry" : "";
    return invalidArgument(`key must come from ${title}'s importKey, not be ${arrived}${origin}.`);
  }

  /** The rest is surveyed once, before the first item whose like would make the batch large. */
  #survey(length: number, index: number): void {
    this.#isSurveyed = true;
    const rest = surveyBytes(this.#items, index + 1, this.resultLengths.length);
    checkBytes(this.#inputBytes + rest);
    probeMemory(length + rest);
  }

  /** Returns the length of the item's result. What is rare is left to calls, so that V8 inlines the rest. */
  #capture(item: unknown, index: number, itemsLeft: number): number {
    const algorithm = this.#algorithm;
    const operation = this.#operation;
    const nonceLength = this.#nonceLength;
    const hasNonce = this.#hasNonce;
    if (!isUsual(item, hasNonce))
      checkProperties(item, hasNonce ? PROPERTIES : PROPERTIES_WITHOUT_NONCE, "it");
    // All are read first: a getter could destroy the key or detach an input.
    const {
      key: givenKey,
      nonce: givenNonce,
      data: givenData,
      associatedData: givenAd,
    } = item as Unchecked<Item>;

    const runner = runnerOf(givenKey);
    if (runner?.algorithm !== algorithm) throw this.#wrongKey(givenKey);
    const key = wordsOf(givenKey);
    const data = asBytes(givenData, "data");
    const associatedData = givenAd === undefined ? NO_BYTES : asBytes(givenAd, "associatedData");
    const dataLength = data.length;
    const adLength = associatedData.length;
    const length = dataLength + adLength;
    this.#inputBytes += length;
    checkBytes(this.#inputBytes);
    if (length * itemsLeft >= SURVEYED_BYTES && !this.#isSurveyed) this.#survey(length, index);

    const isReceived = hasNonce && operation.decrypts;
    const nonce = isReceived
      ? asBytes(givenNonce, "nonce")
      : nonceFor(algorithm, operation, givenNonce);
    const textLength = textLengthOf(algorithm, operation, dataLength);
    if (textLength < 0 || (isReceived && nonce.length !== nonceLength)) return 0;

    const core = hasNonce ? runner.core : runner.sealedCore;
    const resultLength = resultLengthOf(algorithm, operation, textLength);
    const dataAfter = operation.readsNonce ? 0 : nonceLength;
    const room = roomFor(core, dataAfter + length, resultLength);
    if (room > WHOLE_BYTES) {
      return this.#captureLong(
        toMessage(runner, expandedOf(givenKey), operation, nonce, data, associatedData),
        index,
      );
    }
    let parcel = this.#lastParcel;
    if (parcel?.core !== core || parcel.room < room || index !== this.#nextIndex) {
      parcel = this.#beginStretch(core, room, index);
    }
    parcel.room -= room;
    addItem(
      parcel,
      key,
      nonce,
      data,
      associatedData,
      nonceLength,
      dataAfter,
      dataLength,
      adLength,
      resultLength,
    );
    this.#nextIndex++;
    this.#stretch.count++;
    this.#stretch.resultsLength += resultLength;
    return resultLength;
  }

  #captureLong(message: Message, index: number): number {
    const { resultLength: resultsLength } = message;
    const job = capturingJob(message, this.#offload);
    this.longItems.push({ ...this.#stretchFrom(index), count: 1, resultsLength, job });
    return resultsLength;
  }

  #stretchFrom(firstIndex: number): Stretch {
    return { firstIndex, count: 0, resultsAt: this.totalResultLength, resultsLength: 0 };
  }

  #beginStretch(core: Core, room: number, index: number): BatchParcel {
    let parcel = this.#openParcels.get(core);
    if (!parcel || parcel.room < room) {
      parcel = new BatchParcel(core, this.#operation);
      this.#openParcels.set(core, parcel);
      this.parcels.push(parcel);
    }
    this.#lastParcel = parcel;
    this.#nextIndex = index;
    this.#stretch = this.#stretchFrom(index);
    parcel.stretches.push(this.#stretch);
    return parcel;
  }
}
