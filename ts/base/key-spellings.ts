/** The ways to spell a key's bytes: hex, base64 and lists. No error repeats any of the text. */

import { invalidArgument, type LwcError } from "../errors.js";
import type { Out } from "../types.js";
import { allocateSecret } from "./bytes.js";
import { decodeBase64, encodeBase64 } from "./host/services.js";

export function notAKey(cause: string): LwcError {
  return invalidArgument(`This is not a key: ${cause}.`);
}

export function keyOf(values: readonly number[], form: string): Out {
  if (values.length !== 16 && values.length !== 32) {
    throw notAKey(`as ${form} it has ${values.length} bytes, and a key has 16 or 32`);
  }
  const key = allocateSecret(values.length);
  key.set(values);
  return key;
}

export function notAByte(index: number): LwcError {
  return notAKey(`element ${index + 1} of the array is not a byte such as 0x2b or 43`);
}

function byteOfElement(element: string, index: number): number {
  const digits = /^(0x[\da-f]{1,2}|0|[1-9]\d{0,2})u?$/i.exec(element.trim())?.[1];
  if (digits === undefined || Number(digits) > 255) throw notAByte(index);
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
  if (/"\s*:/.test(code)) throw notAKey("it has JSON, but with a comment or other text around it");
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

/** As in JSON, and with hex elements as in JavaScript, Python and Rust. */
function fromBrackets(text: string): Out {
  const list = /^\[([^[\]]*)\][,;]?$/.exec(text)?.[1];
  if (list === undefined) throw notAKey("it begins with a bracket, but is not one array");
  return keyOf(list.trim() === "" ? [] : elementsOf(list), "an array");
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

export function isBase64(text: string): boolean {
  return /^[\w+/-]+={0,2}$/.test(text);
}

export function fromBase64(text: string): Out {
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

/** `text` has no white space at its ends. */
export function fromSpelling(text: string): Out {
  if (text === "") throw notAKey("it is empty");
  if (text.startsWith("[")) return fromBrackets(text);
  if (/[{}]/.test(text)) return fromCArray(text);
  // Without braces, a list of bare numbers could be hex or decimal.
  if (/^0x\w+\s*,/i.test(text)) return fromCArray(`{${text}\n}`);
  if (/^[\da-f\s:]+$/i.test(text) || /^0x[\da-fx\s:]+$/i.test(text)) return fromHex(text);
  if (isBase64(text)) return fromBase64(text);
  if (/^(#|\/\/|\/\*)/.test(text))
    throw notAKey("it has a comment, but not the .env variable or C array that may go with one");
  if (/[\r\n]/.test(text)) throw notAKey("it has several lines, and they are not all hex");
  if (/["'`“”‘’]/.test(text))
    throw notAKey("it has quotes, but is not one key in one pair of them");
  if (/^\d+\s*,[\d\s,]+$/.test(text))
    throw notAKey("its numbers could be hex or decimal. Put decimal ones in [ ]");
  throw notAKey("it is not hex, base64, an array or a JWK. A passphrase is not a key");
}
