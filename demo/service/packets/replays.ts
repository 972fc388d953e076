/**
 * Which counters each device has used. Packets may overtake each other, so a device's slot holds
 * its highest counter and a bit for each of the 64 up to that. The slots live in a file, or a
 * restart would let every old packet in again.
 *
 * A batch is `admit` for each packet, `save`, and then `keep` or, after any failure, `undo`.
 */
import { writeSync } from "node:fs";
import type { FileHandle } from "node:fs/promises";
import type { Devices } from "./devices.js";
import { fingerprintIn, SECTOR_BYTES, slotAt, stamp } from "./format.js";

const WINDOW = 64n;
/** The kernel writes whole pages anyway, and larger pieces take fewer calls. */
const PAGE_BYTES = 4096;

export class Replays {
  readonly devices: Devices;
  readonly #file: FileHandle;
  readonly #fingerprint: Buffer;
  readonly #image: Buffer;
  readonly #slots: DataView;
  /** The image before this batch. */
  readonly #kept: Buffer;
  /** The sectors that this batch changed. */
  readonly #changed = new Set<number>();
  /** The pages that the disk may not have. A failed sync forgets them, so they are written again. */
  readonly #unsaved = new Set<number>();

  /** `image` is what `file` holds. */
  constructor(file: FileHandle, image: Buffer, devices: Devices, fingerprint: Buffer) {
    this.devices = devices;
    this.#file = file;
    this.#fingerprint = fingerprint;
    this.#image = image;
    this.#slots = new DataView(image.buffer, image.byteOffset, image.length);
    this.#kept = Buffer.from(image);
  }

  /** False for a counter that was used or is too old. Only genuine packets may come here. */
  admit(device: number, counter: bigint): boolean {
    const at = slotAt(device);
    const age = this.#slots.getBigUint64(at) - counter;
    let seen = this.#slots.getBigUint64(at + 8);
    if (age < 0n) {
      seen = -age < WINDOW ? BigInt.asUintN(64, seen << -age) | 1n : 1n;
      this.#slots.setBigUint64(at, counter);
    } else if (age < WINDOW && ((seen >> age) & 1n) === 0n) {
      seen |= 1n << age;
    } else {
      return false;
    }
    this.#slots.setBigUint64(at + 8, seen);
    this.#changed.add(Math.floor(at / SECTOR_BYTES));
    return true;
  }

  /** Resolves when all that was admitted is on disk. */
  async save(): Promise<void> {
    // Only a genuine packet proves the key, so a start with a mistyped one binds nothing.
    const recorded = fingerprintIn(this.#image);
    if (!recorded.equals(this.#fingerprint)) {
      recorded.set(this.#fingerprint);
      this.#changed.add(0);
    }
    for (const sector of this.#changed) stamp(this.#image, sector);
    this.#markUnsaved();
    await this.#flush();
  }

  keep(): void {
    this.#copyChanged(this.#image, this.#kept);
  }

  /** Takes the batch back from the file too, which may have any part of it. */
  async undo(): Promise<void> {
    this.#markUnsaved();
    this.#copyChanged(this.#kept, this.#image);
    await this.#flush();
  }

  /** A last try for an undo that failed. */
  async close(): Promise<void> {
    await this.#flush().finally(() => this.#file.close());
  }

  /** Writes what the disk may not have. Every page is tried, so that an undo goes as far as it can. */
  async #flush(): Promise<void> {
    if (this.#unsaved.size === 0) return;
    let failure: unknown;
    for (const page of this.#unsaved) {
      try {
        const end = Math.min((page + 1) * PAGE_BYTES, this.#image.length);
        for (let at = page * PAGE_BYTES; at < end; )
          at += writeSync(this.#file.fd, this.#image, at, end - at, at);
      } catch (error) {
        failure ??= error;
      }
    }
    if (failure !== undefined) throw failure;
    await this.#file.datasync();
    this.#unsaved.clear();
  }

  #markUnsaved(): void {
    for (const sector of this.#changed)
      this.#unsaved.add(Math.floor((sector * SECTOR_BYTES) / PAGE_BYTES));
  }

  #copyChanged(from: Buffer, to: Buffer): void {
    for (const sector of this.#changed)
      from.copy(to, sector * SECTOR_BYTES, sector * SECTOR_BYTES, (sector + 1) * SECTOR_BYTES);
    this.#changed.clear();
  }
}
