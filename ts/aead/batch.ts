/** Checking and capturing the items of a call. */
import { asBytes, NO_BYTES } from "../base/bytes.js";
import { checkProperties, type Unchecked } from "../base/options.js";
import type { Job } from "../base/work.js";
import { type Packet, Parcel, roomFor } from "../core/parcel.js";
import { type Core, WHOLE_BYTES } from "../core/seam.js";
import { describe, invalidArgument, LwcError } from "../errors.js";
import type { Item, Out } from "../types.js";
import type { Offload } from "../workers/offload.js";
import {
  checkBytes,
  checkCount,
  probeMemory,
  SURVEYED_BYTES,
  surveyBytes,
} from "./batch-limits.js";
import { describeNonKey, expandedOf, runnerOf } from "./key.js";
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
  readonly job: Job<Out>;
}

export function atIndex(error: unknown, index: number): unknown {
  if (!(error instanceof LwcError)) return error;
  const options = "cause" in error ? { cause: error.cause } : {};
  return new LwcError(error.code, `Item ${index}: ${error.message}`, options);
}

/** An item that cannot be genuine is in neither `parcels` nor `longItems`. */
export class Batch {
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
    checkCount(count, hasOut);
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

  *leftovers(): Iterable<Uint8Array> {
    for (const { bytes } of this.parcels) yield bytes;
    for (const { job } of this.longItems) yield* job.leftovers?.() ?? [];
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
    const key = expandedOf(givenKey);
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

    const packet: Packet = {
      key,
      nonce,
      data,
      associatedData,
      nonceLength,
      inputLength: operation.readsNonce ? dataLength - nonceLength : dataLength,
      adLength,
      resultLength: resultLengthOf(algorithm, operation, textLength),
    };
    const room = roomFor(packet);
    if (room > WHOLE_BYTES) {
      return this.#captureLong(
        toMessage(runner, key, operation, nonce, data, associatedData),
        index,
      );
    }
    const core = hasNonce ? runner.core : runner.sealedCore;
    let parcel = this.#lastParcel;
    if (parcel?.core !== core || parcel.room < room || index !== this.#nextIndex) {
      parcel = this.#beginStretch(core, room, index);
    }
    parcel.add(packet, room);
    this.#nextIndex++;
    this.#stretch.count++;
    this.#stretch.resultsLength += packet.resultLength;
    return packet.resultLength;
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
    if (parcel === undefined || parcel.room < room) {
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
