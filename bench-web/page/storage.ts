/**
 * Keeps the results in localStorage. Each has a key of its own, so that two tabs do not overwrite
 * each other's. One that cannot be read, as from a later release, is left where it is.
 */
import * as v from "valibot";
import type { Store } from "../../demo/ui/store.js";
import { report } from "../results/report.js";
import { type Entry, replace, type State, set } from "./state.js";

const PREFIX = "elephant-lwc benchmark result ";
const stored = v.pipe(v.string(), v.parseJson(), v.object({ report, isOwn: v.boolean() }));

function entryOf(key: string | null, text: string | null): Entry | undefined {
  if (!key?.startsWith(PREFIX)) return undefined;
  const parsed = v.safeParse(stored, text);
  return parsed.success ? { id: key.slice(PREFIX.length), ...parsed.output } : undefined;
}

/** A browser may refuse storage altogether, or have no room. */
function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function write({ id, report, isOwn }: Entry): true | undefined {
  return attempt(() => {
    localStorage.setItem(PREFIX + id, JSON.stringify({ report, isOwn }));
    return true;
  });
}

export function keepResults(store: Store<State>): void {
  for (const [key, text] of attempt(() => Object.entries<string>(localStorage)) ?? []) {
    const entry = entryOf(key, text);
    if (entry) store.update(replace(entry.id, entry));
  }
  store.update(set({ shownId: undefined }));

  // Another tab's change is not written back, where it could undo that tab's next one.
  let isFromOtherTab = false;
  addEventListener("storage", ({ key, newValue }) => {
    if (!key?.startsWith(PREFIX)) return;
    isFromOtherTab = true;
    store.update(replace(key.slice(PREFIX.length), entryOf(key, newValue)));
    isFromOtherTab = false;
  });

  store.subscribe(({ entries, unkeptIds }, previous) => {
    if (entries === previous.entries || isFromOtherTab) return;
    for (const { id } of previous.entries)
      if (!entries.some((entry) => entry.id === id))
        attempt(() => localStorage.removeItem(PREFIX + id));
    // A removal may have made room for those that were refused.
    const due = entries.filter(
      (each) => !previous.entries.includes(each) || unkeptIds.includes(each.id),
    );
    store.update(set({ unkeptIds: due.filter((entry) => !write(entry)).map(({ id }) => id) }));
  });
}
