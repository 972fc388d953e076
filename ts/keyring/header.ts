/** What anyone can know of an envelope without its key. docs/keyring.md defines the format. */
import { asBytes } from "../base/bytes.js";
import { randomNonce } from "../base/random.js";
import { authenticationFailed, LwcError } from "../errors.js";
import { STREAM_ALGORITHMS } from "../generated/stream-algorithms.js";
import { ENVELOPE_MAGIC, SALT_LENGTH, textHint, unsupported } from "../streams/layout.js";
import type { Bytes } from "../types.js";
import { fromTextForm } from "./text.js";
import type { EnvelopeHeader } from "./types.js";

export const HEADER_LENGTH = 64;
export const COMMITMENT_AT = 32;
export const MIN_COST = 10;
export const MAX_COST = 20;

/** The bits of an envelope's kind. */
export const HAS_STREAM = 1;
export const HAS_PASSPHRASE = 2;

/** By their first letters. */
const NEIGHBOURS: Record<string, string> = {
  "4QE": " It is the text of one, for openText.",
  lwc: " It is the stream of a bare key.",
};

/** The key id, or the cost and three zeros. */
export function lockValueOf(header: Uint8Array): number {
  let value = 0;
  for (let i = 4; i < 8; i++) value = 256 * value + (header[i] ?? 0);
  return value;
}

/** All but the commitment. */
export function beginHeader(
  header: Uint8Array,
  streamId: number,
  kind: number,
  lockValue: number,
): void {
  header[0] = ENVELOPE_MAGIC;
  header[1] = 1;
  header[2] = streamId;
  header[3] = kind;
  for (let i = 4; i < 8; i++) header[i] = lockValue >>> (56 - 8 * i);
  header.set(randomNonce(SALT_LENGTH), 8);
}

function unknown(what: string): never {
  throw unsupported(`The envelope's header has ${what}. It is damaged, or from a later release.`);
}

/** Checks as much as there is, and gives the algorithm's name once that is there. */
export function checkFormat(start: Uint8Array): string | undefined {
  const { length, 0: magic = ENVELOPE_MAGIC, 1: version = 1, 2: id, 3: kind = 0 } = start;
  if (magic !== ENVELOPE_MAGIC) {
    const hint = NEIGHBOURS[String.fromCharCode(...start.subarray(0, 3))] ?? textHint(start);
    throw unsupported(`This is not an elephant-lwc envelope.${hint}`);
  }
  const algorithm = STREAM_ALGORITHMS.find(({ streamId }) => streamId === id)?.name;
  const value = lockValueOf(start);
  const cost = value / 2 ** 24;
  if (version !== 1) unknown(`the unknown version ${version}`);
  if (length > 2 && !algorithm) unknown(`the unknown algorithm id ${id}`);
  if (kind > 3) unknown(`the unknown kind ${kind}`);
  if (kind & HAS_PASSPHRASE) {
    if (length > 4 && (cost % 1 || cost < MIN_COST || cost > MAX_COST)) unknown("an unknown cost");
  } else if (length > 7 && value === 0) unknown("the key id 0");
  return algorithm;
}

/** Reads what an envelope says of itself, without a key. Its first 64 bytes are enough. */
export function readEnvelope(envelope: Bytes | string): EnvelopeHeader {
  const bytes =
    typeof envelope === "string"
      ? fromTextForm(envelope.trim().slice(0, 88))
      : asBytes(envelope, "envelope");
  const algorithm = checkFormat(bytes) as string;
  const kind = bytes[3] ?? HAS_STREAM;
  if (bytes.length < HEADER_LENGTH) {
    if (!(kind & HAS_STREAM)) throw authenticationFailed();
    throw new LwcError("TRUNCATED", "The envelope is incomplete: it ends inside its header.");
  }
  return {
    algorithm,
    body: kind & HAS_STREAM ? "stream" : "message",
    ...(kind & HAS_PASSPHRASE ? { cost: bytes[4] as number } : { keyId: lockValueOf(bytes) }),
  };
}
