/** Tables as plain text, ready to be drawn. */
import { type Named, rank } from "./ranking.js";
import { distinct, formatNumber, type Speed, trialsOf } from "./speeds.js";

export interface Cell {
  readonly text: string;
  readonly range?: string;
  /** The fastest of its column, or tied with it. */
  readonly isTop?: boolean;
}

export interface Table {
  readonly caption: string;
  /** Over the rows' names. */
  readonly corner: string;
  readonly columns: readonly string[];
  readonly rows: readonly { readonly name: string; readonly cells: readonly Cell[] }[];
}

export const NO_FIGURE: Cell = { text: "–" };

function roundsIn(speeds: readonly Speed[]): string {
  const counts = speeds.map(({ rounds }) => rounds);
  return `at least ${formatNumber(Math.min(...counts))}`;
}

/** Names down, and work across. */
export function speedTable(title: string, speeds: readonly Named[], corner = "Candidate"): Table {
  const trials = trialsOf(speeds);
  const columns = trials.map(([{ work }]) => work);
  const tops = trials.flatMap((trial) => rank(trial).top);
  const cellOf = (speed: Named | undefined): Cell =>
    speed === undefined
      ? NO_FIGURE
      : {
          text: formatNumber(speed.value),
          range: `${formatNumber(speed.low)}–${formatNumber(speed.high)}`,
          isTop: tops.includes(speed),
        };
  const rows = distinct(speeds.map(({ candidate }) => candidate)).map((candidate) => {
    const own = speeds.filter((speed) => speed.candidate === candidate);
    return {
      name: own[0]?.name ?? candidate,
      cells: columns.map((column) => cellOf(own.find(({ work }) => work === column))),
    };
  });
  const caption = `${title}, in MB/s: the median of ${roundsIn(speeds)} rounds, and their middle half. The fastest are bold.`;
  return { caption, corner, columns, rows };
}
