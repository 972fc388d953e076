/** `elephant-lwc`: the algorithms on WebAssembly that is inlined, and compiled on first use. */
import { deliriumOn, dumboOn, jumboOn } from "./algorithms.js";
import { builds as keccak } from "./generated/keccak.js";
import { builds as spongent } from "./generated/spongent.js";
import type { Aead } from "./types.js";

export * from "./common.js";

/** Elephant v2 on Keccak-f[200], with a 16-byte tag. The one to pick when free to choose. */
export const delirium: Aead = /* @__PURE__ */ deliriumOn(keccak);
/** Elephant v2 on Spongent-π[160], with an 8-byte tag. */
export const dumbo: Aead = /* @__PURE__ */ dumboOn(spongent);
/** Elephant v2 on Spongent-π[176], with an 8-byte tag. */
export const jumbo: Aead = /* @__PURE__ */ jumboOn(spongent);
