/** The builds that run in a window: WebAssembly, and its translation to JavaScript. */
import type { Backend } from "../types.js";
import type { Build, Engine } from "./seam.js";
import { engineOn, type Instantiated } from "./window.js";

export interface WindowBuild extends Build {
  /** A new instance at each call. The benchmark and the tests reach past the seam with it. */
  instantiate(isSync?: boolean): Instantiated | Promise<Instantiated>;
}

/** A failure is not remembered: its cause, such as a lack of memory, may pass. */
export function windowBuild(
  backend: Backend,
  canRun: Build["canRun"],
  instantiate: WindowBuild["instantiate"],
): WindowBuild {
  let engine: Engine | undefined;
  let pending: Promise<Engine> | undefined;
  // A load that cannot wait may overtake one that is pending.
  const keep = (instantiated: Instantiated): Engine => {
    engine ??= engineOn(instantiated);
    return engine;
  };
  const load: Build["load"] = (isSync) => {
    if (engine) return engine;
    if (pending && !isSync) return pending;
    const made = build.instantiate(isSync);
    if (!("then" in made)) return keep(made);
    pending = made.then(keep).finally(() => {
      pending = undefined;
    });
    return pending;
  };
  const build: WindowBuild = { backend, canRun, instantiate, load };
  return build;
}

export function instanceOf(module: WebAssembly.Module): Instantiated {
  return { module, instance: new WebAssembly.Instance(module) };
}

const always = (): boolean => true;

/** A module that the runtime compiled when it was imported. */
export function importedBuild(backend: Backend, module: WebAssembly.Module): WindowBuild {
  return windowBuild(backend, always, () => instanceOf(module));
}

/** A module that wasm2js turned into a function which returns its exports. */
export function translatedBuild(instantiate: (imports: object) => object): WindowBuild {
  return windowBuild("js", always, () => ({ instance: { exports: instantiate({}) } }));
}
