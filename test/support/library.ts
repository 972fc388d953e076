/** The library as users get it, and helpers for testing it. */
import { execFileSync } from "node:child_process";
import * as lwc from "elephant-lwc";
import * as js from "elephant-lwc/js";
import * as research from "elephant-lwc/research";
import * as researchJs from "elephant-lwc/research/js";
import { expect } from "vitest";
import { takeTrace } from "./instances.js";
import { ENTRY, FASTEST, IS_ON_ADDON } from "./settings.js";
import { counting } from "./vectors.js";

function rowsOf(family: string, ...names: string[]) {
  const [onWasm, onJs] = [
    { ...lwc, ...research },
    { ...js, ...researchJs },
  ];
  return names.map((name) => [onWasm[name], onJs[name], family]);
}

/** Listed by hand, so that an algorithm or back end which goes missing fails its tests. */
const ROWS = [
  ...rowsOf("keccak", "delirium"),
  ...rowsOf("spongent", "dumbo", "jumbo"),
  ...rowsOf("xoodoo", "xoodyak"),
  ...rowsOf("ascon", "asconAead128"),
  ...rowsOf("keccak_research", "deliriumV1"),
  ...rowsOf("spongent_research", "dumboV1", "jumboV1", "jumbo192"),
  ...rowsOf("ascon_research", "ascon128V12", "ascon128aV12"),
  ...rowsOf("gift", "sundaeGift0", "sundaeGift64", "sundaeGift96", "sundaeGift128"),
  ...rowsOf("aes", "sundaeAes", "colm127", "colm0"),
];

/** The add-on's tiers leave the other back ends, and the research entry, to the node tier. */
function backendsOf(rows) {
  if (IS_ON_ADDON) {
    return rows
      .filter(([aead]) => Object.values(lwc).includes(aead))
      .map(([aead]) => ({ aead, name: aead.name, backend: "native", file: "addon" }));
  }
  return rows.flatMap(([aead, , family]) =>
    ["simd128", ...(family.startsWith("keccak") ? ["simd128-4x4"] : []), "scalar"].map(
      (backend) => ({
        aead,
        name: aead.name,
        backend,
        file: `${family}-${backend === "scalar" ? "scalar" : "simd"}.wasm`,
      }),
    ),
  );
}

function jsBackendsOf(rows) {
  return (IS_ON_ADDON ? [] : rows).map(([, aead, family]) => ({
    aead,
    name: aead.name,
    backend: "js",
    file: `${family}-translated.js`,
  }));
}

export const BACKENDS = backendsOf(ROWS);
export const JS_BACKENDS = jsBackendsOf(ROWS);
export const AEADS = [...new Set(BACKENDS.map(({ aead }) => aead))];

/** The same for the MACs and the bare ciphers, `js` included. */
export const [MAC_BACKENDS, CIPHER_BACKENDS] = [
  [...rowsOf("aes", "lightmacAes"), ...rowsOf("gift", "lightmacGift")],
  [...rowsOf("aes", "aes128"), ...rowsOf("gift", "gift128", "giftb128")],
].map((rows) => [...backendsOf(rows), ...jsBackendsOf(rows)]);

/** Each back end of the objects in a module, with the entry that has it. */
export function entriesOf(family: string) {
  if (IS_ON_ADDON) return [{ entry: lwc, backend: "native", file: "addon" }];
  return [
    { entry: lwc, backend: "simd128", file: `${family}-simd.wasm` },
    { entry: lwc, backend: "scalar", file: `${family}-scalar.wasm` },
    { entry: js, backend: "js", file: `${family}-translated.js` },
  ];
}

/** Both ways through the library: whole, and in slices. */
export const PATHS = [
  { path: "a short message", length: 300 },
  { path: "a long message", length: 400_000 },
];

const MODES = await Promise.all(
  [lwc.delirium, lwc.xoodyak, lwc.sundaeGift64, lwc.colm127].map(async (aead) => ({
    aead,
    key: await aead.importKey(counting(16)),
  })),
);

/** The same, for an algorithm of each mode. */
export const PATHS_OF_EACH_MODE = MODES.flatMap((mode) =>
  PATHS.map((path) => ({ ...path, ...mode })),
);

/** Runs `work` and asserts that only the module `file` did anything. */
export async function traced(file: string, work: () => Promise<unknown[]>) {
  takeTrace();
  const outputs = await work();
  const { files, ...trace } = takeTrace();
  expect(files).toEqual([file]);
  return { outputs, ...trace };
}

export function nullIfForged(error) {
  if (error instanceof lwc.LwcError && error.code === "AUTHENTICATION_FAILED") return null;
  throw error;
}

export function lwcError(code: string, message = /./) {
  return expect.objectContaining({
    name: "LwcError",
    code,
    message: expect.stringMatching(message),
  });
}

export const refusal = (message: RegExp) => lwcError("INVALID_ARGUMENT", message);

export function expectSameBytes(actual: Uint8Array, expected: Uint8Array) {
  expect(actual.length).toBe(expected.length);
  expect(Buffer.compare(actual, expected)).toBe(0);
}

export function isZero(bytes: Uint8Array) {
  return bytes.every((byte) => byte === 0);
}

/** Resolves to how many turns the event loop took while `promise` was pending. */
export async function countTurns(promise: Promise<unknown>) {
  let turns = 0;
  let timer = setImmediate(function tick() {
    turns++;
    timer = setImmediate(tick);
  });
  await promise.finally(() => clearImmediate(timer));
  return turns;
}

/** Runs `call`, and returns every non-empty array that the library allocated meanwhile. */
export async function allocationsDuring(call: () => Promise<unknown>) {
  const allocations = [];
  const original = Uint8Array;
  globalThis.Uint8Array = new Proxy(original, {
    construct(target, args) {
      const array = new target(...args);
      if (args.length === 1 && array.length > 0) allocations.push(array);
      return array;
    },
  });
  try {
    await call();
  } finally {
    globalThis.Uint8Array = original;
  }
  return allocations;
}

/** Runs a module in a Node of its own, and parses what it prints as JSON. */
export function runScriptAsItIs(source: string, nodeFlags: string[] = []) {
  const args = [...nodeFlags, "--input-type=module", "--eval", source];
  return JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8", timeout: 200_000 }));
}

/** The same, with this tier's entry for the main one. */
export function runScript(source: string, nodeFlags?: string[]) {
  return runScriptAsItIs(source.replaceAll('"elephant-lwc"', `"${ENTRY}"`), nodeFlags);
}

export const ALL_BACKENDS = [...BACKENDS, ...JS_BACKENDS];

/**
 * For long messages, which are slow and are cut up by code that knows nothing of back ends:
 * every algorithm on one back end, and one algorithm of each mode on all of them.
 */
export function takesLongMessages({ name, backend }) {
  return backend === FASTEST || ["delirium", "xoodyak", "sundae-aes", "colm127"].includes(name);
}

export function keyOn({ aead, backend }) {
  return aead.importKey(counting(aead.keyLength), { backend });
}

/** Writes `bytes` to a transform. Gives all that came out, and the error that ended it, if any. */
export async function through(transform: TransformStream, bytes: Uint8Array) {
  const writer = transform.writable.getWriter();
  const written = Promise.allSettled([writer.write(bytes), writer.close()]);
  const parts = [];
  let error: unknown;
  try {
    for await (const part of transform.readable) parts.push(part);
  } catch (caught) {
    error = caught;
  }
  await written;
  return { parts, error };
}
