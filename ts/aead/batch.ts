/** Checking and capturing the items of a call. */
import { asBytes, NO_BYTES } from "../base/bytes.js";
import { checkProperties, type Unchecked } from "../base/options.js";
import type { Job } from "../base/work.js";
import { type Algorithm, type Cipher, cipherFor } from "../core/loading.js";
import { type Entry, Parcel, recordLength } from "../core/parcel.js";
import { describe, invalidArgument, LwcError } from "../errors.js";
import type { Item, Out } from "../types.js";
import type { Offload } from "../workers/offload.js";
import { type Key, keyAccess } from "./key.js";
import { capturingJob } from "./long.js";
import {
  nonceFor,
  type Operation,
  resultLengthOf,
  textLengthOf,
  toMessage,
  WHOLE_BYTES,
} from "./message.js";

/** In place of a result's length, for an item that cannot be genuine. */
export const MISSHAPEN = -1;

const PROPERTIES = ["key", "nonce", "data", "associatedData"] as const;
const PROPERTIES_WITHOUT_NONCE = ["key", "data", "associatedData"] as const;

export function atIndex(error: unknown, index: number): unknown {
  return error instanceof LwcError
    ? new LwcError(error.code, `Item ${index}: ${error.message}`)
    : error;
}

export class Batch {
  /** In the items' order: runs of parcels, and a job for each item too long for one. */
  readonly parts: (Parcel[] | Job<Out>)[] = [];
  resultLengths: readonly number[] = [];
  totalResultLength = 0;
  /** That of the first key. An expanded key suits every back end. */
  cipher: Cipher | undefined;
  readonly #algorithm: Algorithm;
  readonly #operation: Operation;
  readonly #offload: Offload | undefined;
  #parcel: Parcel | undefined;

  constructor(algorithm: Algorithm, operation: Operation, offload: Offload | undefined) {
    this.#algorithm = algorithm;
    this.#operation = operation;
    this.#offload = offload;
  }

  capture(items: unknown): void {
    if (!Array.isArray(items))
      throw invalidArgument(`items must be an array, not ${describe(items)}.`);
    const count = items.length;
    const lengths = new Array<number>(count);
    let index = 0;
    try {
      for (; index < count; index++) {
        const length = this.#capture(items[index]);
        lengths[index] = length;
        if (length !== MISSHAPEN) this.totalResultLength += length;
      }
    } catch (error) {
      throw atIndex(error, index);
    }
    this.resultLengths = lengths;
  }

  *leftovers(): Iterable<Uint8Array> {
    for (const part of this.parts) {
      yield* Array.isArray(part) ? part.map(({ bytes }) => bytes) : part.leftovers();
    }
  }

  #cipherFor(key: unknown): Cipher {
    const cipher = keyAccess.cipherOf(key);
    if (cipher?.algorithm !== this.#algorithm) {
      const arrived = cipher === undefined ? describe(key) : `a key of ${cipher.algorithm.title}`;
      const origin = cipher?.algorithm.name === this.#algorithm.name ? " from another entry" : "";
      throw invalidArgument(
        `key must come from ${this.#algorithm.title}'s importKey, not be ${arrived}${origin}.`,
      );
    }
    this.cipher ??= cipherFor(cipher, this.#operation);
    return this.cipher;
  }

  /** Returns the length of the item's result. */
  #capture(item: unknown): number {
    const operation = this.#operation;
    const hasNonce = !operation.readsNonce && !operation.writesNonce;
    checkProperties(item, hasNonce ? PROPERTIES : PROPERTIES_WITHOUT_NONCE, "it");
    // All are read first: a getter could destroy the key or detach an input.
    const {
      key: givenKey,
      nonce: givenNonce,
      data: givenData,
      associatedData: givenAd,
    } = item as Unchecked<Item>;

    const cipher = this.#cipherFor(givenKey);
    const { algorithm } = cipher;
    const key = keyAccess.expandedOf(givenKey as Key);
    const data = asBytes(givenData, "data");
    const associatedData = givenAd === undefined ? NO_BYTES : asBytes(givenAd, "associatedData");
    if (
      hasNonce &&
      operation.decrypts &&
      asBytes(givenNonce, "nonce").length !== algorithm.nonceLength
    )
      return MISSHAPEN;
    const textLength = textLengthOf(algorithm, operation, data.length);
    if (textLength < 0) return MISSHAPEN;

    const nonce = nonceFor(algorithm, operation, givenNonce);
    const resultLength = resultLengthOf(algorithm, operation, textLength);
    const entry: Entry = {
      key,
      nonce,
      data,
      associatedData,
      nonceLength: algorithm.nonceLength,
      inputLength: operation.decrypts ? algorithm.ciphertextLength(textLength) : textLength,
      adLength: associatedData.length,
      resultLength,
    };
    const length = Math.max(recordLength(entry), resultLength + 1);
    if (length > WHOLE_BYTES) {
      const message = toMessage(cipher, key, operation, nonce, data, associatedData);
      this.parts.push(capturingJob(message, this.#offload));
      this.#parcel = undefined;
    } else {
      this.#parcelWithRoom(cipher, length).add(entry);
    }
    return resultLength;
  }

  #parcelWithRoom(cipher: Cipher, length: number): Parcel {
    if (this.#parcel !== undefined && this.#parcel.room >= length) return this.#parcel;
    this.#parcel = new Parcel(cipher, this.#operation);
    const last = this.parts.at(-1);
    if (Array.isArray(last)) last.push(this.#parcel);
    else this.parts.push([this.#parcel]);
    return this.#parcel;
  }
}
