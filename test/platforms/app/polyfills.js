/** What an app adds to Hermes for text and streams. */
import { TextDecoder, TextEncoder } from "@zxing/text-encoding/cjs/encoding.js";
import { decode, encode } from "base-64";
import { ReadableStream, TransformStream, WritableStream } from "web-streams-polyfill";

export function installPolyfills() {
  Object.assign(globalThis, { atob: decode, btoa: encode, TextDecoder, TextEncoder });
  Object.assign(globalThis, { ReadableStream, TransformStream, WritableStream });
}
