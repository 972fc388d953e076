/** A module's SIMD and scalar builds, compressed together and inlined as base64. */
import { decodeBase64 } from "../base/host/services.js";
import { instanceOf, type WindowBuild, windowBuild } from "./builds.js";
import { decompress } from "./lzma.js";

/** (module (func (drop (i8x16.splat (i32.const 0))))) */
const SIMD_PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 9, 1, 7, 0, 65, 0, 253, 15, 26,
  11,
];

function decode(base64: string): Uint8Array<ArrayBuffer> {
  const text = decodeBase64(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** A sandbox may leave a stub in the place of WebAssembly, or a getter that throws. */
function holds(question: () => boolean): boolean {
  try {
    return question() === true;
  } catch {
    return false;
  }
}

function hasWebAssembly(): boolean {
  return holds(() => typeof WebAssembly.instantiate === "function");
}

let isSimdProven = false;

function hasSimd(): boolean {
  isSimdProven ||= holds(() => WebAssembly.validate(new Uint8Array(SIMD_PROBE)));
  return isSimdProven && hasWebAssembly();
}

/** The SIMD module comes first, so that most runtimes never unpack the other. */
export function inlinedBuilds(
  base64: string,
  simdLength: number,
  totalLength: number,
): WindowBuild[] {
  const between =
    (start: number, end: number): WindowBuild["instantiate"] =>
    (isSync) => {
      const bytes = decompress(decode(base64), end).subarray(start);
      return isSync ? instanceOf(new WebAssembly.Module(bytes)) : WebAssembly.instantiate(bytes);
    };
  return [
    windowBuild("simd128", hasSimd, between(0, simdLength)),
    windowBuild("scalar", hasWebAssembly, between(simdLength, totalLength)),
  ];
}
