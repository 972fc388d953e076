/** The format of results, version 1. Every later release must read it. */
import * as v from "valibot";

export const FORMAT = "elephant-lwc benchmark";
export const MAX_TEXT_LENGTH = 200;

const text = v.pipe(v.string(), v.maxLength(MAX_TEXT_LENGTH));
const amount = v.pipe(v.number(), v.minValue(0), v.maxValue(1e15));
const positive = v.pipe(amount, v.minValue(1e-9));
const spread = v.tuple([positive, positive]);

const figure = v.object({
  section: v.pipe(text, v.slug()),
  work: text,
  candidate: text,
  /** What one run covers, and how long it takes. */
  bytes: amount,
  items: positive,
  /** How many rounds it is the median of. The first release did not record it. */
  rounds: v.optional(positive),
  nanoseconds: positive,
  nanosecondsQuartiles: spread,
  /** The median of each round's ratio to the trial's first contender. The page does not use it. */
  ratio: positive,
  ratioQuartiles: spread,
});

export const report = v.object({
  format: v.literal(FORMAT),
  version: v.literal(1),
  label: text,
  date: v.pipe(text, v.isoTimestamp()),
  runtime: text,
  processor: text,
  build: text,
  /** The default one. */
  backend: text,
  /** The fewest behind any figure. In the first release's quick run, it was the most. */
  rounds: positive,
  /** In milliseconds, like `coldStart`: the first import of a key and one short message. */
  timerTick: positive,
  coldStart: v.optional(amount),
  /** The speed of one fixed job late in the run, relative to early in it. */
  drift: positive,
  wasHidden: v.optional(v.boolean()),
  isPartial: v.optional(v.boolean()),
  /** A partial run that was not cancelled has stalled or failed. */
  wasCancelled: v.optional(v.boolean()),
  results: v.pipe(v.array(figure), v.minLength(1), v.maxLength(2000)),
});

export type Figure = v.InferOutput<typeof figure>;
export type Report = v.InferOutput<typeof report>;
export type Measured = Pick<
  Report,
  "backend" | "rounds" | "timerTick" | "coldStart" | "drift" | "results"
>;

/** Exports keep four digits of a fraction, which is more than any clock here can tell. */
export function asExported(value: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(4));
}

export function megabytesPerSecond(bytes: number, nanoseconds: number): number {
  return (1000 * bytes) / nanoseconds;
}
