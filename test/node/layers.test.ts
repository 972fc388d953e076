import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import ts from "typescript";
import { describe, expect, test } from "vitest";

/** A folder imports only from itself and from those before it. The loose entries come last. */
const LAYERS = [
  "base",
  "core",
  "algorithms",
  "workers",
  "objects",
  "aead",
  "generated",
  "streams",
  "keyring",
];
const GROUND = ["errors.ts", "types.ts"];
/** It gathers what the entries export, and so stands with them. */
const COMMON = "algorithms/common.ts";

const HOST_NAMES = [
  ...["setTimeout", "setInterval", "setImmediate", "queueMicrotask", "MessageChannel"],
  ...["performance", "Date", "atob", "btoa", "TextDecoder", "TextEncoder", "crypto", "process"],
];

const library = Object.fromEntries(
  readdirSync("ts", { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".ts") && !path.startsWith("tools/"))
    .map((path) => [path, readFileSync(`ts/${path}`, "utf8")]),
);

/** Imports of types count too. */
function importsOf(sources, path: string) {
  return ts
    .preProcessFile(sources[path])
    .importedFiles.map(({ fileName }) => posix.join(path, "..", fileName).replace(/js$/, "ts"))
    .filter((target) => target in sources);
}

function cycles(sources) {
  const found = [];
  const done = new Set();
  function visit(path: string, trail: string[]) {
    if (trail.includes(path)) found.push([...trail.slice(trail.indexOf(path)), path].join(" > "));
    if (trail.includes(path) || done.has(path)) return;
    for (const target of importsOf(sources, path)) visit(target, [...trail, path]);
    done.add(path);
  }
  for (const path of Object.keys(sources)) visit(path, []);
  return found;
}

function layerOf(path: string) {
  if (GROUND.includes(path)) return -1;
  const layer = LAYERS.indexOf(posix.dirname(path).split("/")[0]);
  return layer < 0 || path === COMMON ? LAYERS.length : layer;
}

function upwardImports(sources) {
  return Object.keys(sources).flatMap((path) =>
    importsOf(sources, path)
      .filter((target) => layerOf(target) > layerOf(path))
      .map((target) => `${path} > ${target}`),
  );
}

/** The files outside `allowed` that have one of `names` in their code, comments apart. */
const mentions = (names: string[], allowed: RegExp) => (sources) =>
  Object.keys(sources).filter((path) => {
    const has = (node) =>
      ((ts.isIdentifier(node) || ts.isStringLiteral(node)) && names.includes(node.text)) ||
      node.forEachChild(has);
    return (
      !allowed.test(path) && has(ts.createSourceFile(path, sources[path], ts.ScriptTarget.Latest))
    );
  });

describe.each([
  ["has no import cycle", cycles, "base/bytes.ts", 'import type { X } from "./options.js";'],
  ["imports nothing from above", upwardImports, "core/lzma.ts", 'import "../aead/key.js";'],
  [
    "touches WebAssembly only in core/",
    // The declarations of the .wasm files have no code.
    mentions(["WebAssembly"], /^core\/|\.d\.wasm\.ts$/),
    "worker.ts",
    'globalThis["WebAssembly"];',
  ],
  [
    "asks for timers, the clock, base64 and randomness only in base/host/",
    mentions(HOST_NAMES, /^(base\/host|cli)\//),
    "streams/pump.ts",
    "setTimeout(() => {});",
  ],
])("the library %s", (_, offences, path, fault) => {
  test("as it is", () => expect(offences(library)).toEqual([]));

  test("control: a planted fault is found", () =>
    expect(offences({ ...library, [path]: `${fault}\n${library[path]}` })).not.toEqual([]));
});

test("only the entries, the types and the errors lie loose in ts/", () => {
  const { exports } = JSON.parse(readFileSync("package.json", "utf8"));
  const entries = JSON.stringify(exports).match(/[\w-]+(?=\.js")/g);
  const loose = Object.keys(library).filter((path) => !path.includes("/"));
  expect(new Set(loose)).toEqual(new Set([...GROUND, ...entries.map((name) => `${name}.ts`)]));
});
