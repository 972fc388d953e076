/** The same bytes in one call and through a stream. */
import { type Aead, type Bytes, delirium, dumbo, type Out } from "elephant-lwc";
import { createPool } from "elephant-lwc/pool";
import { decryptStream, encryptStream } from "elephant-lwc/stream";
import { counting, expectBytes, ours } from "../candidates.js";
import type { Trial } from "../measure.js";
import type { Direction } from "./messages.js";
import { type Section, sizeLabel } from "./section.js";

/** As Node reads a file. */
const WRITE_BYTES = 65536;

export async function pump(
  input: Out,
  transform: TransformStream<Bytes, Out>,
  receive?: (bytes: Out) => void,
): Promise<void> {
  let at = 0;
  const source = new ReadableStream<Out>({
    pull(controller) {
      controller.enqueue(input.subarray(at, at + WRITE_BYTES));
      at += WRITE_BYTES;
      if (at >= input.length) controller.close();
    },
  });
  const reader = source.pipeThrough(transform).getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read())
    receive?.(next.value);
}

export async function collect(input: Out, transform: TransformStream<Bytes, Out>): Promise<Out> {
  const parts: Out[] = [];
  await pump(input, transform, (bytes) => parts.push(bytes));
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}

async function* trialsOf(
  aead: Aead,
  directions: readonly Direction[],
  bytes: number,
): AsyncIterable<Trial> {
  const oneShot = await ours(aead);
  const key = await aead.importKey(counting(aead.keyLength));
  const nonce = counting(aead.nonceLength);
  const message = counting(bytes);
  const stream = await collect(message, encryptStream(key));
  const pool = await createPool({ size: 2 });
  try {
    expectBytes("A stream", await collect(stream, decryptStream(key, { pool })), message);
    expectBytes(
      "A stream",
      await collect(await collect(message, encryptStream(key, { pool })), decryptStream(key)),
      message,
    );
    for (const direction of directions) {
      const [whole, input, transform] =
        direction === "encrypt"
          ? [message, message, encryptStream]
          : [await key.encrypt(nonce, message), stream, decryptStream];
      yield {
        work: `${aead.name}, ${direction} ${sizeLabel(bytes)}`,
        bytes,
        items: 1,
        contenders: [
          { name: "one call", isAsync: true, run: () => oneShot[direction](nonce, whole) },
          { name: "stream", isAsync: true, run: () => pump(input, transform(key)) },
          {
            name: "stream, pool of two",
            isAsync: true,
            run: () => pump(input, transform(key, { pool })),
          },
        ],
      };
    }
  } finally {
    await pool.close();
  }
}

function trialsAt(mebibytes: number): Section["trials"] {
  return async function* () {
    yield* trialsOf(delirium, ["encrypt", "decrypt"], mebibytes * 2 ** 20);
    yield* trialsOf(dumbo, ["encrypt"], mebibytes * 2 ** 20);
  };
}

export const streams: Section = {
  name: "streams",
  title: "Streams, written 64 KiB at a time",
  unit: "MB/s",
  isTall: true,
  trials: trialsAt(16),
};

export const streamsAtScale: Section = {
  ...streams,
  name: "streams-tenfold",
  title: "Streams ten times as long",
  isOptional: true,
  trials: trialsAt(160),
};
