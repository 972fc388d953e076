/** What the options' values mean. */
import type { Aead, Out } from "elephant-lwc";
import { asconAead128, delirium, dumbo, jumbo, xoodyak } from "elephant-lwc/native";
import type { Flags } from "./arguments.js";
import { quote, UsageError } from "./failures.js";

export const AEADS: readonly Aead[] = [delirium, dumbo, jumbo, xoodyak, asconAead128];

const CHUNK_SIZES = Array.from({ length: 9 }, (_, i) => String(256 << i));
const COSTS = Array.from({ length: 11 }, (_, i) => String(10 + i));
const MAX_CONTEXT_BYTES = 2 ** 16;

/** From `start` up to but not including `end`, which may be infinite. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

export function algorithmOf({ algorithm = delirium.name }: Flags): Aead {
  const aead = AEADS.find(({ name }) => name === algorithm);
  if (aead !== undefined) return aead;
  throw new UsageError(
    `There is no algorithm ${quote(algorithm)}. Use ${AEADS.map(({ name }) => name).join(", ")}.`,
  );
}

export function chunkSizeOf({ "chunk-size": chunkSize = "65536" }: Flags): number {
  if (CHUNK_SIZES.includes(chunkSize)) return Number(chunkSize);
  throw new UsageError(`--chunk-size takes one of ${CHUNK_SIZES.join(", ")}.`);
}

export function costOf(flags: Flags, name: "cost" | "max-cost"): number | undefined {
  const text = flags[name];
  if (text === undefined) return undefined;
  if (COSTS.includes(text)) return Number(text);
  throw new UsageError(`--${name} takes a whole number from ${COSTS[0]} to ${COSTS.at(-1)}.`);
}

function utf8Of(text: string, name: keyof Flags): Out {
  // Node has put this in place of any bytes that it could not read.
  if (text.includes("\ufffd")) throw new UsageError(`--${name} must be valid UTF-8.`);
  return new TextEncoder().encode(text);
}

export function associatedDataOf({ "associated-data": text }: Flags): Out | undefined {
  return text === undefined ? undefined : utf8Of(text, "associated-data");
}

export function contextsOf({ context = [] }: Flags): Out[] {
  const contexts = context.map((text) => utf8Of(text, "context"));
  if (contexts.every(({ length }) => length <= MAX_CONTEXT_BYTES)) return contexts;
  throw new UsageError(`--context takes up to ${MAX_CONTEXT_BYTES} bytes.`);
}

export function rangeOf({ range }: Flags): Range | undefined {
  if (range === undefined) return undefined;
  const [, first, last] = /^(\d+)-(\d+)?$/.exec(range) ?? [];
  if (first === undefined)
    throw new UsageError("--range takes FIRST-LAST or FIRST-, in bytes from 0, such as 0-1023.");
  if (last !== undefined && BigInt(last) < BigInt(first))
    throw new UsageError("--range ends before it begins.");
  return { start: Number(first), end: Number(last ?? Number.POSITIVE_INFINITY) + 1 };
}
