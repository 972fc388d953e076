/** Writing, such that a file is either complete or not there. */
import { randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { Socket } from "node:net";
import { dirname, sep } from "node:path";
import { isatty } from "node:tty";
import { promisify } from "node:util";
import { descriptorNamedBy } from "./descriptors.js";
import { syncData, syncIfStored, syncName } from "./disk.js";
import { failedTo, messageOf, quote, UsageError } from "./failures.js";
import { removeAtExit } from "./partial.js";

export interface Destination {
  /** Undefined or "-" for standard output. */
  readonly output?: string | undefined;
  readonly force?: boolean | undefined;
  /** For a new file, before the umask. */
  readonly mode: number;
  readonly isCiphertext?: boolean;
  readonly isKey?: boolean;
}

type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

export const PRIVATE = 0o600;
export const ORDINARY = 0o666;

function alreadyExists(path: string): Error {
  return new Error(`${quote(path)} already exists. Add --force to replace it.`);
}

function checkTerminal(fd: number, { isCiphertext }: Destination): void {
  if (isCiphertext && isatty(fd)) {
    throw new UsageError("Ciphertext is not written to a terminal. Give -o FILE, or redirect it.");
  }
}

/** The shell has made the file, with its umask. Modes on Windows say nothing of who can read. */
function makePrivate(fd: number): void {
  const isShared = (): boolean => (fs.fstatSync(fd).mode & 0o077) !== 0;
  const stats = fs.fstatSync(fd);
  if (process.platform === "win32" || !stats.isFile() || !isShared()) return;
  try {
    fs.fchmodSync(fd, stats.mode & 0o700);
  } catch {
    // Reported below, like a file system that accepts a mode and ignores it.
  }
  if (!isShared()) return;
  throw new Error(
    "Standard output is a file that others can use, and its mode cannot be changed. No key was written. Give -o FILE.",
  );
}

async function toStandardOutput(destination: Destination, chunks: Chunks): Promise<void> {
  checkTerminal(1, destination);
  if (destination.isKey) makePrivate(1);
  // Each write's callback reports it.
  process.stdout.on("error", () => {});
  // Unless it is a pipe or a terminal, process.stdout overlooks short writes or drops them all.
  const write = !(process.stdout instanceof Socket)
    ? (bytes: Uint8Array): void => fs.writeFileSync(1, bytes)
    : promisify<Uint8Array>(process.stdout.write.bind(process.stdout));
  for await (const bytes of chunks) await write(bytes);
  await syncIfStored(1);
}

/** A link fails where a rename would replace a file that has appeared in the meantime. */
function publishNew(temporary: string, path: string): void {
  try {
    fs.linkSync(temporary, path);
  } catch {
    // Some file systems have no links.
    if (fs.lstatSync(path, { throwIfNoEntry: false })) throw alreadyExists(path);
    fs.renameSync(temporary, path);
  }
}

async function toFile(
  path: string,
  mode: number,
  replaces: boolean,
  chunks: Chunks,
): Promise<void> {
  // join would drop a `link/..`, and so could choose another folder.
  const temporary = `${dirname(path)}${sep}.elephant-lwc-${randomBytes(8).toString("hex")}.partial`;
  const remove = removeAtExit(temporary);
  let fd: number | undefined;
  try {
    try {
      fd = fs.openSync(temporary, "wx", mode);
      for await (const bytes of chunks) fs.writeFileSync(fd, bytes);
      await syncData(fd);
      (replaces ? fs.renameSync : publishNew)(temporary, path);
    } finally {
      remove();
    }
    await syncName(path, fd).catch((error: unknown) => {
      const reason = messageOf(failedTo("sync its folder", error));
      throw new Error(`${quote(path)} is complete, but may not outlast a loss of power. ${reason}`);
    });
  } finally {
    if (fd !== undefined) fs.closeSync(fd);
  }
}

async function toPath(path: string, destination: Destination, chunks: Chunks): Promise<void> {
  const { force = false, mode } = destination;
  const existing = fs.statSync(path, { throwIfNoEntry: false });
  if (existing === undefined && fs.lstatSync(path, { throwIfNoEntry: false })) {
    throw new Error(`Cannot write ${quote(path)}: it is a link to nothing.`);
  }
  if (existing === undefined) return toFile(path, mode, force, chunks);
  if (existing.isDirectory()) throw new Error(`Cannot write ${quote(path)}: it is a folder.`);
  if (!force && (existing.isFile() || existing.isBlockDevice())) throw alreadyExists(path);
  // A link stays a link, and a private file stays private.
  // Only the native call takes `link/..` as the system does, and so finds the file that was checked.
  if (existing.isFile())
    return toFile(fs.realpathSync.native(path), mode & existing.mode, true, chunks);

  // A device or a pipe is written to, never replaced.
  const fd = fs.openSync(path, "w");
  checkTerminal(fd, destination);
  for await (const bytes of chunks) fs.writeFileSync(fd, bytes);
  await syncIfStored(fd);
  fs.closeSync(fd);
}

/** Draws on `chunks` only once the destination has been accepted. */
export async function writeOutput(destination: Destination, chunks: Chunks): Promise<void> {
  const { output: path = "-" } = destination;
  // By name, a file that standard output appends to would be replaced.
  const output = path === "-" || descriptorNamedBy(path) === 1 ? "-" : path;
  try {
    await (output === "-"
      ? toStandardOutput(destination, chunks)
      : toPath(output, destination, chunks));
  } catch (error) {
    throw failedTo(`write ${output === "-" ? "standard output" : quote(output)}`, error);
  }
}
