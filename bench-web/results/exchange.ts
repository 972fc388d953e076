/** Results as JSON, CSV and links. Whatever comes in is a stranger's. */
import { deflateSync, Inflate, strToU8 } from "fflate";
import Papa from "papaparse";
import * as v from "valibot";
import { FORMAT, megabytesPerSecond, type Report, report } from "./report.js";

export const MAX_IMPORT_BYTES = 2 ** 20;
const LINK_PREFIX = "#result=";
const MAX_LINK_LENGTH = 100_000;

function tooLarge(): Error {
  return new Error("It is larger than 1 MiB, which no result is.");
}

function shortened(value: unknown): unknown {
  return typeof value === "number" && !Number.isInteger(value)
    ? Number(value.toPrecision(4))
    : value;
}

export function toJson(result: Report, indent?: number): string {
  return JSON.stringify(result, (_, value) => shortened(value), indent);
}

/** A row for each figure. A spreadsheet shows every cell as it is, and runs none as a formula. */
export function toCsv({
  label,
  date,
  runtime,
  processor,
  build,
  backend,
  results,
}: Report): string {
  const rows = results.map(({ nanosecondsQuartiles, ratioQuartiles, ...figure }) => ({
    ...{ label, date, runtime, processor, build, backend },
    ...figure,
    megabytesPerSecond: megabytesPerSecond(figure.bytes, figure.nanoseconds),
    nanosecondsQ1: nanosecondsQuartiles[0],
    nanosecondsQ3: nanosecondsQuartiles[1],
    ratioQ1: ratioQuartiles[0],
    ratioQ3: ratioQuartiles[1],
  }));
  // A spreadsheet that splits at semicolons or tabs ignores the quotes, so those count as starts too.
  const inert = (text: string): string => text.replace(/(?:^|[;\t\r\n])[\s"]*(?=[=+\-@])/g, "$&'");
  const cells = JSON.parse(
    JSON.stringify(rows, (_, value) =>
      typeof value === "string" ? inert(value) : shortened(value),
    ),
  ) as object[];
  // The mark tells Excel that this is UTF-8.
  return `\ufeff${Papa.unparse(cells)}\r\n`;
}

export function toFragment(result: Report): string {
  const packed = deflateSync(strToU8(toJson(result)), { level: 9 });
  const base64 = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
  return LINK_PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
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
