/** Makes one engine of each build, on first use. */

import type { Backend } from "../types.js";
import { Engine, type Instantiated } from "./window.js";

/** One compilation of a family's C. */
export interface Build {
  readonly backend: Backend;
  readonly canRun: () => boolean;
  readonly instantiate: () => Promise<Instantiated>;
}

const engines = /* @__PURE__ */ new Map<Build, Promise<Engine>>();

/** A failure is not remembered: its cause, such as a lack of memory, may pass. */
export function load(build: Build): Promise<Engine> {
  let engine = engines.get(build);
  if (engine === undefined) {
    engine = build.instantiate().then((instantiated) => new Engine(instantiated));
    engines.set(build, engine);
    engine.catch(() => engines.delete(build));
  }
  return engine;
}
