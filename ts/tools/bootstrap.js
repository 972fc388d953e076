/**
 * Readies a clone for any script: installs the locked packages if they are missing or
 * outdated, and rebuilds dist/ if a source is newer. Plain JavaScript, since it runs first.
 */
import { spawnSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

/**
 * @param {string} path
 * @returns {number} 0 for a missing file
 */
function changedAt(path) {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

/**
 * @param {string} folder
 * @returns {number}
 */
function newestIn(folder) {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return Math.max(...names.map((name) => changedAt(join(folder, name))));
}

/**
 * @param {string} command
 * @returns {void}
 */
function run(command) {
  // Standard output is left to the script that follows, which may print JSON.
  const { status } = spawnSync(command, { shell: true, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

if (changedAt("node_modules/.package-lock.json") < changedAt("package-lock.json")) {
  run("npm ci --include=dev --ignore-scripts --no-audit --no-fund");
}
// dist/ has a digest of the add-on's C.
const native = ["tools", "include", "src", "arch", "steps", "node"].map((name) => `native/${name}`);
if (changedAt("dist/index.js") < Math.max(...["ts", "wasm", ...native].map(newestIn))) {
  run("npm run --silent build");
}
