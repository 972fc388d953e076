/**
 * Which counters each device has used. Packets may overtake each other, so a device's slot holds
 * its highest counter and a bit for each of the 64 up to that. The slots live in a file, or a
 * restart would let every old packet in again.
 */
import { constants, writeSync } from "node:fs";
import { type FileHandle, open } from "node:fs/promises";
import { MAX_DEVICES } from "./packet.js";

const SLOT_BYTES = 16;
const WINDOW = 64n;

export class Replays {
  readonly #file: FileHandle;
  readonly #slots: Buffer;

  private constructor(file: FileHandle, slots: Buffer) {
    this.#file = file;
    this.#slots = slots;
  }

  static async open(path: string): Promise<Replays> {
    const file = await open(path, constants.O_RDWR | constants.O_CREAT, 0o600);
    return new Replays(file, Buffer.concat([await file.readFile()], MAX_DEVICES * SLOT_BYTES));
  }

  /** False for a counter that was used or is too old. Only genuine packets may come here. */
  admit(device: number, counter: bigint): boolean {
    const at = device * SLOT_BYTES;
    const age = this.#slots.readBigUInt64BE(at) - counter;
    let seen = this.#slots.readBigUInt64BE(at + 8);
    if (age < 0n) {
      seen = -age < WINDOW ? BigInt.asUintN(64, seen << -age) | 1n : 1n;
      this.#slots.writeBigUInt64BE(counter, at);
    } else if (age < WINDOW && ((seen >> age) & 1n) === 0n) {
      seen |= 1n << age;
    } else {
      return false;
    }
    this.#slots.writeBigUInt64BE(seen, at + 8);
    writeSync(this.#file.fd, this.#slots, at, SLOT_BYTES, at);
    return true;
  }

  /** Resolves when all that was admitted is on disk. */
  commit(): Promise<void> {
    return this.#file.datasync();
  }
}
