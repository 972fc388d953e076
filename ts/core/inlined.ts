/** A family's two modules, compressed together and inlined as base64. */

import { decompress } from "./lzma.js";
import type { Build } from "./seam.js";

/** (module (func (drop (i8x16.splat (i32.const 0))))) */
const SIMD_PROBE = "AGFzbQEAAAABBAFgAAADAgEACgkBBwBBAP0PGgs=";

let simdVerdict: boolean | undefined;

function decode(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

function hasWebAssembly(): boolean {
  return typeof WebAssembly === "object";
}

function hasSimd(): boolean {
  simdVerdict ??= hasWebAssembly() && WebAssembly.validate(decode(SIMD_PROBE));
  return simdVerdict;
}

/** The SIMD module comes first, so that most runtimes never unpack the other. */
export function inlinedBuilds(base64: string, simdLength: number, totalLength: number): Build[] {
  const between =
    (start: number, end: number): Build["instantiate"] =>
    async () =>
      WebAssembly.instantiate(decompress(decode(base64), end).subarray(start));
  return [
    { backend: "simd128", canRun: hasSimd, instantiate: between(0, simdLength) },
    { backend: "scalar", canRun: hasWebAssembly, instantiate: between(simdLength, totalLength) },
  ];
}
