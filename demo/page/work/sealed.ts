/** What encrypted data says of itself. Nothing of it is verified. */
import { type EnvelopeHeader, readEnvelope } from "elephant-lwc/keyring";
import { readStreamHeader } from "elephant-lwc/stream";
import { checkNotRewritten } from "../../../ts/cli/rewritten.js";
import { decodeText } from "../../../ts/cli/text.js";
import { type Algorithm, algorithmNamed } from "./algorithms.js";
import { fromBase64 } from "./base64.js";
import { bytesOf } from "./blobs.js";
import { checkSize, LIMITS, USE_COMMAND_LINE } from "./limits.js";

const ENVELOPE_MAGIC = 0xe1;
const ENVELOPE_HEADER_BYTES = 64;
const STREAM_MAGIC = "lwc-strm";
const STREAM_HEADER_BYTES = 84;
/** As much white space as the command line takes in front of a text. */
const PEEK_BYTES = 2 ** 16;
/** Either magic in base64. A quote is let through, so that it is named as the fault. */
const TEXT_START = /^\s*["'“]?(4Q|bHdjLXN0cm)/;
const SECOND_TEXT = /^\s*\S+\s+(4QE[B-F]A|bHdjLXN0cm)/;

export interface Sealed {
  /** As bytes, even if it came as text. */
  readonly data: Blob;
  readonly algorithm: Algorithm;
  /** Undefined for a plain stream. */
  readonly envelope: EnvelopeHeader | undefined;
  /** Where the headers end. */
  readonly bodyAt: number;
}

async function fromText(input: Blob): Promise<Blob> {
  checkSize(input.size, LIMITS.wholeFile, "Encrypted text in a file", USE_COMMAND_LINE);
  const text = decodeText(await bytesOf(input));
  if (SECOND_TEXT.test(text)) throw new Error("These are several encrypted texts. Give just one.");
  return new Blob([fromBase64(text)]);
}

async function fromBytes(data: Blob): Promise<Sealed> {
  const start = await bytesOf(data.slice(0, ENVELOPE_HEADER_BYTES + STREAM_HEADER_BYTES));
  const envelope = start[0] === ENVELOPE_MAGIC ? readEnvelope(start) : undefined;
  const at = envelope ? ENVELOPE_HEADER_BYTES : 0;
  if (envelope?.body === "message")
    return { data, envelope, algorithm: algorithmNamed(envelope.algorithm), bodyAt: at };
  const stream = await readStreamHeader(start.subarray(at));
  const algorithm = algorithmNamed((envelope ?? stream).algorithm);
  return { data, envelope, algorithm, bodyAt: at + stream.headerLength };
}

/** A plain stream or any envelope, as bytes or as text. */
export async function recognise(input: Blob): Promise<Sealed> {
  const start = await bytesOf(input.slice(0, PEEK_BYTES));
  if (start.length === 0) throw new Error("It is empty, so there is nothing to decrypt.");
  if (start[0] === ENVELOPE_MAGIC) return fromBytes(input);
  const text = decodeText(start);
  if (TEXT_START.test(text)) return fromBytes(await fromText(input));
  checkNotRewritten(start.subarray(0, STREAM_HEADER_BYTES));
  if (text.startsWith(STREAM_MAGIC)) return fromBytes(input);
  throw new Error("This was not encrypted by elephant-lwc, or its beginning is missing.");
}

/** A copy in which one byte after the headers has every bit flipped. */
export async function withByteFlipped(sealed: Sealed): Promise<[damaged: Sealed, at: number]> {
  const { data, bodyAt } = sealed;
  if (data.size <= bodyAt) throw new Error("It was cut: it has no byte after its header to flip.");
  const at = bodyAt + Math.floor(Math.random() * (data.size - bodyAt));
  const flipped = (await bytesOf(data.slice(at, at + 1))).map((byte) => ~byte);
  return [{ ...sealed, data: new Blob([data.slice(0, at), flipped, data.slice(at + 1)]) }, at];
}
