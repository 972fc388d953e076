/** Telling a plain stream from an envelope, and an envelope's text from its bytes. */
import { type Aead, LwcError } from "elephant-lwc";
import { type EnvelopeHeader, readEnvelope } from "elephant-lwc/keyring";
import { readStreamHeader } from "elephant-lwc/stream";
import { UsageError } from "./failures.js";
import { type Data, dataOf, type Input } from "./input.js";
import { checkNotRewritten } from "./rewritten.js";
import { decodeText } from "./text.js";
import { AEADS } from "./values.js";

export const STREAM_HEADER_BYTES = 84;
export const ENVELOPE_HEADER_BYTES = 64;

const ENVELOPE_MAGIC = 0xe1;
/** The magic byte in base64. A quote is let through, so that it is named as the fault. */
const TEXT_START = /^["']?4Q/;
/** The start of a version-1 header as text, after the first line or word. */
const SECOND_ENVELOPE = /^\S+\s+4QE[B-F]A/;
const MAX_SPACE_BYTES = 2 ** 16;
const MAX_TEXT_BYTES = 2 ** 28;

/** Nothing of it is verified. */
export interface Sealed {
  /** As bytes, even if it came as text. */
  readonly data: Data;
  readonly aead: Aead;
  /** Undefined for a plain stream. */
  readonly envelope?: EnvelopeHeader;
}

/** What opens it, in words. */
export function keyNeededBy({ keyId, cost }: EnvelopeHeader): string {
  if (cost === undefined) return `key id ${keyId}`;
  return `a passphrase (cost ${cost}, ${2 ** (cost - 10)} MiB of memory)`;
}

export async function readWhole(data: Data, what: string, limit: number): Promise<Uint8Array> {
  const bytes = await data.readAll(limit);
  if (bytes !== undefined) return bytes;
  throw new LwcError(
    "TOO_LARGE",
    `${what} is read into memory, and so may have up to ${limit / 2 ** 20} MiB.`,
  );
}

/** It waits for more than a stream's header only while there is nothing but white space. */
async function isText(input: Input): Promise<boolean> {
  for (let length = STREAM_HEADER_BYTES; length < 2 * MAX_SPACE_BYTES; length *= 2) {
    const start = decodeText((await input.peek(length)).subarray(0, length)).trimStart();
    if (start.length > 3) return TEXT_START.test(start);
  }
  return false;
}

function notText(cause: string): LwcError {
  return new LwcError("UNSUPPORTED_FORMAT", `This begins like an envelope's text, but ${cause}.`);
}

/**
 * False if there are digits or bits beyond the last byte. It looks only at the ends, since taking
 * the white space out of a whole text can need many times its memory.
 */
function endsAlike(digits: string, bytes: Buffer): boolean {
  const wanted = bytes.subarray(-(12 + (bytes.length % 3))).toString("base64url");
  const found = digits.slice(-MAX_SPACE_BYTES).replace(/\s/g, "");
  return found.replaceAll("+", "-").replaceAll("/", "_").endsWith(wanted);
}

/** Lines may be wrapped, as by base64(1) or a mail program. */
function bytesOfText(text: string): Uint8Array {
  if (SECOND_ENVELOPE.test(text)) throw notText("holds several envelopes. Give one at a time");
  if (/^["']/.test(text)) throw notText("is in quotes");
  const digits = text.replace(/=(\s*=)?$/, "");
  // Buffer skips white space, but would also skip other characters.
  if (/[^\w+/ \t\r\n-]/.test(digits))
    throw notText("has a character that is not base64url or base64");
  const bytes = Buffer.from(digits, "base64");
  if (endsAlike(digits, bytes)) return bytes;
  throw new LwcError("AUTHENTICATION_FAILED", "The envelope's text was cut or changed at its end.");
}

function aeadNamed(algorithm: string): Aead {
  const aead = AEADS.find(({ name }) => name === algorithm);
  if (aead !== undefined) return aead;
  throw new LwcError("UNSUPPORTED_FORMAT", `This release cannot open ${algorithm} streams.`);
}

async function envelopeIn(data: Data): Promise<Sealed> {
  const envelope = readEnvelope(await data.peek(ENVELOPE_HEADER_BYTES));
  return { data, aead: aeadNamed(envelope.algorithm), envelope };
}

export async function recognise(input: Input): Promise<Sealed> {
  if (input.isTerminal) throw new UsageError("Name an encrypted file, or pipe one in.");
  const start = await input.peek(STREAM_HEADER_BYTES);
  if (start[0] === ENVELOPE_MAGIC) return envelopeIn(input);
  if (await isText(input)) {
    const text = decodeText(await readWhole(input, "An envelope's text", MAX_TEXT_BYTES));
    return envelopeIn(dataOf(bytesOfText(text.trim())));
  }
  checkNotRewritten(start.subarray(0, STREAM_HEADER_BYTES));
  return { data: input, aead: aeadNamed((await readStreamHeader(start)).algorithm) };
}
