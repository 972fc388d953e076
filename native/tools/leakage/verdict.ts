/** When t-curves show a leak, for the firmware's test and the netlists'. */

export const THRESHOLD = 4.5;

export interface Verdict {
  /** t for each sample, in each of two independent sets of traces. */
  readonly curves: readonly Float32Array[];
  /** The largest |t| of each set. */
  readonly peaks: readonly number[];
  /** The largest |t| that one sample reaches in both. */
  readonly confirmed: number;
  /** The places of the samples that pass the threshold in both. */
  readonly leaks: readonly number[];
}

/** A sample's place is its instruction's address, or its cycle. */
export function judge(places: Uint32Array, curves: readonly Float32Array[]): Verdict {
  const inBoth = (i: number): number => Math.min(...curves.map((curve) => Math.abs(curve[i] ?? 0)));
  const largest = (of: (i: number) => number): number =>
    places.reduce((most, _, i) => Math.max(most, of(i)), 0);
  return {
    curves,
    peaks: curves.map((curve) => largest((i) => Math.abs(curve[i] ?? 0))),
    confirmed: largest(inBoth),
    leaks: [...new Set(places.filter((_, i) => inBoth(i) > THRESHOLD))],
  };
}

export function summary({ peaks, confirmed }: Verdict): string {
  return `peaks ${peaks.map((t) => t.toFixed(1)).join(" and ")}, in both ${confirmed.toFixed(1)}`;
}
