/** Keeping what a command writes out of the files that it reads. */
import { type BigIntStats, existsSync, fstatSync, statSync } from "node:fs";
import type { Flags, Source } from "./arguments.js";
import { descriptorNamedBy } from "./descriptors.js";
import { quote, UsageError } from "./failures.js";

/** A path or a descriptor. */
type File = string | number;

const EMPTIED = "It is empty: the shell's > empties a file before the command starts.";

/** Undefined for what cannot be examined. Whoever opens it reports why. */
function statsOf(file: File): BigIntStats | undefined {
  try {
    const options = { bigint: true } as const;
    return typeof file === "number" ? fstatSync(file, options) : statSync(file, options);
  } catch {
    return undefined;
  }
}

function isSame(a: BigIntStats | undefined, b: BigIntStats | undefined): boolean {
  if (a === undefined || b === undefined) return false;
  if (a.isBlockDevice() && b.isBlockDevice()) return a.rdev === b.rdev;
  // Windows gives 0 to whatever has no number, such as a pipe.
  return a.ino !== 0n && a.ino === b.ino && a.dev === b.dev;
}

function isEmptyFile(file: File): boolean {
  const stats = statsOf(file);
  return stats?.isFile() === true && stats.size === 0n;
}

/** The first of `sources` that a write to `file` would change. */
export function sourceAt(file: File, sources: readonly Source[]): Source | undefined {
  const stats = statsOf(file);
  // A terminal, /dev/null or a socket does not read back what is written to it.
  if (!(stats?.isFile() || stats?.isBlockDevice() || stats?.isFIFO())) return undefined;
  return sources.find((source) => isSame(stats, statsOf(source.file)));
}

function writtenInto({ role, file }: Source): UsageError {
  const advice = isEmptyFile(file) ? EMPTIED : "Choose another output.";
  return new UsageError(`The output would be written into the ${role} file. ${advice}`);
}

function checkNamedOutput(path: string, flags: Flags, sources: readonly Source[]): void {
  const isDescriptor = descriptorNamedBy(path) !== undefined;
  // Its number could go to the key file or the input, once they are opened.
  if (isDescriptor && !existsSync(path))
    throw new Error(`Cannot write ${quote(path)}: no such descriptor is open.`);
  const source = sourceAt(path, sources);
  if (source === undefined) return;
  if (isDescriptor || !statsOf(path)?.isFile()) throw writtenInto(source);
  if (source.role !== "input")
    throw new UsageError(`The output would replace the ${source.role} file.`);
  // Without a range nothing is lost: --force replaces the input only by its whole conversion.
  if (flags.range !== undefined)
    throw new UsageError("The output would replace the input file with only a range of it.");
}

/** To be called before anything is opened. */
export function checkOutputs(flags: Flags, sources: readonly Source[]): void {
  const { output = "-" } = flags;
  if (output === "-") {
    const source = sourceAt(1, sources);
    if (source !== undefined) throw writtenInto(source);
  } else checkNamedOutput(output, flags, sources);

  // A script may encrypt its own log. But after `2> input`, success would hide the loss.
  for (const fd of [1, 2]) {
    const source = sourceAt(fd, sources);
    if (source !== undefined && isEmptyFile(fd)) throw writtenInto(source);
  }
}

/** To be called before a key or a passphrase is read. */
export function checkStandardInput(path: string | undefined, flags: Flags): void {
  for (const secret of ["key", "passphrase"] as const) {
    const file = flags[`${secret}-file`];
    if (path === undefined && file !== undefined && isSame(statsOf(file), statsOf(0)))
      throw new UsageError(`Standard input cannot carry both the ${secret} and the data.`);
  }
}
