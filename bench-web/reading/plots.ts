/** Charts as plain data. They plot the speeds that the tables print. */
import { PEERS } from "../names.js";
import { ALGORITHMS, partsOf } from "./naming.js";
import type { Named } from "./ranking.js";
import { distinct, isPeer } from "./speeds.js";

export interface Series {
  readonly name: string;
  /** Places in the palette: one for a line, or one for each bar. */
  readonly colours: readonly number[];
  readonly isPeer?: boolean;
  readonly values: readonly (number | null)[];
}

export interface Plot {
  readonly kind: "line" | "bar";
  readonly unit: string;
  readonly labels: readonly string[];
  readonly series: readonly Series[];
}

const MAX_LINES = 20;
const FAMILIES = [...PEERS, ...ALGORITHMS.keys()];

/** Each peer and each algorithm has a colour, whatever its back end. The rest share Delirium's. */
function colourOf({ candidate }: Named): number {
  const place = FAMILIES.findIndex((each) => each === candidate || each === partsOf(candidate)[0]);
  return place < 0 ? PEERS.length : place;
}

export function lines(speeds: readonly Named[], unit = "MB/s"): Plot {
  const labels = distinct(speeds.map(({ work }) => work));
  const series = distinct(speeds.map(({ name }) => name))
    .slice(0, MAX_LINES)
    .map((name): Series => {
      const own = speeds.filter((speed) => speed.name === name);
      return {
        name,
        colours: own.slice(0, 1).map(colourOf),
        isPeer: own.some(isPeer),
        values: labels.map((label) => own.find(({ work }) => work === label)?.value ?? null),
      };
    });
  return { kind: "line", unit, labels, series };
}

export function bars(speeds: readonly Named[]): Plot {
  const values = speeds.map(({ value }) => value);
  return {
    kind: "bar",
    unit: "MB/s",
    labels: speeds.map(({ name }) => name),
    series: [{ name: "MB/s", colours: speeds.map(colourOf), values }],
  };
}
