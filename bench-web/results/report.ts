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
  nanoseconds: positive,
  nanosecondsQuartiles: spread,
  /** How many times faster than the trial's first contender. */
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
  rounds: positive,
  /** In milliseconds, like `coldStart`: the first import of a key and one short message. */
  timerTick: positive,
  coldStart: v.optional(amount),
  /** The speed of one fixed job late in the run, relative to early in it. */
  drift: positive,
  wasHidden: v.optional(v.boolean()),
  isPartial: v.optional(v.boolean()),
  results: v.pipe(v.array(figure), v.minLength(1), v.maxLength(2000)),
});

export type Figure = v.InferOutput<typeof figure>;
export type Report = v.InferOutput<typeof report>;
export type Measured = Pick<
  Report,
  "backend" | "rounds" | "timerTick" | "coldStart" | "drift" | "results"
>;

const MAX_DRIFT = 1.15;
const MAX_TICK_MILLISECONDS = 2;

export function warningsOf({
  drift,
  timerTick,
  wasHidden,
  isPartial,
}: Pick<Report, "drift" | "timerTick" | "wasHidden" | "isPartial">): string[] {
  const change = `${Math.round(100 * Math.abs(drift - 1))}% ${drift < 1 ? "slower" : "faster"}`;
  return [
    Math.max(drift, 1 / drift) > MAX_DRIFT &&
      `The device became ${change} during the run. Trust the ratios more than the speeds.`,
    isPartial && "The browser stalled before the end, so the last figures are missing.",
    wasHidden && "The tab was hidden during the run, which browsers answer by slowing it down.",
    timerTick > MAX_TICK_MILLISECONDS &&
      `The clock ticks only every ${timerTick.toFixed(0)} ms, so the figures are rough.`,
  ].filter((warning) => typeof warning === "string");
}

export function megabytesPerSecond(bytes: number, nanoseconds: number): number {
  return (1000 * bytes) / nanoseconds;
}
