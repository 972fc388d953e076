/** Keys as people save and paste them. No error repeats any of the text. */

import { classOf, describe, invalidArgument, type LwcError } from "../errors.js";
import type { Bytes, Out } from "../types.js";
import { allocateSecret, asBytes, isUint8Array } from "./bytes.js";
import { decodeBase64, encodeBase64, strictDecoder } from "./host/services.js";

const MAX_LENGTH = 8192;

/** Any but white space. Hermes has no Unicode classes. */
const CONTROL_CHARACTER = /[^\s -~\xa0-\uffff]/;

function notAKey(cause: string): LwcError {
  return invalidArgument(`This is not a key: ${cause}.`);
}

function keyOf(values: readonly number[], form: string): Out {
  if (values.length !== 16 && values.length !== 32) {
    throw notAKey(`as ${form} it has ${values.length} bytes, and a key has 16 or 32`);
  }
  const key = allocateSecret(values.length);
  key.set(values);
  return key;
}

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

function byteOfElement(element: string, index: number): number {
  const digits = /^(0x[\da-f]{1,2}|0|[1-9]\d{0,2})u?$/i.exec(element.trim())?.[1];
  if (digits === undefined || Number(digits) > 255) {
    throw notAKey(`element ${index + 1} of the array is not a byte such as 0x2b or 43`);
  }
  return Number(digits);
}

function elementsOf(list: string): number[] {
  return list.replace(/,\s*$/, "").split(",").map(byteOfElement);
}

/** With or without its declaration, and the length variable that `xxd -i` adds. */
function fromCArray(text: string): Out {
  const code = text
    .replace(/\/\*[\s\S]*?\*\/|\/\/.*/g, " ")
    .replace(/\s+/g, " ")
    .trim();
  const match = /^(?:([\w ]+)\[ ?(\w*) ?\][\w ]*= ?)?\{([^{}]*)\} ?;?(?:[\w ]+_len = \d+;)?$/.exec(
    code,
  );
  if (match === null) throw notAKey("it has a brace, but is not one C array");
  const [, declaration = "char", size = "", list = ""] = match;
  if (!/\b(char|u?int8_t|u8|byte|uchar)\b/i.test(declaration)) {
    throw notAKey("the array's elements are not bytes");
  }
  const values = elementsOf(list);
  if (!Number.isNaN(Number(size)) && size !== "" && Number(size) !== values.length) {
    throw notAKey(`the array has ${values.length} elements, which is not its declared size`);
  }
  return keyOf(values, "a C array");
}

function fromHex(text: string): Out {
  const groups = text.split(/\s*:\s*|\s+/);
  const prefixed = groups.filter((group) => /^0x/i.test(group)).length;
  if (prefixed > 1 && prefixed === groups.length) return keyOf(groups.map(byteOfElement), "hex");
  const digits = groups.join(" ").replace(/^0x/i, "").split(" ");
  if (digits.some((group) => !/^[\da-f]+$/i.test(group))) {
    throw notAKey("it looks like hex, but has a stray 0x, colon or letter");
  }
  if (digits.some((group) => group.length % 2 === 1)) {
    throw notAKey(`${digits.length > 1 ? "a group" : "it"} has an odd number of hex digits`);
  }
  if (/^(0x)?\w{32}\s*[\r\n]\s*\w{32}$/i.test(text)) {
    throw notAKey("its two lines could be two keys. Keep one, or join them for a 32-byte key");
  }
  return keyOf(
    (digits.join("").match(/../g) ?? []).map((pair) => Number.parseInt(pair, 16)),
    "hex",
  );
}

function fromBase64(text: string): Out {
  if (/[+/]/.test(text) && /[-_]/.test(text)) throw notAKey("it mixes base64 with base64url");
  const standard = text.replaceAll("-", "+").replaceAll("_", "/");
  const digits = standard.replace(/=+$/, "");
  if (digits.length !== 22 && digits.length !== 43) {
    throw notAKey(
      `it has ${text.length} characters and is not hex, while base64 has 24 or 44 (22 or 43 without padding). A passphrase is not a key`,
    );
  }
  const binary = decodeBase64(digits);
  // Base64 of a key ends in unused zero bits, which most words of that length lack.
  const canonical = encodeBase64(binary);
  if (standard !== canonical && standard !== canonical.replace(/=+$/, "")) {
    throw notAKey("its last characters are not those of base64. A passphrase is not a key");
  }
  return keyOf(
    Array.from(binary, (character) => character.charCodeAt(0)),
    "base64",
  );
}

function textOf(value: unknown): string {
  if (typeof value !== "string" && !isUint8Array(value) && classOf(value) !== "ArrayBuffer") {
    throw invalidArgument(`text must be a string or a file's bytes, not ${describe(value)}.`);
  }
  const given = typeof value === "string" ? value : asBytes(value, "text");
  if (given.length > MAX_LENGTH) throw notAKey("it is far too long");
  return typeof given === "string" ? given : decodeFile(given);
}

/**
 * The bytes of a 16- or 32-byte key that is written as hex, base64, base64url or a C array.
 * Give a key file as its bytes, so that UTF-16 is recognised. A passphrase is not a key.
 */
export function parseKey(text: string | Bytes): Out {
  // A byte order mark counts as white space.
  const trimmed = textOf(text).trim();
  if (trimmed === "") throw notAKey("it is empty");
  if (/[{}]/.test(trimmed)) return fromCArray(trimmed);
  // Without braces, a list of bare numbers could be hex or decimal.
  if (/^0x\w+\s*,/i.test(trimmed)) return fromCArray(`{${trimmed}\n}`);
  if (/^[\da-f\s:]+$/i.test(trimmed) || /^0x[\da-fx\s:]+$/i.test(trimmed)) return fromHex(trimmed);
  if (/^[\w+/-]+={0,2}$/.test(trimmed)) return fromBase64(trimmed);
  if (/^["'“‘]/.test(trimmed)) throw notAKey("it is in quotes");
  if (/[\r\n]/.test(trimmed)) throw notAKey("it has several lines, and they are not all hex");
  throw notAKey("it is not hex, base64 or a C array. A passphrase is not a key");
}
