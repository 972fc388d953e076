/** Conditional requests, in the order of RFC 9110, 13.2.2. */
import type { IncomingMessage } from "node:http";
import { Refusal } from "../refusal.js";

export interface Version {
  /** A strong entity tag, with its quotes. */
  readonly tag: string;
  /** In whole seconds, as HTTP's dates are. */
  readonly modified: Date;
}

/** One tag of a list, with the commas around it. A tag may itself hold a comma. */
const LISTED_TAG = /[ \t,]*((?:W\/)?"[^"]*")[ \t]*(?:,[ \t,]*|$)/gy;

/** The present form of a date, and the two obsolete ones. `Date.parse` alone takes much else. */
const DATE =
  /^(\w{3}, \d\d \w{3} \d{4}|\w{6,9}, \d\d-\w{3}-\d\d) [\d:]{8} GMT$|^\w{3} \w{3} [ \d]\d [\d:]{8} \d{4}$/;

/** NaN, which fails every comparison, for a field that is to be ignored. */
function timeOf(field: string | undefined): number {
  if (field === undefined || !DATE.test(field)) return Number.NaN;
  return Date.parse(field.endsWith("GMT") ? field : `${field} GMT`);
}

/** The tags up to the first flaw, and whether there is none. */
function listOf(field: string): { tags: (string | undefined)[]; isValid: boolean } {
  const found = [...field.matchAll(LISTED_TAG)];
  const length = found.reduce((sum, [text]) => sum + text.length, 0);
  return { tags: found.map(([, tag]) => tag), isValid: length === field.length };
}

/**
 * `version` is undefined where there is no file. Gives "not modified" only for GET and HEAD,
 * and throws a 412 for any other condition that fails.
 */
export function checkConditions(
  { headers, method }: IncomingMessage,
  version: Version | undefined,
): "proceed" | "not modified" {
  const { "if-match": match, "if-none-match": noneMatch } = headers;
  const failure = (name: string): Refusal => new Refusal(412, `The ${name} condition fails.`);
  if (version === undefined) {
    if (match !== undefined) throw failure("If-Match");
    return "proceed";
  }
  const { tag } = version;
  const modified = version.modified.getTime();
  const isRead = method === "GET" || method === "HEAD";

  if (match !== undefined) {
    if (match !== "*" && !listOf(match).tags.includes(tag)) throw failure("If-Match");
  } else if (modified > timeOf(headers["if-unmodified-since"])) {
    throw failure("If-Unmodified-Since");
  }

  if (noneMatch === undefined)
    return isRead && modified <= timeOf(headers["if-modified-since"]) ? "not modified" : "proceed";
  const { tags, isValid } = listOf(noneMatch);
  if (noneMatch === "*" || tags.includes(tag) || tags.includes(`W/${tag}`)) {
    if (isRead) return "not modified";
    throw failure("If-None-Match");
  }
  // Its sender meant to protect something.
  if (!isValid && !isRead) throw new Refusal(400, "If-None-Match is * or a list of quoted tags.");
  return "proceed";
}
