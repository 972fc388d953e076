/** The library as users get it, and helpers for testing it. */
import { execFileSync } from "node:child_process";
import { asconAead128, delirium, dumbo, jumbo, LwcError, xoodyak } from "elephant-lwc";
import * as js from "elephant-lwc/js";
import { deliriumV1, dumboV1, jumbo192, jumboV1 } from "elephant-lwc/research";
import * as researchJs from "elephant-lwc/research/js";
import { expect } from "vitest";
import { takeTrace } from "./instances.js";
import { counting } from "./vectors.js";

/** Listed by hand, so that an algorithm or back end which goes missing fails its tests. */
const ROWS = [
  [delirium, js.delirium, "keccak"],
  [dumbo, js.dumbo, "spongent"],
  [jumbo, js.jumbo, "spongent"],
  [xoodyak, js.xoodyak, "xoodoo"],
  [asconAead128, js.asconAead128, "ascon"],
  [deliriumV1, researchJs.deliriumV1, "keccak_research"],
  [dumboV1, researchJs.dumboV1, "spongent_research"],
  [jumboV1, researchJs.jumboV1, "spongent_research"],
  [jumbo192, researchJs.jumbo192, "spongent_research"],
];

export const AEADS = ROWS.map(([aead]) => aead);

export const BACKENDS = ROWS.flatMap(([aead, , family]) =>
  ["simd128", ...(family.startsWith("keccak") ? ["simd128-4x4"] : []), "scalar"].map((backend) => ({
    aead,
    name: aead.name,
    backend,
    file: `${family}-${backend === "scalar" ? "scalar" : "simd"}.wasm`,
  })),
);

export const JS_BACKENDS = ROWS.map(([, aead, family]) => ({
  aead,
  name: aead.name,
  backend: "js",
  file: `${family}-translated.js`,
}));

/** Both ways through the library: whole, and in slices. */
export const PATHS = [
  { path: "a short message", length: 300 },
  { path: "a long message", length: 400_000 },
];

const MODES = await Promise.all(
  [delirium, xoodyak].map(async (aead) => ({ aead, key: await aead.importKey(counting(16)) })),
);

/** The same, for an algorithm that checks its tag first and for one that cannot. */
export const PATHS_OF_BOTH_MODES = MODES.flatMap((mode) =>
  PATHS.map((path) => ({ ...path, ...mode })),
);

/** Runs `work` and asserts that only the module `file` did anything. */
export async function traced(file: string, work: () => Promise<unknown[]>) {
  takeTrace();
  const outputs = await work();
  const { files, kernels } = takeTrace();
  expect(files).toEqual([file]);
  return { outputs, kernels };
}

export function nullIfForged(error) {
  if (error instanceof LwcError && error.code === "AUTHENTICATION_FAILED") return null;
  throw error;
}

export function lwcError(code: string, message = /./) {
  return expect.objectContaining({
    name: "LwcError",
    code,
    message: expect.stringMatching(message),
  });
}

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
export function runScript(source: string, nodeFlags: string[] = []) {
  const args = [...nodeFlags, "--input-type=module", "--eval", source];
  return JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8", timeout: 200_000 }));
}
