/** Why a result deserves less trust. */
import type { Figure, Report } from "./report.js";

/** With fewer, the quartiles say little about the spread. */
export const ENOUGH_ROUNDS = 7;

const MAX_DRIFT = 1.15;
const MAX_TICK_MILLISECONDS = 2;
/** The first release's quick run wrote the most that a figure might have had. */
const UNRECORDED_ROUNDS = { least: 3, written: 11 };

type Circumstances = Omit<
  Report,
  "format" | "version" | "label" | "date" | "runtime" | "processor" | "build"
>;

function isUnrecorded(figure: Figure, { rounds }: Circumstances): boolean {
  return figure.rounds === undefined && rounds === UNRECORDED_ROUNDS.written;
}

/** The rounds that a figure is sure to have had. */
export function roundsOf(figure: Figure, report: Circumstances): number {
  return isUnrecorded(figure, report) ? UNRECORDED_ROUNDS.least : (figure.rounds ?? report.rounds);
}

function roundsWarning(report: Circumstances): string | false {
  if (report.results.some((figure) => isUnrecorded(figure, report)))
    return "It does not record its rounds, and a figure may have had only 3, so only a wide lead counts.";
  const fewest = Math.min(...report.results.map((figure) => roundsOf(figure, report)));
  return (
    fewest < ENOUGH_ROUNDS &&
    `Some figures had fewer than ${ENOUGH_ROUNDS} rounds, so only a wide lead counts.`
  );
}

export function warningsOf(report: Circumstances): string[] {
  const { drift, timerTick, wasHidden, isPartial, wasCancelled } = report;
  const change = `${Math.round(100 * Math.abs(drift - 1))}% ${drift < 1 ? "slower" : "faster"}`;
  const ending = wasCancelled ? "The run was cancelled" : "The run stalled or failed";
  return [
    Math.max(drift, 1 / drift) > MAX_DRIFT &&
      `The device became ${change} during the run, so its speeds are rough.`,
    isPartial && `${ending} before the end, so the last figures are missing.`,
    wasHidden && "The tab was hidden during the run, which browsers answer by slowing it down.",
    timerTick > MAX_TICK_MILLISECONDS &&
      `The clock ticks only every ${timerTick.toFixed(0)} ms, so the figures are rough.`,
    roundsWarning(report),
  ].filter((warning) => typeof warning === "string");
}
