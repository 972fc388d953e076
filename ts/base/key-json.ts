/** Keys in JSON: a JWK, and what JSON.stringify makes of bytes. */

import type { Out } from "../types.js";
import { fromBase64, isBase64, keyOf, notAByte, notAKey } from "./key-spellings.js";

type Members = Readonly<Record<string, unknown>>;

export function parseJson(text: string, what: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // The engine's error quotes the text, and so is not even kept as the cause.
    throw notAKey(`it looks like ${what}, but is not valid JSON`);
  }
}

function fromNumbers(values: readonly unknown[]): Out {
  const bytes = values.map((value, index) => {
    if (typeof value !== "number" || value !== (value & 0xff)) throw notAByte(index);
    return value;
  });
  return keyOf(bytes, "JSON");
}

/** RFC 7518, section 6.4. */
function fromJwk(jwk: unknown): Out {
  const { kty, k } = (jwk ?? {}) as Members;
  if (kty === undefined) throw notAKey('it is JSON, but has no "kty" as a JWK does');
  if (kty !== "oct") throw notAKey('the JWK\'s "kty" is not "oct", that of a symmetric key');
  if (typeof k !== "string") throw notAKey('the JWK has no string "k"');
  // Never as hex: 32 such digits are also 24 bytes of base64url.
  if (!isBase64(k) || !/^(.{22}|.{43})$/.test(k.replace(/=+$/, "")))
    throw notAKey('the JWK\'s "k" is not 16 or 32 bytes in base64url');
  return fromBase64(k);
}

export function fromJsonObject(text: string): Out {
  const object = parseJson(text, "a JWK") as Members;
  const { keys, type, data } = object;
  if (Array.isArray(keys) && keys.length !== 1)
    throw notAKey(`it is a set of ${keys.length} JWKs. Keep one`);
  // JSON.parse would keep the last of them in silence.
  const names = text.match(/"(k|data|\d+)"(?=\s*:)/g) ?? [];
  if (new Set(names).size < names.length) throw notAKey("the JSON has a member twice. Keep one");
  if (Array.isArray(keys)) return fromJwk(keys[0]);
  if (type === "Buffer" && Array.isArray(data)) return fromNumbers(data);
  const isUint8Array = Object.keys(object).every((name, index) => name === String(index));
  return isUint8Array ? fromNumbers(Object.values(object)) : fromJwk(object);
}
