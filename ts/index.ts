/** `elephant-lwc`: the algorithms on WebAssembly that is inlined, and compiled on first use. */
import { asconOn, deliriumOn, dumboOn, jumboOn, xoodyakOn } from "./algorithms.js";
import { hashOn } from "./cyclist/hash.js";
import { cyclistOn } from "./cyclist/object.js";
import type { CreateCyclist, Hash } from "./cyclist/types.js";
import { builds as ascon } from "./generated/ascon.js";
import { builds as keccak } from "./generated/keccak.js";
import { builds as spongent } from "./generated/spongent.js";
import { builds as xoodoo } from "./generated/xoodoo.js";
import type { Aead } from "./types.js";

export * from "./common.js";

/** Elephant v2 on Keccak-f[200], with a 16-byte tag. The one to pick when free to choose. */
export const delirium: Aead = /* @__PURE__ */ deliriumOn(keccak);
/** Elephant v2 on Spongent-π[160], with an 8-byte tag. */
export const dumbo: Aead = /* @__PURE__ */ dumboOn(spongent);
/** Elephant v2 on Spongent-π[176], with an 8-byte tag. */
export const jumbo: Aead = /* @__PURE__ */ jumboOn(spongent);
/** Xoodyak's AEAD in its final form, with a 16-byte nonce and tag. */
export const xoodyak: Aead = /* @__PURE__ */ xoodyakOn(xoodoo);
/** The NIST standard, SP 800-232, with a 16-byte nonce and tag. */
export const asconAead128: Aead = /* @__PURE__ */ asconOn(ascon);
/** Xoodyak's hash, and with another `length` its XOF. */
export const xoodyakHash: Hash = /* @__PURE__ */ hashOn(xoodoo);
/** Makes Xoodyak's stateful object, for protocols of your own. */
export const createCyclist: CreateCyclist = /* @__PURE__ */ cyclistOn(xoodoo);
