/** Build folders named by a digest of their inputs, which any number of processes may ask for. */
import { createHash } from "node:crypto";
import { closeSync, existsSync, mkdirSync, openSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { tryLock } from "fs-native-extensions";
import { type Files, ROOT } from "./sources.js";

export const BUILD = join(ROOT, "native/build/hdl");

/** Fills `folder` unless that was done. The lock is the kernel's, so a killed process frees it. */
export async function once(folder: string, fill: () => Promise<unknown>): Promise<void> {
  const stamp = join(folder, ".complete");
  if (existsSync(stamp)) return;
  mkdirSync(dirname(folder), { recursive: true });
  const lock = openSync(`${folder}.lock`, "a");
  try {
    while (!tryLock(lock)) await sleep(50);
    if (existsSync(stamp)) return;
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder);
    await fill();
    writeFileSync(stamp, "");
  } finally {
    closeSync(lock);
  }
}

export function digestOf(inputs: unknown): string {
  return createHash("sha256").update(JSON.stringify(inputs)).digest("hex").slice(0, 16);
}

export function writeFiles(folder: string, files: Files): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

/** A folder with `files` in which `build` has run. `recipe` is all else that shapes the result. */
export async function cached(
  kind: string,
  files: Files,
  recipe: unknown,
  build: (folder: string) => Promise<unknown>,
): Promise<string> {
  const folder = join(BUILD, kind, digestOf([files, recipe]));
  await once(folder, () => {
    writeFiles(folder, files);
    return build(folder);
  });
  return folder;
}
