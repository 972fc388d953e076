/**
 * Adds CommonJS to dist/, for Jest, whose `require` cannot load a module.
 *
 *   dist/cjs/      the library again, file for file, so that its entries share their keys
 *   dist/require/  what the `require` condition names: a switch between that and the modules
 */
import { copyFileSync, cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve, sep } from "node:path";
import { build, type Plugin } from "esbuild";

/** The command line, and what imports `.wasm` files. */
const MODULES_ONLY = /^cli[\\/]|workerd\.|-files\./;

const NOTICE = "/*! Holds scrypt from @noble/hashes, under the licence in noble-hashes.LICENSE. */";

/** Only @noble/hashes is bundled, into the file that imports it: it has no CommonJS of its own. */
const keepOwnFilesApart: Plugin = {
  name: "keep-own-files-apart",
  setup({ onResolve }) {
    onResolve({ filter: /^\./ }, ({ importer }) =>
      importer.startsWith(resolve("dist") + sep) ? { external: true } : undefined,
    );
  },
};

/** What a file needs before its code. */
function preambleOf(source: string): string {
  const lines = ['"use strict";'];
  if (source.includes('from "@noble/hashes')) lines.push(NOTICE);
  if (source.includes("import.meta.url"))
    lines.push('const moduleUrl = require("node:url").pathToFileURL(__filename).href;');
  return lines.join("\n");
}

async function convert(name: string): Promise<void> {
  const path = join("dist", name);
  await build({
    absWorkingDir: process.cwd(),
    entryPoints: [path],
    outfile: join("dist/cjs", name),
    bundle: true,
    format: "cjs",
    tsconfigRaw: {},
    banner: { js: preambleOf(readFileSync(path, "utf8")) },
    define: { "import.meta.url": "moduleUrl" },
    plugins: [keepOwnFilesApart],
  });
}

/** No condition tells Jest from Metro, or from esbuild with conditions of the user's own. */
function switchFor(name: string): string {
  return `// A bundler's \`module\` has no path. It gets the file that \`import\` gets, and so one copy.
module.exports = module.path
  ? module.require(\`\${module.path}/../cjs/${name}.js\`)
  : require("../${name}.js");
`;
}

export async function addCommonJs(): Promise<void> {
  const names = readdirSync("dist", { recursive: true, encoding: "utf8" }).filter(
    (name) => !MODULES_ONLY.test(name),
  );
  await Promise.all(names.filter((name) => name.endsWith(".js")).map(convert));
  for (const name of names.filter((name) => name.endsWith(".d.ts")))
    cpSync(join("dist", name), join("dist/cjs", name));
  const { exports } = JSON.parse(readFileSync("package.json", "utf8"));
  writeFileSync("dist/cjs/package.json", '{ "type": "commonjs" }\n');
  copyFileSync("node_modules/@noble/hashes/LICENSE", "dist/cjs/keyring/noble-hashes.LICENSE");

  mkdirSync("dist/require");
  for (const { require } of Object.values<{ require?: string }>(exports)) {
    if (require) writeFileSync(require, switchFor(basename(require, ".cjs")));
  }
}
