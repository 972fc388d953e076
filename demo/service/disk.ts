/** Changes to folders that survive a loss of power, and the lock on one. */
import { openSync } from "node:fs";
import { mkdir, open, rename } from "node:fs/promises";
import { dirname, join } from "node:path";
import { tryLock } from "fs-native-extensions";

/** For `catch`: a missing file gives undefined. */
export function ifMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== "ENOENT") throw error;
}

/** Puts a folder's names on disk. Windows has no way to. */
export async function flush(folder: string): Promise<void> {
  if (process.platform === "win32") return;
  const handle = await open(folder);
  await handle.sync().finally(() => handle.close());
}

/** A folder's name lies in its parent, so that is flushed, for each folder that is made. */
export async function makeFolder(folder: string): Promise<void> {
  const highest = (await mkdir(folder, { recursive: true, mode: 0o700 })) ?? folder;
  for (let made = folder; ; made = dirname(made)) {
    await flush(dirname(made));
    if (made.length <= highest.length) return;
  }
}

/** Whenever the machine stops, `path` is as it was or holds all of `bytes`. */
export async function replaceFile(path: string, bytes: Uint8Array): Promise<void> {
  const temporary = `${path}.new`;
  const file = await open(temporary, "w", 0o600);
  try {
    await file.writeFile(bytes);
    await file.sync();
  } finally {
    await file.close();
  }
  await rename(temporary, path);
  await flush(dirname(path));
}

/** The kernel holds the lock until this process ends, however it ends, so none is ever stale. */
export function lockFolder(folder: string): void {
  if (!tryLock(openSync(join(folder, "lock"), "a", 0o600)))
    throw new Error(`Another service is using ${folder}. Give each its own --folder.`);
}
