/** What Xoodyak's hash and its Cyclist object share. */
import { allocate, allocateUnmoved } from "../base/bytes.js";
import { asLength, checkSize } from "../base/options.js";
import { type Loadable, type Loaded, routesTo } from "../core/loading.js";
import type { Build } from "../core/seam.js";
import type { Out } from "../types.js";
import { State } from "./state.js";

export function xoodyakOn(builds: readonly Build[]): Loadable {
  return { title: "Xoodyak", routes: routesTo(0, builds) };
}

export function outputOf(length: unknown): Out {
  checkSize(asLength(length, "length"), "output", "Ask for it in pieces.");
  return allocateUnmoved(length as number);
}

/** `parts` are the key, id and counter. Without them, it is in hash mode. */
export function startCyclist(loaded: Loaded, parts: readonly Uint8Array[] = []): State {
  if (parts.length === 0) return State.start(loaded, "cyclist_start", []);
  const lengths = allocate(2);
  lengths.set(parts.slice(0, 2).map(({ length }) => length));
  return State.start(loaded, "cyclist_start", [lengths, ...parts]);
}
