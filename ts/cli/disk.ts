/** Getting what was written, and its name, onto the disk. */
import { closeSync, fstatSync, fsync, openSync, readlinkSync } from "node:fs";
import { dirname } from "node:path";
import { promisify } from "node:util";
import { codeOf } from "./failures.js";

/** How a file system says that it has no sync, as opposed to having failed at it. */
const NO_SYNC = ["EINVAL", "ENOTSUP", "ENOSYS"];
/** A folder may also be unreadable or out of sight, and some systems sync only what is open to write. */
const NO_FOLDER_SYNC = [...NO_SYNC, "EACCES", "ENOENT", "EPERM", "EISDIR", "EBADF"];

const sync = promisify(fsync);

function rethrowUnless(codes: readonly string[], error: unknown): void {
  if (!codes.includes(codeOf(error) ?? "")) throw error;
}

export async function syncData(fd: number): Promise<void> {
  await sync(fd).catch((error: unknown) => rethrowUnless(NO_SYNC, error));
}

/** `path` is the name of the file that `fd` has open. */
export async function syncName(path: string, fd: number): Promise<void> {
  try {
    const folder = openSync(dirname(path), "r");
    await sync(folder).finally(() => closeSync(folder));
  } catch (error) {
    rethrowUnless(NO_FOLDER_SYNC, error);
    // The next best: a journal commits a file's new name along with the file.
    await syncData(fd);
  }
}

/** For a descriptor that may be anything. Only Linux tells in which folder its file is. */
export async function syncIfStored(fd: number): Promise<void> {
  const stats = fstatSync(fd);
  if (stats.isFile() || stats.isBlockDevice()) await syncData(fd);
  if (!stats.isFile() || process.platform !== "linux") return;
  let path: string;
  try {
    path = readlinkSync(`/proc/self/fd/${fd}`);
  } catch {
    // There is no /proc.
    return;
  }
  await syncName(path, fd);
}
