/** Text as bytes, and envelopes as text. */
import { allocate, asBytes, isUint8Array } from "../base/bytes.js";
import { decodeBase64, encodeBase64, encodeUtf8, strictDecoder } from "../base/host/services.js";
import { classOf, describe, invalidArgument, LwcError } from "../errors.js";
import { unsupported } from "../streams/layout.js";
import type { Out } from "../types.js";

/** Of UTF-8. Its envelope's text then fits every engine's longest string. */
const MAX_TEXT_BYTES = 2 ** 27;
/** A multiple of three. Replacing in a whole text would take V8 40 bytes for each match. */
const PIECE_BYTES = 6144;

export function checkLength({ length }: ArrayLike<unknown>, name: string, limit: number): void {
  if (length > limit)
    throw new LwcError("TOO_LARGE", `${name} takes up to ${limit} bytes; this has more.`);
}

export function asString(value: unknown, name: string, hint = ""): string {
  if (typeof value === "string") return value;
  throw invalidArgument(`${name} must be a string, not ${describe(value)}.${hint}`);
}

/** A lone surrogate would become U+FFFD, and so two texts the same. */
export function utf8Of(text: string, name: string, limit = MAX_TEXT_BYTES): Out {
  checkLength(text, name, limit);
  if (/[\ud800-\udfff]/u.test(text)) throw invalidArgument(`${name} has a lone surrogate.`);
  const bytes = encodeUtf8(text);
  if (bytes.length > limit) checkLength(bytes.fill(0), name, limit);
  return bytes;
}

export function asTextOrBytes(value: unknown, name: string, textLimit?: number): Uint8Array {
  if (typeof value === "string") return utf8Of(value, name, textLimit);
  if (isUint8Array(value) || classOf(value) === "ArrayBuffer") return asBytes(value, name);
  throw invalidArgument(`${name} must be a string or bytes, not ${describe(value)}.`);
}

/** It wipes `plaintext`. */
export function textOf(plaintext: Out): string {
  try {
    const decode = strictDecoder("utf-8", true);
    try {
      return decode(plaintext);
    } catch {
      throw invalidArgument("The envelope is genuine, but holds no UTF-8 text. Use open.");
    }
  } finally {
    plaintext.fill(0);
  }
}

function toUrlForm(base64: string): string {
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function digitsOf(binary: string): string {
  return toUrlForm(encodeBase64(binary));
}

export function toTextForm(envelope: Uint8Array): string {
  let text = "";
  for (let at = 0; at < envelope.length; at += PIECE_BYTES) {
    const piece = envelope.subarray(at, at + PIECE_BYTES) as unknown as number[];
    text += digitsOf(String.fromCharCode.apply(null, piece));
  }
  return text;
}

export function fromTextForm(value: unknown): Out {
  const given = asString(value, "envelope", " For bytes, use open.");
  checkLength(given, "envelope", 2 * MAX_TEXT_BYTES);
  const digits = given.trim().replace(/==?$/, "");
  const stray = /[^\w+/-]/.exec(digits)?.[0];
  if (stray) {
    const fault = stray.trim() ? "is neither base64url nor base64" : "has a space or a line break";
    throw unsupported(`This is not an envelope's text: it ${fault}.`);
  }
  const bytes = allocate(Math.floor((3 * digits.length) / 4));
  // One digit more than a multiple of four stands for no byte.
  const usedLength = Math.ceil((4 * bytes.length) / 3);
  let binary = "";
  for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
    const piece = digits.slice((4 * at) / 3, Math.min((4 * (at + PIECE_BYTES)) / 3, usedLength));
    binary = decodeBase64(piece.replaceAll("-", "+").replaceAll("_", "/"));
    for (let i = 0; i < binary.length; i++) bytes[at + i] = binary.charCodeAt(i);
  }
  // Digits or bits beyond the last byte are damage. Only the header is kept, which then fails.
  const rest = bytes.length % 3;
  const ending = digitsOf(binary.slice(binary.length - rest));
  const isWhole = ending === toUrlForm(digits.slice((4 * (bytes.length - rest)) / 3));
  return isWhole ? bytes : bytes.subarray(0, 64);
}
