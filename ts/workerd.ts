/** `elephant-lwc` in workerd, which compiles only modules that are imported as files. */
import { deliriumOn, dumboOn, jumboOn } from "./algorithms.js";
import { builds as keccak } from "./generated/keccak-files.js";
import { builds as spongent } from "./generated/spongent-files.js";
import type { Aead } from "./types.js";

export * from "./common.js";

export const delirium: Aead = /* @__PURE__ */ deliriumOn(keccak);
export const dumbo: Aead = /* @__PURE__ */ dumboOn(spongent);
export const jumbo: Aead = /* @__PURE__ */ jumboOn(spongent);
