/** What RFC 9112 asks of a request's head, beyond what Node's parser checks. */
import type { IncomingMessage } from "node:http";
import { Refusal } from "../refusal.js";

/** A name or an address, and perhaps a port. There is no user's name. */
const AUTHORITY = /^(\[[\w:.%~-]+\]|[\w.~%!$&'()*+,;=-]+)(:\d*)?$/;

function checkHost({ headers, httpVersion, rawHeaders }: IncomingMessage): void {
  const count = rawHeaders.filter((text, i) => i % 2 === 0 && /^host$/i.test(text)).length;
  if (count > 1 || (count === 0 && httpVersion !== "1.0"))
    throw new Refusal(400, "A request has one Host header.");
  if (headers.host && !AUTHORITY.test(headers.host))
    throw new Refusal(400, "The Host header is malformed.");
}

export function checkHead(request: IncomingMessage): void {
  const { expect, "transfer-encoding": coding } = request.headers;
  const isOld = request.httpVersion === "1.0";
  if (request.httpVersionMajor !== 1) throw new Refusal(505, "The service speaks HTTP/1.1.");
  checkHost(request);
  if (coding !== undefined && isOld)
    throw new Refusal(400, "HTTP/1.0 has no Transfer-Encoding.", { Connection: "close" });
  // Node would undo the chunks alone, and the other coding would be stored as the file.
  if (coding !== undefined && !/^chunked$/i.test(coding))
    throw new Refusal(501, "The only transfer coding is chunked.");
  if (expect && !isOld && !/^100-continue$/i.test(expect))
    throw new Refusal(417, "The only expectation is 100-continue.");
}

/**
 * The decoded segments of a target in origin or absolute form. They are split first, so `%2F`
 * is no separator. Dot segments stay as they are, which no route accepts.
 */
export function segmentsOf(target: string): string[] {
  const [, authority, path = ""] = /^(?:https?:\/\/([^/?]*))?([^?]*)/i.exec(target) ?? [];
  if (authority !== undefined && !AUTHORITY.test(authority))
    throw new Refusal(400, "The target's host is malformed.");
  if (!path.startsWith("/")) return [];
  try {
    return path.slice(1).split("/").map(decodeURIComponent);
  } catch {
    throw new Refusal(400, "The target's percent-encoding is malformed.");
  }
}
