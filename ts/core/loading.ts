/** Choosing and loading a back end. */
import { outOfMemory } from "../base/bytes.js";
import { describe, invalidArgument, LwcError } from "../errors.js";
import type { Backend } from "../types.js";
import type { Build, Engine } from "./seam.js";

/** Where to find an algorithm on one back end. */
export interface Route {
  readonly backend: Backend;
  readonly build: Build;
  /** In the module's table. */
  readonly row: number;
}

/** Whatever has back ends. */
export interface Loadable {
  /** The name as it stands in a sentence. */
  readonly title: string;
  /** Fastest first. */
  readonly routes: readonly Route[];
}

export interface Loaded extends Route {
  readonly engine: Engine;
}

export function routesTo(row: number, builds: readonly Build[]): Route[] {
  return builds.map((build) => ({ backend: build.backend, build, row }));
}

const WAY_OUT = '"elephant-lwc/js" has the same exports, and runs without it.';

function runnableRoutes({ routes }: Loadable): Route[] {
  return routes.filter(({ build }) => build.canRun());
}

export function backendsOf(subject: Loadable): Backend[] {
  return runnableRoutes(subject).map(({ backend }) => backend);
}

function candidates(subject: Loadable, wanted: unknown): Route[] {
  if (wanted !== undefined && typeof wanted !== "string") {
    throw invalidArgument(`backend must be a string, not ${describe(wanted)}.`);
  }
  const runnable = runnableRoutes(subject);
  if (runnable.length === 0) {
    throw new LwcError("BACKEND_UNAVAILABLE", `This runtime has no WebAssembly. ${WAY_OUT}`);
  }
  const matching = runnable.filter(({ backend }) => wanted === undefined || backend === wanted);
  if (matching.length === 0) {
    const offered = runnable.map(({ backend }) => `"${backend}"`).join(", ");
    throw new LwcError(
      "BACKEND_UNAVAILABLE",
      `${subject.title} has no back end ${JSON.stringify(wanted)} in this runtime; it has ${offered}.`,
    );
  }
  return matching;
}

function didNotLoad(title: string, cause: unknown): LwcError {
  // Engines report a lack of memory as a RangeError, and no policy is to blame for that.
  if (cause instanceof RangeError) return outOfMemory(title, cause);
  const reason =
    cause instanceof LwcError
      ? cause.message
      : `${title}'s WebAssembly did not load (${String(cause)}). A Content-Security-Policy must allow 'wasm-unsafe-eval'.`;
  return new LwcError("BACKEND_UNAVAILABLE", `${reason} ${WAY_OUT}`, { cause });
}

function loadFirst(title: string, routes: readonly Route[]): Loaded | Promise<Loaded> {
  const { backend, build, row } = routes[0] as Route;
  const arrive = (engine: Engine): Loaded => ({ backend, build, row, engine });
  const fallBack = (cause: unknown): Loaded | Promise<Loaded> => {
    const others = routes.filter((route) => route.build !== build);
    if (others.length === 0) throw didNotLoad(title, cause);
    return loadFirst(title, others);
  };
  try {
    const engine = build.load();
    return "then" in engine ? engine.then(arrive, fallBack) : arrive(engine);
  } catch (cause) {
    return fallBack(cause);
  }
}

/** Loads the wanted back end, or else the fastest that loads. A promise comes only with a wait. */
export function load(subject: Loadable, wanted: unknown): Loaded | Promise<Loaded> {
  return loadFirst(subject.title, candidates(subject, wanted));
}
