/** Results as JSON and as links. Whatever comes in is a stranger's. */
import { deflateSync, Inflate, strToU8 } from "fflate";
import * as v from "valibot";
import { toBase64Url } from "../../demo/ui/base64url.js";
import { asExported, FORMAT, type Report, report } from "./report.js";

export const MAX_IMPORT_BYTES = 2 ** 20;
const LINK_PREFIX = "#result=";
const MAX_LINK_LENGTH = 100_000;

function tooLarge(): Error {
  return new Error("It is larger than 1 MiB, which no result is.");
}

function shortened(value: unknown): unknown {
  return typeof value === "number" ? asExported(value) : value;
}

export function toJson(result: Report, indent?: number): string {
  return JSON.stringify(result, (_, value) => shortened(value), indent);
}

export function toFragment(result: Report): string {
  return LINK_PREFIX + toBase64Url(deflateSync(strToU8(toJson(result)), { level: 9 }));
}

function parseJson(text: string): unknown {
  if (text.trim() === "") throw new Error("It is empty.");
  if (/^"?label"?[,;\t]/.test(text))
    throw new Error("It is the CSV export, which is for spreadsheets. Load the JSON.");
  try {
    // Without --silent, npm prints lines of its own in front.
    return JSON.parse(text.replace(/^(?:\s*> [^\r\n]*)+/, ""));
  } catch {
    throw new Error("It is not JSON, or it is cut short.");
  }
}

/** In UTF-8, or in UTF-16 as PowerShell saves a command's output. */
export function fromFile(bytes: Uint8Array): Report {
  if (bytes.length > MAX_IMPORT_BYTES) throw tooLarge();
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  let text: string;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error("It is not text in UTF-8 or UTF-16.");
  }
  const value = parseJson(text) as { format?: unknown; version?: unknown } | null;
  if (value?.format !== FORMAT) throw new Error("It is not a result of this benchmark.");
  if (typeof value.version === "number" && value.version > 1)
    throw new Error("It is from a later release of this benchmark.");
  const parsed = v.safeParse(report, value);
  if (parsed.success) return parsed.output;
  throw new Error(`Its field ${v.getDotPath(parsed.issues[0])} is missing or not valid.`);
}

export function hasFragment(link: string): boolean {
  return link.includes(LINK_PREFIX);
}

/** It inflates in small steps, so that a short link cannot make much work. */
function inflate(packed: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(MAX_IMPORT_BYTES);
  let length = 0;
  const inflater = new Inflate((part) => {
    bytes.set(part, length);
    length += part.length;
  });
  for (let at = 0; at < packed.length; at += 1024)
    inflater.push(packed.subarray(at, at + 1024), at + 1024 >= packed.length);
  return bytes.subarray(0, length);
}

export function fromLink(link: string): Report {
  if (!hasFragment(link)) throw new Error("It is not a link to a result.");
  if (link.length > MAX_LINK_LENGTH) throw tooLarge();
  const base64 = link
    .slice(link.indexOf(LINK_PREFIX) + LINK_PREFIX.length)
    // A link that is copied out of a sentence brings its punctuation along.
    .replace(/[\s>)\].,;!"']{1,8}$/, "")
    .replaceAll("-", "+")
    .replaceAll("_", "/");
  let bytes: Uint8Array;
  try {
    bytes = inflate(Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)));
  } catch (error) {
    throw error instanceof RangeError ? tooLarge() : new Error("The link is damaged or cut short.");
  }
  return fromFile(bytes);
}
