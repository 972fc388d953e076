/**
 * Times contenders in short, interleaved rounds, so that a machine's drift reaches them all alike.
 * A figure is the median over the rounds.
 */
import { Bench } from "tinybench";
import type { Figure } from "./results/report.js";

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

/** Times are in milliseconds. */
export interface Effort {
  /** The least. A trial that has time left goes on. */
  readonly rounds: number;
  /** A round holds several runs where it can, or the median would miss their garbage collection. */
  readonly maxRound: number;
  readonly timerTick: number;
}

/** A trial's place in a run that is planned by time. Times are those of `performance.now()`. */
export interface Slot {
  readonly deadline: number;
  /** Hears, after each contender's turn, when the trial is likely to end. */
  readonly onTurn: (end: number) => void;
}

const WARM_UP = { milliseconds: 15, maxSpells: 8, settledGain: 1.1 };
const SAMPLE = { minMilliseconds: 0.5, minTicks: 2 };
const ROUND = { runs: 8, minMilliseconds: 5, minTicks: 15 };

export function quantile(values: readonly number[], fraction: number): number {
  const sorted = [...values].sort((a, b) => a - b);
  return sorted[Math.round(fraction * (sorted.length - 1))] ?? Number.NaN;
}

/** Browsers coarsen their clocks on purpose, to anything from 5 µs to 100 ms. */
export function measureTimerTick(now = (): number => performance.now()): number {
  const steps: number[] = [];
  for (let last = now(); steps.length < 9; ) {
    const time = now();
    if (time > last) steps.push(time - last);
    last = time;
  }
  return quantile(steps, 0.5);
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

/** Runs until it stops getting faster, as engines replace their first, quick compilation. */
export async function samplerOf(
  contender: Contender,
  { maxRound, timerTick }: Effort,
): Promise<() => Promise<number>> {
  const spell = Math.max(WARM_UP.milliseconds, SAMPLE.minTicks * timerTick);
  const sample = Math.max(SAMPLE.minMilliseconds, SAMPLE.minTicks * timerTick);
  let estimate = Number.POSITIVE_INFINITY;
  let repeats = 1;
  for (let i = 0; i < WARM_UP.maxSpells; i++) {
    const previous = estimate;
    estimate = await time(contender, repeats, spell);
    repeats = Math.ceil(sample / estimate);
    if (previous / estimate < WARM_UP.settledGain) break;
  }
  const wanted = Math.min(ROUND.runs * estimate, maxRound);
  const round = Math.max(wanted, ROUND.minMilliseconds, ROUND.minTicks * timerTick);
  return () => time(contender, repeats, round);
}

/**
 * The order of one round. A contender pays for collecting the garbage of the one before it, so
 * each follows every other equally often: Williams's balanced Latin square, and its mirror image.
 */
export function inTurn<Entry>(entries: readonly Entry[], round: number): Entry[] {
  const { length } = entries;
  const order = entries.map((_, place) => {
    const offset = place % 2 === 1 ? (place + 1) / 2 : length - place / 2;
    return entries[(Math.floor(round / 2) + offset) % length] as Entry;
  });
  return round % 2 === 0 ? order : order.reverse();
}

function quartiles(values: readonly number[]): [number, number] {
  return [quantile(values, 0.25), quantile(values, 0.75)];
}

export async function measure(
  { contenders, ...trial }: Trial,
  effort: Effort,
  { deadline, onTurn }: Slot,
): Promise<Omit<Figure, "section">[]> {
  const entries: { sample: () => Promise<number>; name: string; times: number[] }[] = [];
  for (const contender of contenders) {
    entries.push({ sample: await samplerOf(contender, effort), name: contender.name, times: [] });
    onTurn(deadline);
  }
  const start = performance.now();
  const endOf = (rounds: number, done: number): number =>
    start + ((performance.now() - start) * rounds) / done;
  for (let round = 0; round < effort.rounds || endOf(round + 0.5, round) < deadline; round++) {
    for (const entry of inTurn(entries, round)) {
      entry.times.push(1e6 * (await entry.sample()));
      onTurn(Math.max(deadline, round > 0 ? endOf(effort.rounds, round + 0.5) : 0));
    }
  }
  const baseline = entries[0]?.times ?? [];
  return entries.map(({ name, times }) => {
    const ratios = times.map((nanoseconds, round) => (baseline[round] ?? Number.NaN) / nanoseconds);
    return {
      ...trial,
      candidate: name,
      rounds: times.length,
      nanoseconds: quantile(times, 0.5),
      nanosecondsQuartiles: quartiles(times),
      ratio: quantile(ratios, 0.5),
      ratioQuartiles: quartiles(ratios),
    };
  });
}
