/**
 * The layout of the `counters` file. Numbers are big-endian.
 *
 * A device's slot is its highest counter in 8 bytes, then 8 whose bit n says that the counter n
 * below that was used. Version 1 was slots alone, up to the highest device that had spoken.
 *
 * Version 2 has a fixed length, in sectors of 512 bytes. Each ends in its own number and then a
 * CRC-32 of all before that, in 4 bytes each. A disk writes a sector whole or not at all, so a
 * crash leaves each one valid, and one that is not valid is damaged.
 *
 *     sector 0    0  MAGIC
 *                16  the first and the last device that are served, in 4 bytes each
 *                24  the master key's fingerprint in 16, or zeros before the first packet
 *     the rest       31 slots each
 */
import { crc32 } from "node:zlib";
import { MAX_DEVICES } from "../packet.js";
import type { Devices } from "./devices.js";

/** No slot looks like this: bit 0 of one that is in use is set. */
const MAGIC = Buffer.from("lwc-counters v2\0");
const DEVICES_AT = 16;
const FINGERPRINT_AT = 24;
const FINGERPRINT_BYTES = 16;

export const SECTOR_BYTES = 512;
const NUMBER_AT = SECTOR_BYTES - 8;
const CHECKSUM_AT = SECTOR_BYTES - 4;
const SLOT_BYTES = 16;
const SLOTS_IN_SECTOR = 31;
const SECTORS = 1 + Math.ceil(MAX_DEVICES / SLOTS_IN_SECTOR);

/** What could be read of a file. */
export interface Reading {
  /** Version 2, with zeros for what is damaged. */
  readonly image: Buffer;
  /** Undefined for a file that is whole. */
  readonly damage: string | undefined;
  /** Whose slots were damaged, in rising order. */
  readonly lost: readonly number[];
}

export function slotAt(device: number): number {
  const sector = 1 + Math.floor(device / SLOTS_IN_SECTOR);
  return sector * SECTOR_BYTES + (device % SLOTS_IN_SECTOR) * SLOT_BYTES;
}

function sectorOf(image: Buffer, number: number): Buffer {
  return image.subarray(number * SECTOR_BYTES, (number + 1) * SECTOR_BYTES);
}

/** Makes a sector valid again after a change. */
export function stamp(image: Buffer, number: number): void {
  const sector = sectorOf(image, number);
  sector.writeUInt32BE(number, NUMBER_AT);
  sector.writeUInt32BE(crc32(sector.subarray(0, CHECKSUM_AT)), CHECKSUM_AT);
}

function isValid(file: Buffer, number: number): boolean {
  const sector = sectorOf(file, number);
  return (
    sector.length === SECTOR_BYTES &&
    sector.readUInt32BE(NUMBER_AT) === number &&
    sector.readUInt32BE(CHECKSUM_AT) === crc32(sector.subarray(0, CHECKSUM_AT))
  );
}

export function hasMagic(file: Buffer): boolean {
  return MAGIC.equals(file.subarray(0, MAGIC.length));
}

/** Undefined if the image has no header. */
export function devicesIn(image: Buffer): Devices | undefined {
  if (!hasMagic(image)) return undefined;
  return { first: image.readUInt32BE(DEVICES_AT), last: image.readUInt32BE(DEVICES_AT + 4) };
}

/** A view, which can be written to. */
export function fingerprintIn(image: Buffer): Buffer {
  return image.subarray(FINGERPRINT_AT, FINGERPRINT_AT + FINGERPRINT_BYTES);
}

/** Turns the image of a reading into a valid file. */
export function complete(image: Buffer, { first, last }: Devices): void {
  MAGIC.copy(image);
  image.writeUInt32BE(first, DEVICES_AT);
  image.writeUInt32BE(last, DEVICES_AT + 4);
  for (let number = 0; number < SECTORS; number++) stamp(image, number);
}

export function readVersion2(file: Buffer): Reading {
  const image = Buffer.alloc(SECTORS * SECTOR_BYTES);
  const invalid = new Set<number>();
  for (let number = 0; number < SECTORS; number++) {
    if (isValid(file, number)) sectorOf(file, number).copy(image, number * SECTOR_BYTES);
    else invalid.add(number);
  }
  const lost: number[] = [];
  for (let device = 0; invalid.size > 0 && device < MAX_DEVICES; device++) {
    if (invalid.has(Math.floor(slotAt(device) / SECTOR_BYTES))) lost.push(device);
  }
  const [first] = invalid;
  let damage: string | undefined;
  if (file.length !== image.length) damage = `it has ${file.length} bytes, not ${image.length}`;
  else if (first !== undefined)
    damage = `the sector at byte ${first * SECTOR_BYTES} fails its check`;
  else if (!hasMagic(image)) damage = "it is of an unknown version";
  return { image, damage, lost };
}

/** It has no checksums, so only what its writer could not have written shows as damage. */
export function readVersion1(file: Buffer): Reading {
  const image = Buffer.alloc(SECTORS * SECTOR_BYTES);
  const isCut = file.length % SLOT_BYTES !== 0;
  const lost: number[] = [];
  for (let device = 0; device < MAX_DEVICES; device++) {
    const at = device * SLOT_BYTES;
    if (at + SLOT_BYTES > file.length) {
      if (isCut) lost.push(device);
    } else if (file.readUInt8(at + SLOT_BYTES - 1) & 1) {
      file.copy(image, slotAt(device), at, at + SLOT_BYTES);
    } else if (file.readBigUInt64BE(at) !== 0n || file.readBigUInt64BE(at + 8) !== 0n) {
      lost.push(device);
    }
  }
  let damage: string | undefined;
  if (isCut) damage = `its ${file.length} bytes end inside a slot`;
  else if (lost.length > 0) damage = `the slot of device ${lost[0]} is not valid`;
  return { image, damage, lost };
}

/** By its start or, should that be damaged, by a length that version 1 never reaches. */
export function looksLikeVersion2(file: Buffer): boolean {
  return hasMagic(file) || file.length > MAX_DEVICES * SLOT_BYTES;
}
