/** Everything that the benchmark page knows, and each way in which that changes. */
import * as v from "valibot";
import type { Notice } from "../../demo/ui/controls.js";
import type { Choice, Device } from "../reading/comparison.js";
import { toJson } from "../results/exchange.js";
import { type Report, report as schema } from "../results/report.js";
import type { Progress } from "../schedule.js";

export const MAX_RESULTS = 50;
export const TOO_MANY = `The page holds up to ${MAX_RESULTS} results. Remove one first.`;

export interface Entry {
  /** Ids sort in the order of arrival. */
  readonly id: string;
  readonly report: Report;
  /** Whether this browser measured it. */
  readonly isOwn: boolean;
}

export interface Run {
  readonly description: string;
  /** Unknown until the worker has loaded. */
  readonly progress?: Progress;
}

/** The status line that a notice belongs to. */
export type Place = "run" | "import";

export interface State {
  readonly entries: readonly Entry[];
  readonly shownId: string | undefined;
  /** For undoing, the latest last. */
  readonly removed: readonly Entry[];
  /** Those that the browser's storage has refused. */
  readonly unkeptIds: readonly string[];
  readonly run: Run | undefined;
  /** It is about the last thing that happened, and goes with the next. */
  readonly notice: (Notice & { readonly place: Place }) | undefined;
  /** The result whose link was asked for. */
  readonly linked: Report | undefined;
  readonly pasted: string;
  readonly choice: Choice;
  /** Where a phone can reach this page. */
  readonly addresses: readonly string[];
  readonly isDark: boolean;
}

export type Change = (state: State) => State;

export const EMPTY: State = {
  entries: [],
  shownId: undefined,
  removed: [],
  unkeptIds: [],
  run: undefined,
  notice: undefined,
  linked: undefined,
  pasted: "",
  choice: {},
  addresses: [],
  isDark: false,
};

export function shownOf({ entries, shownId }: State): Entry | undefined {
  return entries.find(({ id }) => id === shownId) ?? entries.at(-1);
}

/** The entries with a name for each: its label, and a number where an earlier one has the same. */
export function devicesOf(entries: readonly Entry[]): (Entry & Device)[] {
  const taken = new Set<string>();
  return entries.map((entry) => {
    const label = entry.report.label.trim() || "Unnamed";
    let name = label;
    for (let count = 2; taken.has(name); count++) name = `${label} (${count})`;
    taken.add(name);
    return { ...entry, name };
  });
}

export const set =
  (fields: Partial<State>): Change =>
  (state) => ({ ...state, ...fields });

export function say(place: Place, notice: Notice): Change {
  return set({ notice: { ...notice, place } });
}

export function show(shownId: string): Change {
  return set({ shownId, notice: undefined });
}

/** Puts an entry in its place, or with `undefined` takes it out. */
export const replace =
  (id: string, entry: Entry | undefined): Change =>
  (state) => ({
    ...state,
    entries: [...state.entries.filter((each) => each.id !== id), ...(entry ? [entry] : [])].sort(
      (a, b) => (a.id < b.id ? -1 : 1),
    ),
    // What is shown stays so, even if a later entry arrives.
    shownId: shownOf(state)?.id,
    notice: entry ? state.notice : undefined,
  });

/** Parsing puts the fields in one order, whether a run or a file gave them. */
function textOf(report: Report): string {
  return toJson(v.safeParse(schema, report).output as Report);
}

/** A result that is already here is shown, and not added again. Throws if there is no room. */
export const load =
  (id: string, report: Report): Change =>
  (state) => {
    const text = textOf(report);
    const isSame = (entry: Entry): boolean => textOf(entry.report) === text;
    const same = state.entries.find(isSame);
    if (same) return show(same.id)(state);
    if (state.entries.length >= MAX_RESULTS) throw new Error(TOO_MANY);
    const removed = state.removed.filter((entry) => !isSame(entry));
    return show(id)(replace(id, { id, report, isOwn: false })({ ...state, removed }));
  };

export const rename =
  (entry: Entry, label: string): Change =>
  (state) =>
    show(entry.id)(replace(entry.id, { ...entry, report: { ...entry.report, label } })(state));

export const remove =
  ({ id, report, isOwn }: Entry): Change =>
  (state) => ({
    ...replace(id, undefined)(state),
    removed: [...state.removed, { id, report, isOwn }],
  });

export const undo: Change = (state) => {
  const entry = state.removed.at(-1);
  if (entry === undefined) return state;
  return {
    ...show(entry.id)(replace(entry.id, entry)(state)),
    removed: state.removed.slice(0, -1),
  };
};

export const startRun: Change = (state) => ({
  ...state,
  run: { description: "Loading the benchmark" },
  notice: undefined,
});

export const advanceRun =
  (description: string, progress: Progress): Change =>
  (state) => {
    // The step shares its line with a link's notice, and gives way only to a refusal.
    const isInTheWay = state.notice?.place === "run" && state.notice.tone !== "bad";
    return {
      ...state,
      run: { description, progress },
      notice: isInTheWay ? undefined : state.notice,
    };
  };

/** However the run ended, what it had measured is kept. */
export const endRun =
  (entry: Entry | undefined, notice: Notice, shows: boolean): Change =>
  (state) => {
    const ended = say("run", notice)({ ...state, run: undefined });
    if (entry === undefined) return ended;
    const added = replace(entry.id, entry)(ended);
    return shows ? { ...added, shownId: entry.id } : added;
  };

/** Whether leaving would lose a result that exists nowhere else. */
export function hasUnkeptRun({ entries, unkeptIds }: State): boolean {
  return entries.some(({ id, isOwn }) => isOwn && unkeptIds.includes(id));
}
