/** Several results side by side, on one job that they have in common. */
import { LADDER_BYTES } from "../names.js";
import type { Report } from "../results/report.js";
import { type Job, messagesOf, named, packetsOf, poolWorkOf } from "./naming.js";
import { bars, type Plot } from "./plots.js";
import { comparisonOf, type Named, rank } from "./ranking.js";
import { bySize, distinct, firstTrial, isPeer, MAX_CANDIDATES, type Speed } from "./speeds.js";
import { speedTable, type Table } from "./tables.js";

export interface Device {
  /** No two have the same. */
  readonly name: string;
  readonly report: Report;
}

/** What the visitor picked. One that these results lack gives way to the default. */
export interface Choice {
  readonly job?: string;
  readonly candidate?: string;
}

export interface Comparison extends Required<Choice> {
  readonly jobs: readonly string[];
  readonly candidates: readonly string[];
  /** The fastest device against each other one. */
  readonly findings: readonly string[];
  readonly plot: Plot;
  readonly table: Table;
}

interface Entry extends Named {
  readonly device: string;
  readonly job: string;
}

/** Names leave out the back end, so that devices with and without SIMD line up. */
function entriesOf({ name: device, report }: Device): Entry[] {
  const doing = (jobOf: Job, speeds: readonly Speed[] = []): Entry[] =>
    named(speeds, report.backend).map((speed) => ({ ...speed, device, job: jobOf(speed) }));
  return [
    ...doing(messagesOf, bySize(report, "encrypt")),
    ...doing(packetsOf, firstTrial(report, "packets")),
    ...doing(poolWorkOf, firstTrial(report, "workers")),
  ];
}

export function compare(devices: readonly Device[], choice: Choice): Comparison | undefined {
  const entries = devices.flatMap(entriesOf);
  const jobs = distinct(entries.map(({ job }) => job));
  const usual = entries.find(({ bytes }) => bytes === LADDER_BYTES) ?? entries[0];
  const job = jobs.find((each) => each === choice.job) ?? usual?.job;
  const onJob = entries.filter((entry) => entry.job === job);
  const candidates = distinct(onJob.map(({ name }) => name)).slice(0, MAX_CANDIDATES);
  const shown = onJob.filter(({ name }) => candidates.includes(name));
  const candidate =
    candidates.find((each) => each === choice.candidate) ??
    (shown.find((each) => !isPeer(each)) ?? shown[0])?.name;
  if (job === undefined || candidate === undefined) return undefined;

  // Here a device takes a candidate's place, and a candidate that of the work. One machine's
  // runs can differ by almost a half, since they do not share their rounds.
  const turned = shown.map((each) => ({
    ...each,
    name: each.device,
    candidate: each.device,
    work: each.name,
    isRough: true,
  }));
  const column = devices.flatMap(
    ({ name }) => turned.find((each) => each.name === name && each.work === candidate) ?? [],
  );
  const quoted = rank(column).all.map((entry) => ({ ...entry, name: `“${entry.name}”` }));
  const [best, ...rest] = quoted;
  const lacking = devices.filter(({ name }) => !column.some((each) => each.name === name));
  return {
    ...{ job, jobs, candidate, candidates },
    findings: [
      ...rest.map((other) => comparisonOf(best ?? other, other, quoted)),
      ...lacking.map(({ name }) => `“${name}” has no figure for this.`),
    ],
    plot: bars(column),
    table: speedTable(`Devices side by side, ${job}`, turned, "Device"),
  };
}
