/** decrypt: a plain stream or an envelope, whole or a range of it. */
import type { Bytes, Out } from "elephant-lwc";
import type { EnvelopeKey } from "elephant-lwc/keyring";
import { decryptStream, openStream, type StreamFile, type StreamSource } from "elephant-lwc/stream";
import type { Flags } from "./arguments.js";
import { convert, piecesOf, through } from "./convert.js";
import { UsageError } from "./failures.js";
import { type Data, dataOf, type Input, openInput } from "./input.js";
import { checkStandardInput } from "./overlap.js";
import type { Progress } from "./progress.js";
import { readWhole, recognise, type Sealed } from "./sealed.js";
import {
  envelopeKeyFrom,
  type Offer,
  readOffer,
  streamKeyFrom,
  unrecognised,
  withAdvice,
} from "./unlock.js";
import { associatedDataOf, type Range, rangeOf } from "./values.js";

const MAX_MESSAGE_BYTES = 2 ** 30;

interface Request {
  readonly options: { readonly associatedData: Out | undefined };
  readonly range: Range | undefined;
}

/** An envelope's key is one, and a bare key is made into one. */
interface StreamOpener {
  decryptStream(options: Request["options"]): TransformStream<Bytes, Out>;
  openStream(source: StreamSource, options: Request["options"]): Promise<StreamFile>;
}

/** As in HTTP, a range may end beyond the plaintext, but must begin within it. */
function within(size: number, { start, end }: Range): Range {
  if (start < size) return { start, end: Math.min(end, size) };
  throw new Error(`--range begins beyond the end: the plaintext has ${size} bytes.`);
}

async function* fromStream(
  opener: StreamOpener,
  data: Data,
  { options, range }: Request,
  progress: Progress,
): AsyncGenerator<Out> {
  if (range === undefined) return yield* through(data, opener.decryptStream(options), progress);
  const source = { size: data.size ?? 0, read: data.readAt.bind(data) };
  const file = await opener.openStream(source, options);
  try {
    const { start, end } = within(file.size, range);
    progress.begin(end - start);
    for await (const bytes of piecesOf(file.stream(start, end))) {
      progress.add(bytes.length);
      yield bytes;
    }
  } finally {
    file.close();
  }
}

async function* fromMessage(
  key: EnvelopeKey,
  message: Uint8Array,
  { options, range }: Request,
): AsyncGenerator<Uint8Array> {
  const plaintext = await key.open(message, options);
  const part = range && within(plaintext.length, range);
  yield* dataOf(plaintext.subarray(part?.start, part?.end));
}

async function openSealed(
  path: string | undefined,
  flags: Flags,
  offer: Offer,
): Promise<Sealed & { readonly input: Input }> {
  try {
    const input = openInput(path, flags);
    if (flags.range === undefined || input.size !== undefined)
      return { input, ...(await recognise(input)) };
  } catch (error) {
    throw unrecognised(error, offer);
  }
  throw new UsageError("--range needs a file to seek in, not a pipe or a device. Name the file.");
}

export async function decrypt(path: string | undefined, flags: Flags): Promise<void> {
  const range = rangeOf(flags);
  checkStandardInput(path, flags);
  const offer = await readOffer(flags);
  const { input, data, aead, envelope } = await openSealed(path, flags, offer);
  const request = { options: { associatedData: associatedDataOf(flags) }, range };

  if (envelope === undefined) {
    const key = await streamKeyFrom(offer, aead);
    const opener: StreamOpener = {
      decryptStream: (options) => decryptStream(key, options),
      openStream: (source, options) => openStream(key, source, options),
    };
    return convert(input, flags, false, (progress) => fromStream(opener, data, request, progress));
  }

  const unlock = await envelopeKeyFrom(offer, aead, envelope);
  const message =
    envelope.body === "message"
      ? await readWhole(data, "An envelope that holds one message", MAX_MESSAGE_BYTES)
      : undefined;
  await convert(input, flags, false, async function* (progress) {
    const key = await unlock();
    try {
      yield* message
        ? fromMessage(key, message, request)
        : fromStream(key, data, request, progress);
    } catch (error) {
      throw withAdvice(error, envelope);
    } finally {
      key.destroy();
    }
  });
}
