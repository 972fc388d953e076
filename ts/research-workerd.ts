/** `elephant-lwc/research` in workerd. */
import { deliriumOn, dumboOn, jumbo192On, jumboOn } from "./algorithms.js";
import { builds as keccak } from "./generated/keccak_research-files.js";
import { builds as spongent } from "./generated/spongent_research-files.js";
import type { Aead } from "./types.js";

export const deliriumV1: Aead = /* @__PURE__ */ deliriumOn(keccak, " v1");
export const dumboV1: Aead = /* @__PURE__ */ dumboOn(spongent, " v1");
export const jumboV1: Aead = /* @__PURE__ */ jumboOn(spongent, " v1");
export const jumbo192: Aead = /* @__PURE__ */ jumbo192On(spongent);
