/**
 * `npm run export:nist -- FOLDER` writes FOLDER/ALGORITHM/lwc/: the library in one flat folder
 * for each algorithm, which is how NIST's and SUPERCOP's harnesses take an implementation.
 */
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { posix, resolve, sep } from "node:path";
import { NATIVE } from "./targets.js";

const ROOTS = ["include", "src", "arch"];

const sources = ROOTS.flatMap((root) =>
  readdirSync(NATIVE + root, { recursive: true, encoding: "utf8" })
    .filter((name) => /\.(c|h|inc)$/.test(name))
    .map((name) => posix.join(root, ...name.split(sep))),
);

function flatName(path: string): string {
  return path.replaceAll("/", "_");
}

function flattened(path: string): string {
  const text = readFileSync(NATIVE + path, "utf8");
  return text.replace(/^#include [<"](.+)[>"]/gm, (line, name: string) => {
    const places = [posix.dirname(path), ...ROOTS].map((folder) => posix.join(folder, name));
    const found = places.find((place) => sources.includes(place));
    return found === undefined ? line : `#include "${flatName(found)}"`;
  });
}

const [destination, ...extra] = process.argv.slice(2);
if (destination === undefined || destination.startsWith("-") || extra.length > 0) {
  console.error("Usage: npm run export:nist -- FOLDER");
  process.exit(2);
}

const folders = readdirSync(`${NATIVE}nist`)
  .filter((name) => existsSync(`${NATIVE}nist/${name}/api.h`))
  .map((name) => ({
    name,
    folder: resolve(process.env.INIT_CWD ?? ".", destination, name, "lwc"),
  }));
const taken = folders.find(({ folder }) => existsSync(folder));
if (taken !== undefined) {
  console.error(`${taken.folder} exists. Remove it, or name another folder.`);
  process.exit(1);
}
for (const { name, folder } of folders) {
  mkdirSync(folder, { recursive: true });
  for (const path of sources) writeFileSync(resolve(folder, flatName(path)), flattened(path));
  for (const path of ["nist/encrypt.c", `nist/${name}/api.h`])
    writeFileSync(resolve(folder, posix.basename(path)), flattened(path));
  console.log(folder);
}
