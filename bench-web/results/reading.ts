/** What a result says: its figures by question, and the advice that follows from them. */
import { LADDER_BYTES, NATIVE_PEERS, PEERS } from "../names.js";
import { type Figure, megabytesPerSecond, type Report } from "./report.js";

export function speedOf({ bytes, nanoseconds }: Figure): number {
  return megabytesPerSecond(bytes, nanoseconds);
}

export function formatNumber(value: number): string {
  return value.toLocaleString("en", { maximumSignificantDigits: value < 10 ? 2 : 3 });
}

export function inSection({ results }: Report, name: string): Figure[] {
  return results.filter(({ section }) => section === name);
}

export function groupBy(
  figures: readonly Figure[],
  key: "work" | "candidate",
): Map<string, Figure[]> {
  const groups = new Map<string, Figure[]>();
  for (const figure of figures)
    groups.set(figure[key], [...(groups.get(figure[key]) ?? []), figure]);
  return groups;
}

export function isPeer({ candidate }: Figure): boolean {
  return PEERS.includes(candidate) || NATIVE_PEERS.includes(candidate);
}

/** By ratio, which drift does not reach. */
export function fastest(figures: readonly Figure[]): Figure | undefined {
  return [...figures].sort((a, b) => b.ratio - a.ratio)[0];
}

/** The peers, and our algorithms as they run by default. */
export function bySize(report: Report, direction: string): Figure[] {
  return inSection(report, direction).filter(
    (figure) => isPeer(figure) || figure.candidate.endsWith(` ${report.backend}`),
  );
}

/** Each algorithm's back ends, from the plainest up. */
export function ladder(report: Report): Figure[] {
  const ours = inSection(report, "encrypt").filter(
    (figure) => figure.bytes === LADDER_BYTES && !isPeer(figure),
  );
  const algorithms = new Set(ours.map(({ candidate }) => candidate.split(" ")[0]));
  return [...algorithms].flatMap((name) =>
    ours.filter(({ candidate }) => candidate.startsWith(`${name} `)).reverse(),
  );
}

export function firstTrial(report: Report, section: string): Figure[] {
  return [...groupBy(inSection(report, section), "work").values()][0] ?? [];
}

export interface Advice {
  readonly question: string;
  readonly answer: string;
  readonly detail: string;
}

function adviceFor(
  question: string,
  figures: readonly Figure[],
  rate: (figure: Figure) => string,
): Advice[] {
  const best = fastest(figures);
  if (best === undefined) return [];
  const rival = fastest(figures.filter((figure) => isPeer(figure) !== isPeer(best)));
  const isClose = rival !== undefined && rival.ratioQuartiles[1] >= best.ratioQuartiles[0];
  const margin =
    rival &&
    (isClose
      ? `, too close to call against ${rival.candidate}`
      : `, ${formatNumber(best.ratio / rival.ratio)} times as fast as ${rival.candidate}`);
  return [{ question, answer: best.candidate, detail: `${rate(best)}${margin ?? ""}.` }];
}

export function adviceOf(report: Report): Advice[] {
  const sizes = bySize(report, "encrypt");
  const at = (size: number): Figure[] => sizes.filter(({ bytes }) => bytes === size);
  const largest = Math.max(...sizes.map(({ bytes }) => bytes));
  const inBulk = (figure: Figure): string => `${formatNumber(speedOf(figure))} MB/s`;
  const each = ({ nanoseconds, items }: Figure): string =>
    `${formatNumber(nanoseconds / items / 1000)} µs each`;
  const gain = (figure: Figure): string =>
    figure.ratio === 1
      ? "A pool was no faster"
      : `${formatNumber(figure.ratio)} times as fast as one thread`;
  return [
    ...adviceFor(
      "Lightweight cipher",
      at(LADDER_BYTES).filter((figure) => !isPeer(figure)),
      inBulk,
    ),
    ...adviceFor("Large files", at(largest), inBulk),
    ...adviceFor("One short message", at(64), each),
    ...adviceFor("Many packets", firstTrial(report, "packets"), each),
    ...adviceFor("Workers", firstTrial(report, "workers"), gain),
  ];
}
