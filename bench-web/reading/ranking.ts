/** Who is fastest, and when that cannot be said. */
import { formatNumber, type Speed } from "./speeds.js";

/**
 * The least lead that counts, since runs differ by more than their own rounds show, and one that
 * counts whatever the spread.
 */
const LEAD = { least: 1.15, leastIfRough: 1.5, decisive: 3 };

export const TIE_RULE =
  "A lead counts from 15%, or 50% between runs or on fewer than 7 rounds, if each median lies outside the other's middle half. A threefold lead always counts. A tie ends at the first that is beaten.";

export interface Named extends Speed {
  readonly name: string;
}

export interface Ranking<Entry> {
  /** Fastest first. */
  readonly all: readonly Entry[];
  /** Down to the first that the fastest clearly beats, and without it. More than one is a tie. */
  readonly top: readonly Entry[];
}

function clearlyBeats(faster: Speed, slower: Speed): boolean {
  const least = faster.isRough || slower.isRough ? LEAD.leastIfRough : LEAD.least;
  const lead = faster.value / slower.value;
  const areApart = faster.low > slower.value && faster.value > slower.high;
  return lead >= LEAD.decisive || (areApart && lead >= least);
}

export function rank<Entry extends Speed>(speeds: readonly Entry[]): Ranking<Entry> {
  const all = [...speeds].sort((a, b) => b.value - a.value);
  const firstBeaten = all.findIndex((each) => clearlyBeats(all[0] ?? each, each));
  return { all, top: firstBeaten < 0 ? all : all.slice(0, firstBeaten) };
}

export function formatQuotient(dividend: Speed, divisor: Speed): string {
  return formatNumber(dividend.value / divisor.value, 2);
}

export function listOf(names: readonly string[]): string {
  return new Intl.ListFormat("en-GB").format(names);
}

/** A sentence that carries both of its cells, and calls a tie as their `column` does. */
export function comparisonOf(one: Named, other: Named, column: readonly Named[]): string {
  const [faster, slower] = one.value >= other.value ? [one, other] : [other, one];
  const cells = `${formatNumber(faster.value)} against ${formatNumber(slower.value)} MB/s`;
  const below = column.filter((each) => each !== faster && each.value <= faster.value);
  return rank([faster, ...below]).top.includes(slower)
    ? `${faster.name} and ${slower.name} are too close to call: ${cells}.`
    : `${faster.name} is ${formatQuotient(faster, slower)} times as fast as ${slower.name}: ${cells}.`;
}
