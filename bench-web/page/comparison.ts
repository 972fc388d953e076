/** Several results side by side. */
import { PEERS } from "../names.js";
import { bySize, firstTrial, formatNumber, speedOf } from "../results/reading.js";
import { type Report, warningsOf } from "../results/report.js";
import { chartOf } from "./charts.js";
import { tableOf } from "./table.js";

const SIZES = [65536, 64];
const MAX_ROWS = 60;

/** MB/s by a name that leaves out the back end, so that devices with and without SIMD line up. */
function speedsOf(report: Report): Map<string, number> {
  const messages = SIZES.flatMap((size) =>
    bySize(report, "encrypt").filter(({ bytes }) => bytes === size),
  );
  const batches = firstTrial(report, "packets").filter(({ candidate }) =>
    /(Many| packed)$/.test(candidate),
  );
  return new Map([
    ...messages.map(
      (figure) => [`${figure.candidate.split(" ")[0]}, ${figure.work}`, speedOf(figure)] as const,
    ),
    ...batches.map((figure) => [`${figure.candidate}, ${figure.work}`, speedOf(figure)] as const),
  ]);
}

export function comparisonView(reports: readonly Report[]): HTMLElement[] {
  const speeds = reports.map(speedsOf);
  const names = [...new Set(speeds.flatMap((each) => [...each.keys()]))].slice(0, MAX_ROWS);
  const labels = names.filter((name) => name.endsWith("KiB"));
  const series = reports.map(({ label }, i) => ({
    name: label,
    colour: PEERS.length + i,
    values: labels.map((name) => speeds[i]?.get(name) ?? null),
  }));
  const rows = [
    ["Back end", ...reports.map(({ backend }) => backend)],
    ["Build", ...reports.map(({ build }) => build)],
    ["Warnings", ...reports.map((report) => String(warningsOf(report).length))],
    ...names.map((name) => [
      name,
      ...speeds.map((each) => (each.has(name) ? formatNumber(each.get(name) ?? 0) : "–")),
    ]),
  ];
  return [
    chartOf("Devices side by side", { kind: "bar", unit: "MB/s", labels, series }),
    tableOf(
      "Devices side by side, in MB/s",
      ["Device", ...reports.map(({ label }) => label)],
      rows,
    ),
  ];
}
