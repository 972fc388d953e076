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

export interface Loaded extends Omit<Route, "build"> {
  readonly engine: Engine;
}

export function routesTo(row: number, builds: readonly Build[]): Route[] {
  return builds.map((build) => ({ backend: build.backend, build, row }));
}

const WAY_OUT = '"elephant-lwc/js" has the same exports, and runs without it.';

function runnableRoutes({ routes }: Loadable, wanted?: unknown): Route[] {
  return routes.filter(({ build }) => build.canRun(wanted));
}

export function backendsOf(subject: Loadable): Backend[] {
  return runnableRoutes(subject).map(({ backend }) => backend);
}

function candidates(subject: Loadable, wanted: unknown): Route[] {
  if (wanted !== undefined && typeof wanted !== "string") {
    throw invalidArgument(`backend must be a string, not ${describe(wanted)}.`);
  }
  const runnable = runnableRoutes(subject, wanted);
  if (runnable.length === 0) {
    throw new LwcError("BACKEND_UNAVAILABLE", `This runtime has no WebAssembly. ${WAY_OUT}`);
  }
  const matching = runnable.filter(({ backend }) => backend === (wanted ?? backend));
  if (matching.length === 0) {
    const offered = backendsOf(subject).join('", "');
    throw new LwcError(
      "BACKEND_UNAVAILABLE",
      `${subject.title} has no back end ${JSON.stringify(wanted)} in this runtime; it has "${offered}".`,
    );
  }
  return matching;
}

function didNotLoad(title: string, cause: unknown, isSync: boolean | undefined): LwcError {
  // Engines report a lack of memory as a RangeError, and also their limit on compiling at once.
  if (cause instanceof RangeError && !isSync) return outOfMemory(title, cause);
  const reason =
    cause instanceof LwcError
      ? cause.message
      : `${title}'s WebAssembly did not load (${String(cause)}). ${isSync ? "Await one importKey first. " : ""}A Content-Security-Policy must allow 'wasm-unsafe-eval'.`;
  return new LwcError("BACKEND_UNAVAILABLE", `${reason} ${WAY_OUT}`, { cause });
}

/** Loads the wanted back end, or else the fastest that loads. A promise comes only with a wait. */
export function load(subject: Loadable, wanted: unknown, isSync: true): Loaded;
export function load(subject: Loadable, wanted: unknown): Loaded | Promise<Loaded>;
export function load(subject: Loadable, wanted: unknown, isSync?: true): Loaded | Promise<Loaded> {
  const loadFirst = (routes: readonly Route[]): Loaded | Promise<Loaded> => {
    const { backend, build, row } = routes[0] as Route;
    const arrive = (engine: Engine): Loaded => ({ backend, row, engine });
    const fallBack = (cause: unknown): Loaded | Promise<Loaded> => {
      const others = routes.filter((route) => route.build !== build);
      if (others.length === 0) throw didNotLoad(subject.title, cause, isSync);
      return loadFirst(others);
    };
    try {
      const engine = build.load(isSync);
      return "then" in engine ? engine.then(arrive, fallBack) : arrive(engine);
    } catch (cause) {
      return fallBack(cause);
    }
  };
  return loadFirst(candidates(subject, wanted));
}
