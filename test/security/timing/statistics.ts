/** Welch's t-test on two classes of timings, after Reparaz, Balasch and Verbauwhede's dudect. */

/** Chance alone exceeds this about once in 150,000 tests. */
export const THRESHOLD = 4.5;

/** Interruptions give timings a long tail, which hides small differences until it is cut off. */
const KEPT_SHARES = [1, 0.9, 0.5];

export interface Sample {
  readonly isFixed: boolean;
  readonly time: number;
}

function meanAndItsVariance(values: readonly number[]): [number, number] {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0);
  return [mean, squares / (values.length - 1) / values.length];
}

export function welch(first: readonly number[], second: readonly number[]): number {
  if (first.length < 2 || second.length < 2) return 0;
  const [firstMean, firstVariance] = meanAndItsVariance(first);
  const [secondMean, secondVariance] = meanAndItsVariance(second);
  if (firstMean === secondMean) return 0;
  return (firstMean - secondMean) / Math.sqrt(firstVariance + secondVariance);
}

/** The largest |t| over all the samples and over the fastest of them. */
export function largestT(samples: readonly Sample[]): number {
  const sorted = Float64Array.from(samples, ({ time }) => time).sort();
  const scores = KEPT_SHARES.map((share) => {
    const limit = sorted[Math.ceil(share * sorted.length) - 1] ?? 0;
    const timesOf = (wanted: boolean): number[] =>
      samples
        .filter(({ isFixed, time }) => isFixed === wanted && time <= limit)
        .map(({ time }) => time);
    return Math.abs(welch(timesOf(true), timesOf(false)));
  });
  return Math.max(...scores);
}
