/**
 * As many messages as one call of the core takes: their bytes, and for each a record of
 * native/steps/parcel.h that says where those lie. It must end in a record.
 *
 * Records are written as words, which V8 does twice as fast as through a DataView.
 */
import { allocate, NO_BYTES } from "../base/bytes.js";
import type { Out } from "../types.js";
import type { BatchShape, Core, Direction } from "./seam.js";

export const WORDS_BEFORE_KEY = 7;

/** Wiped buffers by length, for the next call: new ones cost a page fault every few dozen packets. */
const spares: Record<number, Out[]> = {};
const MAX_SPARES = 32;

/** Keys are copied four words at a time, so they are kept in a multiple of that. */
export function keyWordsOf({ keyLength }: Core): number {
  return ((keyLength + 15) >> 4) << 2;
}

/** What messages take of a parcel's room: their bytes and records, or their results and statuses. */
export function roomFor(core: Core, length: number, resultsLength: number, count = 1): number {
  const recordsLength = 4 * count * (WORDS_BEFORE_KEY + keyWordsOf(core));
  return Math.max(length + 3 + recordsLength, resultsLength + count);
}

/** `at` counts words, and the rest bytes. Returns the word at which the key goes. */
export function writeRecord(
  words: Int32Array,
  at: number,
  previousEnd: number,
  nonceAt: number,
  inputAt: number,
  inputLength: number,
  adAt: number,
  adLength: number,
  resultAt: number,
): number {
  words[at] = previousEnd;
  words[at + 1] = nonceAt;
  words[at + 2] = inputAt;
  words[at + 3] = inputLength;
  words[at + 4] = adAt;
  words[at + 5] = adLength;
  words[at + 6] = resultAt;
  return at + WORDS_BEFORE_KEY;
}

/** In place of a key: the message must fail, and only its result's room counts. */
export function refuseRecord(words: Int32Array, keyAt: number): void {
  words[keyAt - WORDS_BEFORE_KEY + 1] = -1;
}

/** For a key this is much quicker than `set`, and unrolled it shares the engine's checks. */
export function copyKey(
  to: Int32Array,
  at: number,
  from: Int32Array,
  start: number,
  count: number,
): void {
  for (let i = start; i < start + count; i += 4, at += 4) {
    to[at] = from[i] as number;
    to[at + 1] = from[i + 1] as number;
    to[at + 2] = from[i + 2] as number;
    to[at + 3] = from[i + 3] as number;
  }
}

const IS_BIG_ENDIAN = /* @__PURE__ */ (() => new Uint8Array(Int32Array.of(1).buffer)[0] === 0)();

/** The core is little-endian even on a host that is not. `parcel` ends with its last record. */
export function toCoreOrder(parcel: Out, core: Core): void {
  for (let end = parcel.length; IS_BIG_ENDIAN && end > 0; ) {
    const keyAt = end - 4 * keyWordsOf(core);
    const at = keyAt - 4 * WORDS_BEFORE_KEY;
    end = new Int32Array(parcel.buffer, parcel.byteOffset + at)[0] as number;
    for (let i = at; i < keyAt; i += 4) parcel.subarray(i, i + 4).reverse();
  }
}

export class Parcel {
  readonly core: Core;
  readonly shape: BatchShape;
  /** Secret. Empty while a worker has the buffer, and once released. */
  bytes: Out;
  /** The same bytes, while it is being filled. */
  readonly words: Int32Array;
  readonly keyWords: number;
  /** Enough for records and for results: a worker returns the one in place of the other. */
  room: number;

  constructor(core: Core, { decrypts, writesNonce }: Direction) {
    this.core = core;
    this.shape = { decrypts, writesNonce, count: 0, recordsLength: 0, resultsLength: 0 };
    const { capacity } = core;
    spares[capacity] ??= [];
    this.bytes = spares[capacity].pop() ?? allocate(capacity);
    this.words = new Int32Array(this.bytes.buffer);
    this.keyWords = keyWordsOf(core);
    this.room = capacity;
  }

  /** The rest is zero, and may never have been touched. */
  used(): Uint8Array {
    const { bytes } = this;
    return bytes.length > 0 ? bytes.subarray(0, this.core.capacity - this.room) : bytes;
  }

  release(): void {
    this.used().fill(0);
    const ofLength = spares[this.bytes.length];
    if (ofLength && ofLength.length < MAX_SPARES) ofLength.push(this.bytes);
    this.bytes = NO_BYTES;
  }
}
