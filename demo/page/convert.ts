/** Encrypting and decrypting a Blob, with the key that the page shows. */
import {
  type Aead,
  type AeadKey,
  asconAead128,
  delirium,
  dumbo,
  jumbo,
  LwcError,
  type Out,
  parseKey,
  xoodyak,
} from "elephant-lwc";
import { decryptStream, encryptStream, readStreamHeader } from "elephant-lwc/stream";
import { byId, messageOf } from "../dom.js";

export const AEADS: readonly Aead[] = [delirium, dumbo, jumbo, xoodyak, asconAead128];

const READ_BYTES = 2 ** 20;

export interface Controls {
  readonly signal?: AbortSignal;
  readonly onProgress?: (share: number) => void;
}

export function importKey(
  algorithm = byId("algorithm", HTMLSelectElement).value,
): Promise<AeadKey> {
  const aead = AEADS.find(({ name }) => name === algorithm);
  if (aead === undefined) throw new Error(`This page cannot open ${algorithm} streams.`);
  const text = byId("key", HTMLInputElement).value;
  if (text.trim() === "") throw new Error("Generate or paste a key first.");
  return aead.importKey(parseKey(text));
}

/** Not `blob.stream()`, which some browsers fill with far more than was asked for. */
function slicesOf(blob: Blob, { onProgress }: Controls): ReadableStream<ArrayBuffer> {
  let at = 0;
  return new ReadableStream({
    async pull(controller) {
      controller.enqueue(await blob.slice(at, at + READ_BYTES).arrayBuffer());
      at += READ_BYTES;
      onProgress?.(Math.min(at / blob.size, 1));
      if (at >= blob.size) controller.close();
    },
  });
}

/** A Response lets the browser keep a large Blob on disk, but hides why its stream failed. */
async function toBlob(stream: ReadableStream<Out>): Promise<Blob> {
  const reader = stream.getReader();
  const relay = new ReadableStream<Out>({
    async pull(controller) {
      const { value } = await reader.read().catch(() => ({ value: undefined }));
      if (value === undefined) controller.close();
      else controller.enqueue(value);
    },
  });
  const response = new Response(relay, { headers: { "Content-Type": "application/octet-stream" } });
  const stored = response.blob().catch(() => {
    throw new Error("The browser has no room for the result. The command line has no such limit.");
  });
  try {
    const [blob] = await Promise.all([stored, reader.closed]);
    return blob;
  } finally {
    reader.cancel().catch(() => {});
  }
}

export async function convert(
  direction: "encrypt" | "decrypt",
  input: Blob,
  controls: Controls = {},
): Promise<Blob> {
  const key = await importKey(
    direction === "decrypt" ? (await readStreamHeader(input)).algorithm : undefined,
  );
  const transform = (direction === "decrypt" ? decryptStream : encryptStream)(key);
  key.destroy();
  const { signal } = controls;
  return toBlob(slicesOf(input, controls).pipeThrough(transform, signal && { signal }));
}

/** A copy in which one byte after the header has every bit flipped. */
export async function withByteFlipped(
  stream: Blob,
): Promise<{ readonly at: number; readonly damaged: Blob }> {
  const { headerLength } = await readStreamHeader(stream);
  const at = headerLength + Math.floor(Math.random() * (stream.size - headerLength));
  const flipped = new Uint8Array(await stream.slice(at, at + 1).arrayBuffer()).map((byte) => ~byte);
  return { at, damaged: new Blob([stream.slice(0, at), flipped, stream.slice(at + 1)]) };
}

export function explain(error: unknown): string {
  return error instanceof LwcError && error.code !== "INVALID_ARGUMENT"
    ? `Refused. ${error.message} (${error.code})`
    : messageOf(error);
}
