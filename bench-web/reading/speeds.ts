/**
 * The page's one statistic. A speed is rounded here, once, to what is printed, and everything
 * ranks and divides those. So a reader can check any claim against the cells, before or after export.
 */
import { LADDER_BYTES, NATIVE_PEERS, PEERS } from "../names.js";
import { asExported, type Figure, megabytesPerSecond, type Report } from "../results/report.js";
import { ENOUGH_ROUNDS, roundsOf } from "../results/warnings.js";

/** In MB/s. `low` to `high` is the middle half of the rounds. */
export interface Speed extends Pick<Figure, "candidate" | "work" | "bytes" | "items"> {
  readonly value: number;
  readonly low: number;
  readonly high: number;
  readonly rounds: number;
  /** Whether its spread understates the doubt, so that only a wide lead counts. */
  readonly isRough: boolean;
}

/** Well above what the suite writes. They bound the tables of a stranger's file. */
const MAX_WORKS = 20;
export const MAX_CANDIDATES = 60;

export function formatNumber(value: number, digits = 3): string {
  return value.toLocaleString("en", { maximumSignificantDigits: digits });
}

function speedOf(figure: Figure, report: Report): Speed {
  const { candidate, work, nanoseconds, nanosecondsQuartiles } = figure;
  const [bytes, items] = [asExported(figure.bytes), asExported(figure.items)];
  const printed = (time: number): number =>
    Number(megabytesPerSecond(bytes, asExported(time)).toPrecision(3));
  const rounds = asExported(roundsOf(figure, report));
  const range = [nanoseconds, ...nanosecondsQuartiles].map(printed);
  return {
    ...{ candidate, work, bytes, items },
    value: printed(nanoseconds),
    low: Math.min(...range),
    high: Math.max(...range),
    rounds,
    isRough: rounds < ENOUGH_ROUNDS,
  };
}

export function distinct<Value>(values: readonly Value[]): Value[] {
  return [...new Set(values)];
}

/** One for each cell of the section's table. Of a figure that is given twice, the first counts. */
export function inSection(report: Report, name: string): Speed[] {
  const figures = report.results.filter(
    ({ section, bytes }) => section === name && asExported(bytes) >= 1,
  );
  const works = distinct(figures.map(({ work }) => work)).slice(0, MAX_WORKS);
  const candidates = distinct(figures.map(({ candidate }) => candidate)).slice(0, MAX_CANDIDATES);
  return works.flatMap((work) => {
    const trial = figures.filter((figure) => figure.work === work);
    return candidates
      .flatMap((candidate) => trial.find((figure) => figure.candidate === candidate) ?? [])
      .map((figure) => speedOf(figure, report));
  });
}

/** The speeds of one piece of work: a column of a table. */
export type Trial<Entry = Speed> = readonly [Entry, ...Entry[]];

export function trialsOf<Entry extends Speed>(speeds: readonly Entry[]): Trial<Entry>[] {
  return distinct(speeds.map(({ work }) => work)).map(
    (work) => speeds.filter((speed) => speed.work === work) as [Entry],
  );
}

export function firstTrial(report: Report, section: string): Trial | undefined {
  return trialsOf(inSection(report, section))[0];
}

export function isPeer({ candidate }: Speed): boolean {
  return PEERS.includes(candidate) || NATIVE_PEERS.includes(candidate);
}

/** The peers, and our algorithms as they run by default, from the shortest message up. */
export function bySize(report: Report, direction: string): Speed[] {
  return inSection(report, direction)
    .filter((speed) => isPeer(speed) || speed.candidate.endsWith(` ${report.backend}`))
    .sort((a, b) => a.bytes - b.bytes);
}

/** Each algorithm's back ends, from the plainest up, if more than the default ones were measured. */
export function ladder(report: Report): Speed[] {
  const ours = inSection(report, "encrypt").filter(
    (speed) => speed.bytes === LADDER_BYTES && !isPeer(speed),
  );
  const algorithmOf = ({ candidate }: Speed): string | undefined => candidate.split(" ")[0];
  const algorithms = distinct(ours.map(algorithmOf));
  if (algorithms.length === ours.length) return [];
  return algorithms.flatMap((name) => ours.filter((each) => algorithmOf(each) === name).reverse());
}
