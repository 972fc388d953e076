/** What encrypt and decrypt share: the way from an input to an output. */
import { statSync } from "node:fs";
import type { Bytes, Out } from "elephant-lwc";
import type { Flags } from "./arguments.js";
import { UsageError } from "./failures.js";
import type { Data, Input } from "./input.js";
import { isSameFile, ORDINARY, PRIVATE, writeOutput } from "./output.js";
import { Progress } from "./progress.js";

const SECRETS = ["key", "passphrase"] as const;

/** To be called before a key or a passphrase is read. */
export function checkStandardInput(path: string | undefined, flags: Flags): void {
  for (const secret of SECRETS) {
    if (path === undefined && isSameFile(flags[`${secret}-file`], "/dev/stdin"))
      throw new UsageError(`Standard input cannot carry both the ${secret} and the data.`);
  }
}

function checkOutput(flags: Flags): void {
  const isRedirected = (flags.output ?? "-") === "-";
  for (const secret of SECRETS) {
    const path = flags[`${secret}-file`];
    if (isSameFile(flags.output, path))
      throw new UsageError(`The output would replace the ${secret} file.`);
    // One terminal or socket may well carry both.
    if (isRedirected && isSameFile("/dev/stdout", path) && statSync("/dev/stdout").isFile())
      throw new UsageError(`The output would be written into the ${secret} file.`);
  }
}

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
  checkOutput(flags);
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
