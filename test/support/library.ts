/** The library as users get it, and helpers for testing it. */
import { execFileSync } from "node:child_process";
import { delirium, dumbo, jumbo, LwcError } from "elephant-lwc";
import * as js from "elephant-lwc/js";
import { expect } from "vitest";
import { takeTrace } from "./instances.js";

export const AEADS = [delirium, dumbo, jumbo];

/** Listed by hand, so that a back end which goes missing fails its tests. */
export const BACKENDS = [
  { aead: delirium, backend: "simd128", file: "keccak-simd.wasm" },
  { aead: delirium, backend: "simd128-4x4", file: "keccak-simd.wasm" },
  { aead: delirium, backend: "scalar", file: "keccak-scalar.wasm" },
  { aead: dumbo, backend: "simd128", file: "spongent-simd.wasm" },
  { aead: dumbo, backend: "scalar", file: "spongent-scalar.wasm" },
  { aead: jumbo, backend: "simd128", file: "spongent-simd.wasm" },
  { aead: jumbo, backend: "scalar", file: "spongent-scalar.wasm" },
].map((entry) => ({ ...entry, name: entry.aead.name }));

export const JS_BACKENDS = [
  { aead: js.delirium, file: "keccak-translated.js" },
  { aead: js.dumbo, file: "spongent-translated.js" },
  { aead: js.jumbo, file: "spongent-translated.js" },
].map((entry) => ({ ...entry, backend: "js", name: entry.aead.name }));

/** Both ways through the library: whole, and in slices. */
export const PATHS = [
  { path: "a short message", length: 300 },
  { path: "a long message", length: 400_000 },
];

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
