/** `elephant-lwc` in workerd, which compiles only modules that are imported as files. */
import { asconOn, deliriumOn, dumboOn, jumboOn, xoodyakOn } from "./algorithms.js";
import { hashOn } from "./cyclist/hash.js";
import { cyclistOn } from "./cyclist/object.js";
import type { CreateCyclist, Hash } from "./cyclist/types.js";
import { builds as ascon } from "./generated/ascon-files.js";
import { builds as keccak } from "./generated/keccak-files.js";
import { builds as spongent } from "./generated/spongent-files.js";
import { builds as xoodoo } from "./generated/xoodoo-files.js";
import type { Aead } from "./types.js";

export * from "./common.js";

export const delirium: Aead = /* @__PURE__ */ deliriumOn(keccak);
export const dumbo: Aead = /* @__PURE__ */ dumboOn(spongent);
export const jumbo: Aead = /* @__PURE__ */ jumboOn(spongent);
export const xoodyak: Aead = /* @__PURE__ */ xoodyakOn(xoodoo);
export const asconAead128: Aead = /* @__PURE__ */ asconOn(ascon);
export const xoodyakHash: Hash = /* @__PURE__ */ hashOn(xoodoo);
export const createCyclist: CreateCyclist = /* @__PURE__ */ cyclistOn(xoodoo);
