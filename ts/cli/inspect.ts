/** inspect: what a stream or an envelope says of itself. */
import { LwcError } from "elephant-lwc";
import { readStreamHeader, streamPlaintextLength } from "elephant-lwc/stream";
import type { Flags } from "./arguments.js";
import { type Data, openInput } from "./input.js";
import { ORDINARY, writeOutput } from "./output.js";
import {
  ENVELOPE_HEADER_BYTES,
  keyNeededBy,
  recognise,
  type Sealed,
  STREAM_HEADER_BYTES,
} from "./sealed.js";

/** The only one that readEnvelope accepts. */
const ENVELOPE_VERSION = 1;

interface Body {
  readonly version: number;
  readonly algorithm: string;
  readonly chunkSize?: number;
  readonly plaintextLength: number;
}

async function lengthOf(data: Data): Promise<number> {
  let length = data.size ?? 0;
  if (data.size === undefined) for await (const bytes of data) length += bytes.length;
  return length;
}

async function streamAt(offset: number, data: Data): Promise<Body> {
  const start = await data.peek(offset + STREAM_HEADER_BYTES);
  const { version, algorithm, chunkSize } = await readStreamHeader(start.subarray(offset));
  const length = (await lengthOf(data)) - offset;
  const plaintextLength = streamPlaintextLength(algorithm, length, chunkSize);
  return { version, algorithm, chunkSize, plaintextLength };
}

async function bodyOf({ data, aead, envelope }: Sealed): Promise<Body> {
  if (envelope === undefined) return streamAt(0, data);
  const facts = { version: ENVELOPE_VERSION, algorithm: aead.name };
  if (envelope.body === "stream")
    return { ...(await streamAt(ENVELOPE_HEADER_BYTES, data)), ...facts };
  const plaintextLength = (await lengthOf(data)) - ENVELOPE_HEADER_BYTES - aead.tagLength;
  if (plaintextLength >= 0) return { ...facts, plaintextLength };
  throw new LwcError("AUTHENTICATION_FAILED", "The envelope was cut: it ends before its tag does.");
}

export async function inspect(path: string | undefined, flags: Flags): Promise<void> {
  const sealed = await recognise(openInput(path, flags));
  const { envelope } = sealed;
  const body = await bodyOf(sealed);
  const report = flags.json
    ? [JSON.stringify(envelope ? { format: "envelope", ...body, ...envelope } : body)]
    : [
        `format      elephant-lwc ${envelope ? "envelope" : "stream"}, version ${body.version}`,
        ...(envelope
          ? [`needs       ${keyNeededBy(envelope)}`, `body        ${envelope.body}`]
          : []),
        `algorithm   ${body.algorithm}`,
        ...(body.chunkSize ? [`chunk size  ${body.chunkSize} bytes`] : []),
        `plaintext   ${body.plaintextLength} bytes`,
        `Nothing is verified without the ${envelope?.cost ? "passphrase" : "key"}.`,
      ];
  await writeOutput({ mode: ORDINARY }, [Buffer.from(`${report.join("\n")}\n`)]);
}
