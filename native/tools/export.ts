/** `npm run export:c -- FOLDER` writes the amalgamation, with the manifests of firmware builds. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { amalgamate } from "./amalgam/amalgamate.js";
import { manifests } from "./amalgam/manifests.js";
import { NATIVE } from "./targets.js";

const SKETCH = "SealAndOpen/SealAndOpen.ino";

function stop(message: string, status: number): never {
  console.error(message);
  process.exit(status);
}

const read = (path: string): string => readFileSync(join(NATIVE, path), "utf8");

const [destination, ...extra] = process.argv.slice(2);
if (!destination || destination.startsWith("-") || extra.length > 0)
  stop("Usage: npm run export:c -- FOLDER", 2);
const folder = resolve(process.env.INIT_CWD ?? ".", destination);
if (existsSync(folder)) stop(`${folder} exists. Remove it, or name another folder.`, 1);

try {
  const { version } = JSON.parse(read("../package.json")) as { version: string };
  const { header, source, switches } = amalgamate(NATIVE);
  const files = {
    "src/lwc.h": header,
    "src/lwc.c": source,
    [`examples/${SKETCH}`]: read(`example/${SKETCH}`),
    LICENSE: read("../LICENSE"),
    ...manifests(version, switches),
  };
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text, { flag: "wx" });
  }
} catch (error) {
  stop(error instanceof Error ? error.message : String(error), 1);
}
console.log(folder);
