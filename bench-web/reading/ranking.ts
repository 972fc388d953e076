/** Who is fastest, and when that cannot be said. */
import { ENOUGH_ROUNDS } from "../results/warnings.js";
import { formatNumber, type Speed } from "./speeds.js";

/**
 * The least lead that counts, since runs differ by more than their own rounds show, and one that
 * counts whatever the spread.
 */
const LEAD = { least: 1.15, leastOnFewRounds: 1.5, decisive: 3 };

export const TIE_RULE =
  "A lead counts from 15%, if each median lies outside the other's middle half, and always if it is threefold. Anything less is a tie.";

export interface Named extends Speed {
  readonly name: string;
}

export interface Ranking<Entry> {
  /** Fastest first. */
  readonly all: readonly Entry[];
  /** The first, and all that it does not clearly beat. More than one is a tie. */
  readonly top: readonly Entry[];
}

function clearlyBeats(faster: Speed, slower: Speed): boolean {
  const isSettled = Math.min(faster.rounds, slower.rounds) >= ENOUGH_ROUNDS;
  const lead = faster.value / slower.value;
  const areApart = faster.low > slower.value && faster.value > slower.high;
  return (
    lead >= LEAD.decisive || (areApart && lead >= (isSettled ? LEAD.least : LEAD.leastOnFewRounds))
  );
}

/** A tie reaches down to the slowest that is too close to call, so it has no gaps. */
export function rank<Entry extends Speed>(speeds: readonly Entry[]): Ranking<Entry> {
  const all = [...speeds].sort((a, b) => b.value - a.value);
  const lastTied = all.findLastIndex((each) => !clearlyBeats(all[0] ?? each, each));
  return { all, top: all.slice(0, lastTied + 1) };
}

export function formatQuotient(dividend: Speed, divisor: Speed): string {
  return formatNumber(dividend.value / divisor.value, 2);
}

export function listOf(names: readonly string[]): string {
  return new Intl.ListFormat("en-GB").format(names);
}

/** A sentence that carries both of its cells. */
export function comparisonOf(one: Named, other: Named): string {
  const [faster, slower] = one.value >= other.value ? [one, other] : [other, one];
  const cells = `${formatNumber(faster.value)} against ${formatNumber(slower.value)} MB/s`;
  return clearlyBeats(faster, slower)
    ? `${faster.name} is ${formatQuotient(faster, slower)} times as fast as ${slower.name}: ${cells}.`
    : `${faster.name} and ${slower.name} are too close to call: ${cells}.`;
}
