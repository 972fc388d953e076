/** What anyone can know of a stream without its key. docs/streams.md defines the format. */

import { asLength } from "../base/options.js";
import { describe, invalidArgument, LwcError } from "../errors.js";
import { STREAM_ALGORITHMS } from "../generated/stream-algorithms.js";

/** What a stream's header says. Nothing of it is verified. */
export interface StreamHeader {
  readonly version: number;
  /** The `name` of the algorithm that opens the stream. */
  readonly algorithm: string;
  /** Bytes of plaintext in every chunk but the last. */
  readonly chunkSize: number;
  readonly tagLength: number;
  readonly headerLength: number;
}

const MAGIC = "lwc-strm";
const PARAMS_LENGTH = 12;
const MAX_CHUNKS = 2 ** 32 - 1;
export const ENVELOPE_MAGIC = 0xe1;
export const SALT_LENGTH = 24;
export const HEADER_TAG_AT = 68;
export const MAX_HEADER_LENGTH = 84;
export const MAX_CHUNK_SIZE = 65536;

function isChunkSize(value: unknown): value is number {
  return (
    typeof value === "number" &&
    value >= 256 &&
    value <= MAX_CHUNK_SIZE &&
    value === 2 ** Math.round(Math.log2(value))
  );
}

export function layoutOf(algorithm: unknown, chunkSize: unknown = MAX_CHUNK_SIZE): StreamHeader {
  const known = STREAM_ALGORITHMS.find(({ name }) => name === algorithm);
  if (known === undefined) {
    const arrived = typeof algorithm === "string" ? JSON.stringify(algorithm) : describe(algorithm);
    throw invalidArgument(
      `algorithm must be the name of one that has streams, such as "delirium", not ${arrived}.`,
    );
  }
  if (!isChunkSize(chunkSize)) {
    const arrived = typeof chunkSize === "number" ? chunkSize : describe(chunkSize);
    throw invalidArgument(`chunkSize must be a power of two from 256 to 65536, not ${arrived}.`);
  }
  const { name, tagLength } = known;
  const headerLength = HEADER_TAG_AT + tagLength;
  return { version: 1, algorithm: name, chunkSize, tagLength, headerLength };
}

export function unsupported(message: string): LwcError {
  return new LwcError("UNSUPPORTED_FORMAT", message);
}

/** For bytes that are no stream or envelope: a byte order mark tells why. */
export function textHint([first = 0, second = 0]: Uint8Array): string {
  return first + second === 0xff + 0xfe ? " It is UTF-16 text, as PowerShell's > writes." : "";
}

export function truncated(where: string): LwcError {
  return new LwcError("TRUNCATED", `The stream is incomplete: it ends ${where}.`);
}

export function tooManyChunks(): LwcError {
  return new LwcError("TOO_LARGE", "A stream holds at most 2^32 - 1 chunks.");
}

/** Checks as much as there is, and gives nothing until the parameters are whole. */
export function parseParams(bytes: Uint8Array): StreamHeader | undefined {
  if (bytes.subarray(0, MAGIC.length).some((byte, i) => byte !== MAGIC.charCodeAt(i))) {
    const hint =
      bytes[0] === ENVELOPE_MAGIC
        ? " A keyring or a passphrase opens an envelope."
        : textHint(bytes);
    throw unsupported(
      `This is not an elephant-lwc stream: it does not begin with "${MAGIC}".${hint}`,
    );
  }
  if (bytes.length < PARAMS_LENGTH) return undefined;
  const [version, id = 0, chunkBits = 0, reserved] = bytes.subarray(MAGIC.length, PARAMS_LENGTH);
  const algorithm = STREAM_ALGORITHMS.find(({ streamId }) => streamId === id)?.name;
  const unknown = (what: string): LwcError =>
    unsupported(`The stream's header has ${what}. It is damaged, or from a later release.`);
  if (version !== 1) throw unknown(`the unknown version ${version}`);
  if (algorithm === undefined) throw unknown(`the unknown algorithm id ${id}`);
  if (!isChunkSize(2 ** chunkBits)) throw unknown(`the unknown chunk size 2^${chunkBits}`);
  if (reserved !== 0) throw unknown("a reserved byte that is not 0");
  return layoutOf(algorithm, 2 ** chunkBits);
}

export function parseHeader(bytes: Uint8Array): StreamHeader {
  const header = parseParams(bytes);
  if (header === undefined || bytes.length < header.headerLength)
    throw truncated("inside its header");
  return header;
}

/** The length of the stream that holds `plaintextLength` bytes. */
export function streamLength(
  algorithm: string,
  plaintextLength: number,
  chunkSize?: number,
): number {
  const layout = layoutOf(algorithm, chunkSize);
  const chunks = Math.floor(asLength(plaintextLength) / layout.chunkSize) + 1;
  if (chunks > MAX_CHUNKS) throw tooManyChunks();
  return layout.headerLength + plaintextLength + chunks * layout.tagLength;
}

/** The length of the plaintext in a stream of `length` bytes. Only decryption verifies it. */
export function streamPlaintextLength(
  algorithm: string,
  length: number,
  chunkSize?: number,
): number {
  const layout = layoutOf(algorithm, chunkSize);
  const bodyLength = asLength(length) - layout.headerLength;
  const step = layout.chunkSize + layout.tagLength;
  if (bodyLength < 0) throw truncated("inside its header");
  const chunks = Math.floor(bodyLength / step) + 1;
  if (bodyLength % step < layout.tagLength) throw truncated("before its last chunk");
  if (chunks > MAX_CHUNKS) throw tooManyChunks();
  return bodyLength - chunks * layout.tagLength;
}
