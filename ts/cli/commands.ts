/** keygen, encrypt, decrypt and inspect. */
import {
  type Aead,
  type AeadKey,
  asconAead128,
  type Bytes,
  delirium,
  dumbo,
  jumbo,
  LwcError,
  type Out,
  xoodyak,
} from "elephant-lwc";
import {
  decryptStream,
  encryptStream,
  readStreamHeader,
  type StreamHeader,
  streamPlaintextLength,
} from "elephant-lwc/stream";
import type { CommandName, Flags } from "./arguments.js";
import { quote, UsageError } from "./failures.js";
import { Input, readKey } from "./input.js";
import { isSameFile, writeOutput } from "./output.js";
import { Progress } from "./progress.js";

type Command = (path: string | undefined, flags: Flags) => Promise<void>;

const AEADS: readonly Aead[] = [delirium, dumbo, jumbo, xoodyak, asconAead128];
const CHUNK_SIZES = Array.from({ length: 9 }, (_, i) => String(256 << i));
const MAX_HEADER_BYTES = 84;
const PRIVATE = 0o600;
const ORDINARY = 0o666;

async function importKey(aead: Aead, raw: Out): Promise<AeadKey> {
  try {
    return await aead.importKey(raw);
  } finally {
    raw.fill(0);
  }
}

function associatedDataOf({ "associated-data": text }: Flags): Out | undefined {
  // Node has put this in place of any bytes that it could not read.
  if (text?.includes("\ufffd")) throw new UsageError("--associated-data must be valid UTF-8.");
  return text === undefined ? undefined : new TextEncoder().encode(text);
}

function keyFor(path: string | undefined, flags: Flags): Promise<Out> {
  if (path === undefined && isSameFile(flags["key-file"], "/dev/stdin")) {
    throw new UsageError("Standard input cannot carry both the key and the data.");
  }
  return readKey(flags);
}

async function headerOf(input: Input): Promise<StreamHeader> {
  if (input.isTerminal) throw new UsageError("Name an encrypted file, or pipe one in.");
  return readStreamHeader(await input.peek(MAX_HEADER_BYTES));
}

async function* through(
  input: Input,
  transform: TransformStream<Bytes, Out>,
  progress: Progress | undefined,
): AsyncIterable<Out> {
  const chunks = input[Symbol.asyncIterator]();
  const source = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const { done, value } = await chunks.next();
      if (done) return controller.close();
      progress?.add(value.length);
      controller.enqueue(value);
    },
  });
  const reader = source.pipeThrough(transform).getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
}

async function convert(
  input: Input,
  transform: TransformStream<Bytes, Out>,
  flags: Flags,
  isCiphertext: boolean,
): Promise<void> {
  if (isSameFile(flags.output, flags["key-file"]))
    throw new UsageError("The output would replace the key file.");
  const sharesTerminal =
    input.isTerminal || ((flags.output ?? "-") === "-" && process.stdout.isTTY);
  const progress =
    process.stderr.isTTY && !flags.quiet && !sharesTerminal ? new Progress(input.size) : undefined;
  const destination = { ...flags, isCiphertext, mode: isCiphertext ? ORDINARY : PRIVATE };
  try {
    await writeOutput(destination, through(input, transform, progress));
  } finally {
    progress?.clear();
  }
}

const keygen: Command = (_, flags) => {
  const line = `${Buffer.from(delirium.generateKey().buffer).toString("hex")}\n`;
  return writeOutput({ ...flags, mode: PRIVATE }, [Buffer.from(line)]);
};

const encrypt: Command = async (path, flags) => {
  const { algorithm = delirium.name, "chunk-size": chunkSize = "65536" } = flags;
  const aead = AEADS.find(({ name }) => name === algorithm);
  if (aead === undefined) {
    throw new UsageError(
      `There is no algorithm ${quote(algorithm)}. Use ${AEADS.map(({ name }) => name).join(", ")}.`,
    );
  }
  if (!CHUNK_SIZES.includes(chunkSize))
    throw new UsageError(`--chunk-size takes one of ${CHUNK_SIZES.join(", ")}.`);
  const key = await importKey(aead, await keyFor(path, flags));
  const options = { associatedData: associatedDataOf(flags), chunkSize: Number(chunkSize) };
  await convert(new Input(path), encryptStream(key, options), flags, true);
};

const decrypt: Command = async (path, flags) => {
  const raw = await keyFor(path, flags);
  const input = new Input(path);
  const { algorithm } = await headerOf(input);
  const aead = AEADS.find(({ name }) => name === algorithm);
  if (aead === undefined)
    throw new LwcError("UNSUPPORTED_FORMAT", `This release cannot open ${algorithm} streams.`);
  const transform = decryptStream(await importKey(aead, raw), {
    associatedData: associatedDataOf(flags),
  });
  await convert(input, transform, flags, false);
};

const inspect: Command = async (path, flags) => {
  const input = new Input(path);
  const { version, algorithm, chunkSize } = await headerOf(input);
  let length = input.size ?? 0;
  if (input.size === undefined) for await (const bytes of input) length += bytes.length;
  const plaintextLength = streamPlaintextLength(algorithm, length, chunkSize);
  const report = flags.json
    ? [JSON.stringify({ version, algorithm, chunkSize, plaintextLength })]
    : [
        `format      elephant-lwc stream, version ${version}`,
        `algorithm   ${algorithm}`,
        `chunk size  ${chunkSize} bytes`,
        `plaintext   ${plaintextLength} bytes`,
        "Nothing is verified without the key.",
      ];
  await writeOutput({ mode: ORDINARY }, [Buffer.from(`${report.join("\n")}\n`)]);
};

export const COMMANDS: Readonly<Record<CommandName, Command>> = {
  keygen,
  encrypt,
  decrypt,
  inspect,
};
