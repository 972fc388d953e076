/** `elephant-lwc/research`: what nobody should pick for new data. docs/research.md says why. */
import { deliriumOn, dumboOn, jumbo192On, jumboOn } from "./algorithms.js";
import { builds as keccak } from "./generated/keccak_research.js";
import { builds as spongent } from "./generated/spongent_research.js";
import type { Aead } from "./types.js";

/** Elephant v1. It loses authenticity when a nonce repeats, and must never share a key with v2. */
export const deliriumV1: Aead = /* @__PURE__ */ deliriumOn(keccak, " v1");
/** Elephant v1. It loses authenticity when a nonce repeats, and must never share a key with v2. */
export const dumboV1: Aead = /* @__PURE__ */ dumboOn(spongent, " v1");
/** Elephant v1. It loses authenticity when a nonce repeats, and must never share a key with v2. */
export const jumboV1: Aead = /* @__PURE__ */ jumboOn(spongent, " v1");
/** Elephant v2 on Spongent-π[192]: this project's own instance, with no cryptanalysis. */
export const jumbo192: Aead = /* @__PURE__ */ jumbo192On(spongent);
