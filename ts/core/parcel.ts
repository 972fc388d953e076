/** As many messages as one call of the core takes, copied into the records of wasm/src/many.c. */
import { allocate, NO_BYTES, setBytes } from "../base/bytes.js";
import type { Out } from "../types.js";
import type { BatchShape, Core, Direction } from "./seam.js";

const LENGTHS_BYTES = 8;

/** Wiped buffers by length, for the next call: new ones cost a page fault every few dozen packets. */
const spares: Record<number, Out[]> = {};
const MAX_SPARES = 16;

/** One message. Each length was read once: an array in shared memory can grow at any time. */
export interface Packet {
  readonly key: Uint8Array;
  /** Empty where `data` begins with it. */
  readonly nonce: Uint8Array;
  readonly data: Uint8Array;
  readonly associatedData: Uint8Array;
  readonly nonceLength: number;
  /** Without the nonce. */
  readonly inputLength: number;
  readonly adLength: number;
  readonly resultLength: number;
}

function recordLength({ key, nonceLength, inputLength, adLength }: Packet): number {
  return LENGTHS_BYTES + key.length + nonceLength + inputLength + adLength;
}

/** What it takes of a parcel's room: its record, or its result and status. */
export function roomFor(packet: Packet): number {
  return Math.max(recordLength(packet), packet.resultLength + 1);
}

/** For a few bytes this is quicker than `set`. Every nonce length is a multiple of four. */
function copyWords(view: DataView, at: number, bytes: Uint8Array): void {
  for (let i = 0; i < bytes.length; i += 4) {
    const low = (bytes[i] as number) | ((bytes[i + 1] as number) << 8);
    const high = (bytes[i + 2] as number) | ((bytes[i + 3] as number) << 8);
    view.setInt32(at + i, low | (high << 16), true);
  }
}

export class Parcel {
  readonly core: Core;
  readonly shape: BatchShape;
  /** Secret. Empty while a worker has the buffer, and once released. */
  bytes: Out;
  /** Enough for records and for results: a worker returns the one in place of the other. */
  room: number;
  readonly #view: DataView;

  constructor(core: Core, { decrypts, writesNonce }: Direction) {
    this.core = core;
    this.shape = { decrypts, writesNonce, count: 0, recordsLength: 0, resultsLength: 0 };
    const { capacity } = core;
    spares[capacity] ??= [];
    this.bytes = spares[capacity].pop() ?? allocate(capacity);
    this.room = capacity;
    this.#view = new DataView(this.bytes.buffer);
  }

  /** `room` is `roomFor(packet)`. */
  add(packet: Packet, room: number): void {
    const { bytes, shape } = this;
    const { key, nonce, inputLength, adLength } = packet;
    const at = shape.recordsLength;
    const nonceAt = at + LENGTHS_BYTES + key.length;
    this.room -= room;
    shape.count++;
    shape.recordsLength += recordLength(packet);
    shape.resultsLength += packet.resultLength;
    this.#view.setUint32(at, inputLength, true);
    this.#view.setUint32(at + 4, adLength, true);
    setBytes.call(bytes, key, at + LENGTHS_BYTES);
    copyWords(this.#view, nonceAt, nonce);
    setBytes.call(bytes, packet.data, nonceAt + nonce.length);
    if (adLength > 0) setBytes.call(bytes, packet.associatedData, shape.recordsLength - adLength);
  }

  release(): void {
    this.bytes.fill(0, 0, this.core.capacity - this.room);
    const ofLength = spares[this.bytes.length];
    if (ofLength !== undefined && ofLength.length < MAX_SPARES) ofLength.push(this.bytes);
    this.bytes = NO_BYTES;
  }
}
