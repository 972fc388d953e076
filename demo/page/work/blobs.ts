/** Between Blobs and streams, in memory that does not grow with the file. */
import type { Out } from "elephant-lwc";

const READ_BYTES = 2 ** 20;

export interface Controls {
  readonly signal: AbortSignal;
  readonly onProgress: (share: number) => void;
}

export async function bytesOf(blob: Blob): Promise<Out> {
  try {
    return new Uint8Array(await blob.arrayBuffer());
  } catch (cause) {
    throw new Error(
      "The browser cannot read it. It is a folder, or was moved or changed since you chose it.",
      { cause },
    );
  }
}

/** Not `blob.stream()`, which some browsers fill with far more than was asked for. */
export function slicesOf(blob: Blob): ReadableStream<Out> {
  let at = 0;
  return new ReadableStream({
    async pull(controller) {
      controller.enqueue(await bytesOf(blob.slice(at, at + READ_BYTES)));
      at += READ_BYTES;
      if (at >= blob.size) controller.close();
    },
  });
}

/**
 * It resolves only if the stream ends without an error. A Response lets the browser keep a large
 * Blob on disk, but hides why its stream failed, so that comes from the reader.
 */
export async function collect(
  stream: ReadableStream<Out>,
  expectedSize: number,
  { signal, onProgress }: Controls,
): Promise<Blob> {
  const reader = stream.getReader();
  const stop = (): Promise<void> => reader.cancel().catch(() => {});
  let size = 0;
  const relay = new ReadableStream<Out>({
    async pull(controller) {
      const { value } = await reader.read().catch(() => ({ value: undefined }));
      if (value === undefined) return controller.close();
      size += value.length;
      controller.enqueue(value);
      onProgress(size / Math.max(expectedSize, 1));
    },
  });
  try {
    signal.throwIfAborted();
    signal.addEventListener("abort", stop);
    const stored = new Response(relay).blob().catch(() => {
      throw new Error("The browser has no room for the result. Use the command line.");
    });
    const [blob] = await Promise.all([stored, reader.closed]);
    // A stream that was cancelled looks as if it had ended.
    signal.throwIfAborted();
    return blob;
  } finally {
    signal.removeEventListener("abort", stop);
    void stop();
  }
}
