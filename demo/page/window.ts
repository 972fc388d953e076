/** The two events of the whole window: dropping a file, and leaving. */
import type { Store } from "../ui/store.js";
import { dragged, fileChosen, fileRefused } from "./state/inputs.js";
import type { State } from "./state/state.js";

function dropped(state: State, { files, items }: DataTransfer): State {
  const [file, ...others] = Array.from(files);
  if (file === undefined || others.length > 0)
    return fileRefused(state, "Drop one file at a time.");
  if (Array.from(items).some((item) => item.webkitGetAsEntry()?.isDirectory))
    return fileRefused(state, "That is a folder. Pack it into one file first, such as a ZIP.");
  return fileChosen(state, file);
}

/** Anywhere on the page: a file that missed the box would replace the page, and its key. */
export function acceptDrops(store: Store<State>): void {
  const onDrag = (event: DragEvent): void => {
    const { type, dataTransfer } = event;
    if (!dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    store.update((state) => dragged(state, type === "dragover"));
    if (type !== "drop") return;
    store.update((state) => dropped(state, dataTransfer));
    document.getElementById("file-card")?.scrollIntoView({ block: "nearest" });
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, onDrag);
}

export function warnOfUnsavedKey(store: Store<State>): void {
  addEventListener("beforeunload", (event) => {
    if (store.state.keyStanding === "unsaved") event.preventDefault();
  });
}
