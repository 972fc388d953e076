/** Decides at the start whether a folder's counters can be trusted, and migrates or repairs them. */
import { existsSync } from "node:fs";
import { copyFile, open, readFile } from "node:fs/promises";
import { join } from "node:path";
import { flush, ifMissing, replaceFile } from "../disk.js";
import { ALL_DEVICES, type Devices, includes, nameOf, rangesOf } from "./devices.js";
import {
  complete,
  devicesIn,
  fingerprintIn,
  looksLikeVersion2,
  type Reading,
  readVersion1,
  readVersion2,
} from "./format.js";
import { Replays } from "./replays.js";

/**
 * An empty file. Without it, counters that were cut to nothing would pass for those of version 1.
 * It is made after the migration and before the first packet, so a kill in between does no harm.
 */
const MARKER = "format-2";

export interface Claim {
  readonly folder: string;
  readonly fingerprint: Buffer;
  /** By default, those that the folder served last. */
  readonly devices: Devices | undefined;
  /** Throws for a wrong master key. It is asked while the counters cannot tell. */
  readonly checkKey: () => Promise<void>;
}

async function read(folder: string): Promise<Reading> {
  const file = await readFile(join(folder, "counters")).catch(ifMissing);
  const isMarked = existsSync(join(folder, MARKER));
  if (file !== undefined)
    return isMarked || looksLikeVersion2(file) ? readVersion2(file) : readVersion1(file);
  const nothing = Buffer.alloc(0);
  const isNew = !isMarked && !existsSync(join(folder, "files"));
  return isNew ? readVersion1(nothing) : { ...readVersion2(nothing), damage: "it is missing" };
}

async function checkKey(image: Buffer, claim: Claim): Promise<void> {
  const recorded = fingerprintIn(image);
  if (recorded.every((byte) => byte === 0)) await claim.checkKey();
  else if (!recorded.equals(claim.fingerprint))
    throw new Error(`The master key is not the one that the packets of ${claim.folder} had.`);
}

async function write(folder: string, image: Buffer, devices: Devices): Promise<void> {
  complete(image, devices);
  await replaceFile(join(folder, "counters"), image);
}

async function mark(folder: string): Promise<void> {
  await (await open(join(folder, MARKER), "a", 0o600)).close();
  await flush(folder);
}

/** If it refuses, it has changed nothing. */
export async function openCounters(claim: Claim): Promise<Replays> {
  const { folder } = claim;
  const path = join(folder, "counters");
  const { image, damage } = await read(folder);
  if (damage !== undefined) {
    throw new Error(
      `${path} is damaged: ${damage}. Old packets could be accepted again.\n` +
        "To go on with what is left, run once with --repair. See docs/service.md first.",
    );
  }
  await checkKey(image, claim);
  const recorded = devicesIn(image);
  const known = recorded ?? ALL_DEVICES;
  const devices = claim.devices ?? known;
  if (!includes(known, devices.first) || !includes(known, devices.last)) {
    throw new Error(
      `${path} covers only devices ${nameOf(known)}, so --devices ${nameOf(devices)} ` +
        "could let in again what another service accepted.",
    );
  }
  if (recorded === undefined || nameOf(recorded) !== nameOf(devices))
    await write(folder, image, devices);
  // A start that was killed may have left the new file's name unflushed, and it must come first.
  else await flush(folder);
  await mark(folder);
  return new Replays(await open(path, "r+"), image, devices, claim.fingerprint);
}

/** Keeps every slot that is intact. Resolves to the devices whose old packets may get in again. */
export async function repairCounters(claim: Claim): Promise<Devices[]> {
  const path = join(claim.folder, "counters");
  const { image, damage, lost } = await read(claim.folder);
  await checkKey(image, claim);
  const recorded = devicesIn(image);
  const devices = claim.devices ?? recorded;
  if (devices === undefined) {
    throw new Error(
      "The counters do not say which devices they are for. " +
        `Name them with --devices, which is ${nameOf(ALL_DEVICES)} for a service that runs alone.`,
    );
  }
  const isLost = new Set(lost);
  const exposed = rangesOf(
    devices,
    (device) => isLost.has(device) || !includes(recorded ?? devices, device),
  );
  if (damage !== undefined) await copyFile(path, `${path}.damaged`).catch(ifMissing);
  await write(claim.folder, image, devices);
  await mark(claim.folder);
  return exposed;
}
