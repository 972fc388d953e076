/** Compiles the inlined WebAssembly modules, each on first use. */
import { Engine } from "./engine.js";

export interface Build {
  readonly needsSimd: boolean;
  readonly base64: string;
}

/** (module (func (drop (i8x16.splat (i32.const 0))))) */
const SIMD_PROBE = "AGFzbQEAAAABBAFgAAADAgEACgkBBwBBAP0PGgs=";

let hasSimd: boolean | undefined;
const engines = /* @__PURE__ */ new Map<Build, Promise<Engine>>();

export function decode(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

export function canRun(build: Build): boolean {
  if (typeof WebAssembly !== "object") return false;
  hasSimd ??= WebAssembly.validate(decode(SIMD_PROBE));
  return hasSimd || !build.needsSimd;
}

async function compile(build: Build): Promise<Engine> {
  return new Engine(await WebAssembly.instantiate(decode(build.base64)));
}

/** A failure is not remembered: its cause, such as a lack of memory, may pass. */
export function load(build: Build): Promise<Engine> {
  let engine = engines.get(build);
  if (engine === undefined) {
    engine = compile(build);
    engines.set(build, engine);
    engine.catch(() => engines.delete(build));
  }
  return engine;
}
