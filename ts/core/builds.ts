/** Builds that need no compiler at run time. */

import type { Backend } from "../types.js";
import type { Build } from "./seam.js";

/** A module that the runtime compiled when it was imported. */
export function importedBuild(backend: Backend, module: WebAssembly.Module): Build {
  return {
    backend,
    canRun: () => true,
    instantiate: async () => ({ module, instance: new WebAssembly.Instance(module) }),
  };
}

/** A module that wasm2js turned into a function which returns its exports. */
export function translatedBuild(instantiate: (imports: object) => object): Build {
  return {
    backend: "js",
    canRun: () => true,
    instantiate: async () => ({ instance: { exports: instantiate({}) } }),
  };
}
