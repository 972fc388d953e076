/** Checking and capturing the items of a call. */
import { ciphertextLengthOf } from "../algorithms/record.js";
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
import { describeNonKey, insidesOf } from "./key.js";
import { capturingJob } from "./long.js";
import {
  type Algorithm,
  coreFor,
  isSealed,
  type KeyInsides,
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
  #items: readonly unknown[] = [];
  /** The last parcel of each back end. */
  readonly #openParcels: BatchParcel[] = [];
  #inputBytes = 0;
  #isSurveyed = false;

  constructor(algorithm: Algorithm, operation: Operation, offload: Offload | undefined) {
    this.#algorithm = algorithm;
    this.#operation = operation;
    this.#offload = offload;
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
        const length = this.#capture(items[index], index);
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

  #insidesOf(key: unknown): KeyInsides {
    const insides = insidesOf(key);
    if (insides?.algorithm === this.#algorithm) return insides;
    const { name, title } = this.#algorithm;
    const arrived = insides ? `a key of ${insides.algorithm.title}` : describeNonKey(key);
    const origin = insides?.algorithm.name === name ? " from another entry" : "";
    throw invalidArgument(`key must come from ${title}'s importKey, not be ${arrived}${origin}.`);
  }

  /** The rest is surveyed once, before the first item whose like would make the batch large. */
  #admit(length: number, index: number): void {
    const count = this.resultLengths.length;
    this.#inputBytes += length;
    checkBytes(this.#inputBytes);
    if (this.#isSurveyed || length * (count - index) < SURVEYED_BYTES) return;
    this.#isSurveyed = true;
    const rest = surveyBytes(this.#items, index + 1, count);
    checkBytes(this.#inputBytes + rest);
    probeMemory(length + rest);
  }

  /** Returns the length of the item's result. */
  #capture(item: unknown, index: number): number {
    const algorithm = this.#algorithm;
    const operation = this.#operation;
    const hasNonce = !isSealed(operation);
    checkProperties(item, hasNonce ? PROPERTIES : PROPERTIES_WITHOUT_NONCE, "it");
    // All are read first: a getter could destroy the key or detach an input.
    const {
      key: givenKey,
      nonce: givenNonce,
      data: givenData,
      associatedData: givenAd,
    } = item as Unchecked<Item>;

    const insides = this.#insidesOf(givenKey);
    const key = insides.live();
    const data = asBytes(givenData, "data");
    const associatedData = givenAd === undefined ? NO_BYTES : asBytes(givenAd, "associatedData");
    const nonceLength = nonceLengthOf(algorithm, operation);
    const adLength = associatedData.length;
    const textLength = textLengthOf(algorithm, operation, data.length);
    this.#admit(data.length + adLength, index);
    if (hasNonce && operation.decrypts && asBytes(givenNonce, "nonce").length !== nonceLength)
      return 0;
    if (textLength < 0) return 0;

    const nonce = nonceFor(algorithm, operation, givenNonce);
    const resultLength = resultLengthOf(algorithm, operation, textLength);
    const packet: Packet = {
      key,
      nonce,
      data,
      associatedData,
      nonceLength,
      inputLength: operation.decrypts ? ciphertextLengthOf(algorithm, textLength) : textLength,
      adLength,
      resultLength,
    };
    const room = roomFor(packet);
    if (room > WHOLE_BYTES) {
      const message = toMessage(insides, operation, nonce, data, associatedData);
      const job = capturingJob(message, this.#offload);
      this.longItems.push({ ...this.#stretchFrom(index, resultLength), job });
      return resultLength;
    }
    const parcel = this.#parcelWithRoom(coreFor(insides, operation), room);
    parcel.add(packet);
    const { stretches } = parcel;
    const last = stretches.length > 0 ? stretches[stretches.length - 1] : undefined;
    if (last !== undefined && last.firstIndex + last.count === index) {
      last.count++;
      last.resultsLength += resultLength;
    } else {
      stretches.push(this.#stretchFrom(index, resultLength));
    }
    return resultLength;
  }

  #stretchFrom(firstIndex: number, resultsLength: number): Stretch {
    return { firstIndex, count: 1, resultsAt: this.totalResultLength, resultsLength };
  }

  #parcelWithRoom(core: Core, room: number): BatchParcel {
    const open = this.#openParcels;
    let at = 0;
    for (; at < open.length; at++) {
      const parcel = open[at] as BatchParcel;
      if (parcel.core !== core) continue;
      if (parcel.room >= room) return parcel;
      break;
    }
    const parcel = new BatchParcel(core, this.#operation);
    open[at] = parcel;
    this.parcels.push(parcel);
    return parcel;
  }
}
