/**
 * Times contenders in short, interleaved rounds. A machine's speed drifts, so each ratio is
 * taken within a round, and the median over the rounds is reported.
 */
import { Bench } from "tinybench";

export interface Contender {
  readonly name: string;
  readonly isAsync: boolean;
  readonly run: () => unknown;
}

/** One piece of work, done by each contender. Ratios are to the first. */
export interface Trial {
  readonly work: string;
  /** What one run covers. */
  readonly bytes: number;
  readonly items: number;
  readonly contenders: readonly Contender[];
}

export interface Figure {
  readonly work: string;
  readonly bytes: number;
  readonly items: number;
  readonly candidate: string;
  /** For one run. */
  readonly nanoseconds: number;
  /** How many times faster than the trial's first contender. */
  readonly ratio: number;
  readonly ratioQuartiles: readonly [number, number];
}

/** Long enough for engines to have replaced their first, quick compilation. */
const WARM_UP_MILLISECONDS = 30;
const SAMPLE_MILLISECONDS = 0.5;
/** A round holds several runs where it can, or the median would miss their garbage collection. */
const ROUND = { runs: 8, minMilliseconds: 5, maxMilliseconds: 60 };

function quantile(values: readonly number[], fraction: number): number {
  const sorted = [...values].sort((a, b) => a - b);
  return sorted[Math.round(fraction * (sorted.length - 1))] ?? Number.NaN;
}

/** The mean milliseconds of one run, so that garbage collection is paid for. */
async function time(
  { run, isAsync }: Contender,
  repeats: number,
  milliseconds: number,
): Promise<number> {
  const sample = isAsync
    ? async (): Promise<void> => {
        for (let i = 0; i < repeats; i++) await run();
      }
    : (): void => {
        for (let i = 0; i < repeats; i++) run();
      };
  const bench = new Bench({ time: milliseconds, iterations: 1, warmup: false, throws: true });
  const [task] = await bench.add("sample", sample, { async: isAsync }).run();
  if (task?.result.state !== "completed") throw new Error("A benchmark did not complete.");
  return task.result.latency.mean / repeats;
}

export async function measure(trial: Trial, rounds: number): Promise<Figure[]> {
  const entries: { sample: () => Promise<number>; contender: Contender; times: number[] }[] = [];
  for (const contender of trial.contenders) {
    const estimate = await time(contender, 1, WARM_UP_MILLISECONDS);
    const repeats = Math.ceil(SAMPLE_MILLISECONDS / estimate);
    const wanted = Math.max(ROUND.runs * estimate, ROUND.minMilliseconds);
    const milliseconds = Math.min(wanted, ROUND.maxMilliseconds);
    entries.push({ sample: () => time(contender, repeats, milliseconds), contender, times: [] });
  }
  for (let round = 0; round < rounds; round++) {
    // Back and forth, so that no contender always inherits the same one's garbage.
    for (const entry of round % 2 === 0 ? entries : entries.toReversed()) {
      entry.times.push(await entry.sample());
    }
  }
  const baseline = entries[0]?.times ?? [];
  return entries.map(({ contender, times }) => {
    const ratios = times.map(
      (milliseconds, round) => (baseline[round] ?? Number.NaN) / milliseconds,
    );
    return {
      work: trial.work,
      bytes: trial.bytes,
      items: trial.items,
      candidate: contender.name,
      nanoseconds: 1e6 * quantile(times, 0.5),
      ratio: quantile(ratios, 0.5),
      ratioQuartiles: [quantile(ratios, 0.25), quantile(ratios, 0.75)],
    };
  });
}
