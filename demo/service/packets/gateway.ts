/**
 * Opens packets in batches, on packed columns. All that arrive during one batch make up the next,
 * and share one call of the cipher and one sync of the disk.
 */
import { setImmediate } from "node:timers/promises";
import { type Column, createKeyTable, type KeyTable } from "elephant-lwc/packed";
import { aead, deviceSecret } from "../keys.js";
import {
  type Bundle,
  COUNTER_AT,
  MAX_DEVICES,
  MAX_PACKET_BYTES,
  MIN_PACKET_BYTES,
} from "../packet.js";
import { Refusal } from "../refusal.js";
import { includes } from "./devices.js";
import type { Replays } from "./replays.js";

/** A batch takes no more requests once it has this much. */
const BATCH_PACKETS = 8192;
const BATCH_BYTES = 2 ** 21;

/** The table has no key here, so it refuses the item. */
const NO_KEY = MAX_DEVICES;

/** What became of a packet, as the status of a request with it alone. */
export const VERDICT = {
  accepted: 204,
  malformed: 400,
  forged: 403,
  replayed: 409,
  tooLong: 413,
  misdirected: 421,
} as const;

export type Verdict = (typeof VERDICT)[keyof typeof VERDICT];

export interface Delivery {
  readonly device: number;
  readonly counter: bigint;
  readonly payload: Uint8Array;
}

/**
 * Your application. It gets each genuine packet at most once, after the counter is on disk and
 * before the answer. If it fails it must have taken none, since their senders may try again.
 */
export type Deliver = (packets: readonly Delivery[]) => void | Promise<void>;

interface Waiting extends Bundle {
  readonly resolve: (verdicts: Verdict[]) => void;
  readonly reject: (reason: unknown) => void;
}

function columnOf(bundles: readonly Bundle[]): Column {
  const offsets = new Uint32Array(bundles.reduce((sum, { lengths }) => sum + lengths.length, 1));
  let [count, end] = [0, 0];
  for (const { lengths } of bundles) {
    for (const length of lengths) {
      end += length;
      offsets[++count] = end;
    }
  }
  return { data: Buffer.concat(bundles.map(({ bytes }) => bytes)), offsets };
}

export class Gateway {
  readonly #master: Uint8Array;
  readonly #replays: Replays;
  readonly #deliver: Deliver;
  readonly #table: KeyTable;
  readonly #hasKey = new Uint8Array(MAX_DEVICES);
  /** A connection has at most one entry here, so the limits of the routes bound it. */
  readonly #waiting: Waiting[] = [];
  #draining: Promise<void> | undefined;
  #isClosed = false;

  private constructor(master: Uint8Array, replays: Replays, deliver: Deliver, table: KeyTable) {
    this.#master = master;
    this.#replays = replays;
    this.#deliver = deliver;
    this.#table = table;
  }

  static async create(master: Uint8Array, replays: Replays, deliver: Deliver): Promise<Gateway> {
    const table = await createKeyTable(aead, { capacity: MAX_DEVICES });
    return new Gateway(master, replays, deliver, table);
  }

  /** Resolves to a verdict for each packet. If it rejects, none was accepted. */
  submit({ bytes, lengths }: Bundle): Promise<Verdict[]> {
    return new Promise((resolve, reject) => {
      if (this.#isClosed) throw new Refusal(503, "The service is stopping.");
      this.#waiting.push({ bytes, lengths, resolve, reject });
      this.#draining ??= this.#drain();
    });
  }

  /** Finishes what was submitted, so that no counter is on disk without its delivery. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#draining;
    await this.#replays.close();
  }

  async #drain(): Promise<void> {
    do {
      // Requests that have already arrived get to join.
      await setImmediate();
      const batch = this.#nextBatch();
      try {
        const verdicts = await this.#judge(columnOf(batch));
        let at = 0;
        for (const { lengths, resolve } of batch) {
          resolve(verdicts.slice(at, at + lengths.length));
          at += lengths.length;
        }
      } catch (error) {
        // What cannot be taken back from the file now is written with the next batch.
        await this.#replays.undo().catch(() => {});
        // That includes a second copy in the batch: its 409 would say that the first got through.
        for (const { reject } of batch) reject(error);
      }
    } while (this.#waiting.length > 0);
    this.#draining = undefined;
  }

  #nextBatch(): Waiting[] {
    let [count, packets, size] = [0, 0, 0];
    for (const { bytes, lengths } of this.#waiting) {
      if (packets >= BATCH_PACKETS || size >= BATCH_BYTES) break;
      count++;
      packets += lengths.length;
      size += bytes.length;
    }
    return this.#waiting.splice(0, count);
  }

  async #judge({ data, offsets }: Column): Promise<Verdict[]> {
    const view = new DataView(data.buffer, data.byteOffset, data.length);
    const keyIndex = new Uint32Array(offsets.length - 1).fill(NO_KEY);
    const verdicts: Verdict[] = [];
    for (let i = 0; i < keyIndex.length; i++) {
      const start = offsets[i] as number;
      const flaw = this.#flawOf(view, start, (offsets[i + 1] as number) - start);
      if (flaw === undefined) keyIndex[i] = this.#keyIndexOf(view.getUint32(start));
      verdicts.push(flaw ?? VERDICT.forged);
    }

    // A packet is laid out as `seal` would have: the nonce comes first.
    const opened = await this.#table.open({ data, offsets, keyIndex });

    const accepted: Delivery[] = [];
    for (let i = 0; i < keyIndex.length; i++) {
      if (!opened.ok[i]) continue;
      const device = keyIndex[i] as number;
      const counter = view.getBigUint64((offsets[i] as number) + COUNTER_AT);
      const isNew = this.#replays.admit(device, counter);
      verdicts[i] = isNew ? VERDICT.accepted : VERDICT.replayed;
      if (!isNew) continue;
      const payload = opened.data.subarray(opened.offsets[i], opened.offsets[i + 1]);
      accepted.push({ device, counter, payload });
    }
    if (accepted.length > 0) {
      await this.#replays.save();
      await this.#deliver(accepted);
      this.#replays.keep();
    }
    return verdicts;
  }

  /** What is wrong with a packet that can be seen without a key. */
  #flawOf(view: DataView, start: number, length: number): Verdict | undefined {
    if (length > MAX_PACKET_BYTES) return VERDICT.tooLong;
    if (length < MIN_PACKET_BYTES) return VERDICT.malformed;
    const device = view.getUint32(start);
    if (device >= MAX_DEVICES) return VERDICT.malformed;
    return includes(this.#replays.devices, device) ? undefined : VERDICT.misdirected;
  }

  /** A device's key is derived when it first speaks. */
  #keyIndexOf(device: number): number {
    if (!this.#hasKey[device]) {
      const secret = deviceSecret(this.#master, device);
      this.#table.set(device, secret);
      secret.fill(0);
      this.#hasKey[device] = 1;
    }
    return device;
  }
}
