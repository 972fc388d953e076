/** `elephant-lwc`: the algorithms on WebAssembly that is inlined, and compiled on first use. */

import { colm127On, sundaeAesOn, sundaeGiftOn } from "./algorithms/block.js";
import { asconOn, deliriumOn, dumboOn, jumboOn, xoodyakOn } from "./algorithms/record.js";
import { builds as aes } from "./generated/aes.js";
import { builds as ascon } from "./generated/ascon.js";
import { builds as gift } from "./generated/gift.js";
import { builds as keccak } from "./generated/keccak.js";
import { builds as spongent } from "./generated/spongent.js";
import { builds as xoodoo } from "./generated/xoodoo.js";
import { cyclistOn } from "./objects/cyclist.js";
import type { CreateCyclist, Hash } from "./objects/cyclist-types.js";
import { hashOn } from "./objects/hash.js";
import type { Mac } from "./objects/keyed-types.js";
import { lightmacOn } from "./objects/mac.js";
import type { Aead } from "./types.js";

export * from "./algorithms/common.js";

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
/** SUNDAE-GIFT without a nonce: deterministic, so equal inputs give equal outputs. */
export const sundaeGift0: Aead = /* @__PURE__ */ sundaeGiftOn(gift, 0);
/** SUNDAE-GIFT with an 8-byte nonce. */
export const sundaeGift64: Aead = /* @__PURE__ */ sundaeGiftOn(gift, 64);
/** SUNDAE-GIFT with a 12-byte nonce. A repeated one shows only whether all the input was repeated. */
export const sundaeGift96: Aead = /* @__PURE__ */ sundaeGiftOn(gift, 96);
/** SUNDAE-GIFT with a 16-byte nonce. */
export const sundaeGift128: Aead = /* @__PURE__ */ sundaeGiftOn(gift, 128);
/** SUNDAE-GIFT-96's mode on AES-128: this project's own pairing. */
export const sundaeAes: Aead = /* @__PURE__ */ sundaeAesOn(aes);
/** COLM on AES-128, with an 8-byte nonce and a tag for every 2,032 bytes. */
export const colm127: Aead = /* @__PURE__ */ colm127On(aes);
/** LightMAC on AES-128, with a 32-byte key and a 16-byte tag. */
export const lightmacAes: Mac = /* @__PURE__ */ lightmacOn(aes, "AES");
/** LightMAC on GIFTb-128: this project's own pairing. */
export const lightmacGift: Mac = /* @__PURE__ */ lightmacOn(gift, "GIFT");
