/** The `Range` and `If-Range` headers (RFC 9110, 14 and 13.1.5). */
import type { IncomingMessage } from "node:http";
import parseRange, { type Range } from "range-parser";
import { Refusal } from "../refusal.js";

/**
 * The one range to serve, with both ends, or undefined for the whole file. Several ranges get the
 * whole file, as HTTP allows. So does a date in `If-Range`: a second may see two uploads.
 */
export function rangeOf(
  { headers, method }: IncomingMessage,
  length: number,
  tag: string,
): Range | undefined {
  if (!headers.range || method !== "GET" || (headers["if-range"] ?? tag) !== tag) return undefined;
  const [, unit, list = ""] = /^([^=]+)=(.*)$/.exec(headers.range) ?? [];
  if (unit !== undefined && unit.toLowerCase() !== "bytes") return undefined;

  // The parser refuses empty elements, and a suffix that is longer than the file.
  const specs = list.split(",").flatMap((spec) => spec.trim() || []);
  if (length === 0 && specs.some((spec) => /^-0*[1-9]\d*$/.test(spec))) return undefined;
  const clamped = specs.map((spec) => (/^-\d+$/.test(spec) && -spec > length ? "0-" : spec));
  const ranges = parseRange(length, `bytes=${clamped.join()}`);

  if (ranges === -2) throw new Refusal(400, "The Range header is malformed.");
  if (ranges === -1) {
    throw new Refusal(416, "The range is not within the file.", {
      "Content-Range": `bytes */${length}`,
    });
  }
  return ranges.length === 1 ? ranges[0] : undefined;
}
