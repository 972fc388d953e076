/** What only a worker needs, so that no other entry loads the add-on's code for it. */
import { type AddonPlace, engineOnAddon } from "./addon.js";
import { instanceOf } from "./builds.js";
import type { Engine } from "./seam.js";
import { engineOn } from "./window.js";

/** A worker's own engine, from the `code` of a recipe. */
export function engineFrom(code: unknown): Engine {
  const place = code as AddonPlace;
  return place.path ? engineOnAddon(place) : engineOn(instanceOf(code as WebAssembly.Module));
}
