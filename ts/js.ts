/** `elephant-lwc/js`: the same exports without WebAssembly, for pages that forbid it. */
import { deliriumOn, dumboOn, jumboOn } from "./algorithms.js";
import { builds as keccak } from "./generated/keccak-js.js";
import { builds as spongent } from "./generated/spongent-js.js";
import type { Aead } from "./types.js";

export * from "./common.js";

export const delirium: Aead = /* @__PURE__ */ deliriumOn(keccak);
export const dumbo: Aead = /* @__PURE__ */ dumboOn(spongent);
export const jumbo: Aead = /* @__PURE__ */ jumboOn(spongent);
