/** What encrypt and decrypt share: the way from an input to an output. */
import type { Bytes, Out } from "elephant-lwc";
import type { Flags } from "./arguments.js";
import type { Data, Input } from "./input.js";
import { ORDINARY, PRIVATE, writeOutput } from "./output.js";
import { Progress } from "./progress.js";

export async function* piecesOf(stream: ReadableStream<Out>): AsyncIterable<Out> {
  const reader = stream.getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
}

export function through(
  data: Data,
  transform: TransformStream<Bytes, Out>,
  progress: Progress,
): AsyncIterable<Out> {
  const chunks = data[Symbol.asyncIterator]();
  progress.begin(data.size);
  const source = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const { done, value } = await chunks.next();
      if (done) return controller.close();
      progress.add(value.length);
      controller.enqueue(value);
    },
  });
  return piecesOf(source.pipeThrough(transform));
}

/** The generator `produce` starts only once the destination has been accepted. */
export async function convert(
  input: Input,
  flags: Flags,
  isCiphertext: boolean,
  produce: (progress: Progress) => AsyncGenerator<Uint8Array>,
): Promise<void> {
  const sharesTerminal =
    input.isTerminal || ((flags.output ?? "-") === "-" && process.stdout.isTTY);
  const progress = new Progress(process.stderr.isTTY && !flags.quiet && !sharesTerminal);
  const destination = { ...flags, isCiphertext, mode: isCiphertext ? ORDINARY : PRIVATE };
  try {
    await writeOutput(destination, produce(progress));
  } finally {
    progress.clear();
  }
}
