/** Keys as people save and paste them. No error repeats any of the text. */

import { classOf, describe, invalidArgument } from "../errors.js";
import type { Bytes, Out } from "../types.js";
import { asBytes, isUint8Array } from "./bytes.js";
import { strictDecoder } from "./host/services.js";
import { fromJsonObject } from "./key-json.js";
import { fromSpelling, notAKey } from "./key-spellings.js";
import { withoutQuotes, withoutVariable } from "./key-wrappers.js";

const MAX_LENGTH = 8192;

/** Any but white space. Hermes has no Unicode classes. */
const CONTROL_CHARACTER = /[^\s -~\xa0-\uffff]/;

/** A key's text is ASCII, so in UTF-16 a mark or a zero byte gives the byte order away. */
function decodeFile(bytes: Uint8Array): string {
  const [first, second] = bytes;
  const isBigEndian = first === 0 || (first === 0xfe && second === 0xff);
  const isUtf16 = isBigEndian || second === 0 || (first === 0xff && second === 0xfe);
  const decode = strictDecoder(isUtf16 ? "utf-16le" : "utf-8");
  const copy = Uint8Array.from(bytes, (byte, i) => (isBigEndian ? (bytes[i ^ 1] ?? byte) : byte));
  try {
    const text = decode(copy);
    if (!CONTROL_CHARACTER.test(text)) return text;
  } catch {
    // Reported below, like any other binary data.
  } finally {
    copy.fill(0);
  }
  throw notAKey("it is binary data, not UTF-8 or UTF-16 text. Write a raw key as hex first");
}

function textOf(value: unknown): string {
  if (typeof value !== "string" && !isUint8Array(value) && classOf(value) !== "ArrayBuffer") {
    throw invalidArgument(`text must be a string or a file's bytes, not ${describe(value)}.`);
  }
  const given = typeof value === "string" ? value : asBytes(value, "text");
  if (given.length > MAX_LENGTH)
    throw notAKey(`it is too long. The limit is ${MAX_LENGTH} characters, or bytes of a file`);
  return typeof given === "string" ? given : decodeFile(given);
}

/**
 * The bytes of a 16- or 32-byte key that is written as hex, base64, base64url, an array or a JWK,
 * bare, in quotes or as the one variable of a .env file.
 * Give a key file as its bytes, so that UTF-16 is recognised. A passphrase is not a key.
 */
export function parseKey(text: string | Bytes): Out {
  // A byte order mark counts as white space.
  const key = withoutQuotes(withoutVariable(textOf(text).trim()));
  // A C array has neither a string nor a name and a colon after its brace.
  return /^\{\s*(["'“]|\w+\s*:)/.test(key) ? fromJsonObject(key) : fromSpelling(key);
}
