/** Writing, such that a file is either complete or not there. */
import { randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { Socket } from "node:net";
import { dirname, join } from "node:path";
import { isatty } from "node:tty";
import { promisify } from "node:util";
import { descriptorNamedBy } from "./descriptors.js";
import { atExit } from "./exit.js";
import { failedTo, quote, UsageError } from "./failures.js";

export interface Destination {
  /** Undefined or "-" for standard output. */
  readonly output?: string | undefined;
  readonly force?: boolean | undefined;
  /** For a new file, before the umask. */
  readonly mode: number;
  readonly isCiphertext?: boolean;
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

async function toStandardOutput(chunks: Chunks): Promise<void> {
  // Each write's callback reports it.
  process.stdout.on("error", () => {});
  // Unless it is a pipe or a terminal, process.stdout overlooks short writes or drops them all.
  const write = !(process.stdout instanceof Socket)
    ? (bytes: Uint8Array): void => fs.writeFileSync(1, bytes)
    : promisify<Uint8Array>(process.stdout.write.bind(process.stdout));
  for await (const bytes of chunks) await write(bytes);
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
  const temporary = join(dirname(path), `.elephant-lwc-${randomBytes(8).toString("hex")}.partial`);
  const remove = atExit(() => fs.rmSync(temporary, { force: true }));
  try {
    const fd = fs.openSync(temporary, "wx", mode);
    try {
      for await (const bytes of chunks) fs.writeFileSync(fd, bytes);
      await promisify(fs.fsync)(fd);
    } finally {
      fs.closeSync(fd);
    }
    (replaces ? fs.renameSync : publishNew)(temporary, path);
  } finally {
    remove();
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
  fs.closeSync(fd);
}

/** Draws on `chunks` only once the destination has been accepted. */
export async function writeOutput(destination: Destination, chunks: Chunks): Promise<void> {
  const { output: path = "-" } = destination;
  // By name, a file that standard output appends to would be replaced.
  const output = path === "-" || descriptorNamedBy(path) === 1 ? "-" : path;
  try {
    if (output === "-") checkTerminal(1, destination);
    await (output === "-" ? toStandardOutput(chunks) : toPath(output, destination, chunks));
  } catch (error) {
    throw failedTo(`write ${output === "-" ? "standard output" : quote(output)}`, error);
  }
}
