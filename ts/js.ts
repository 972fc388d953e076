/** `elephant-lwc/js`: the same exports without WebAssembly, for pages that forbid it. */

import { colm127On, sundaeAesOn, sundaeGiftOn } from "./algorithms/block.js";
import { asconOn, deliriumOn, dumboOn, jumboOn, xoodyakOn } from "./algorithms/record.js";
import { builds as aes } from "./generated/aes-js.js";
import { builds as ascon } from "./generated/ascon-js.js";
import { builds as gift } from "./generated/gift-js.js";
import { builds as keccak } from "./generated/keccak-js.js";
import { builds as spongent } from "./generated/spongent-js.js";
import { builds as xoodoo } from "./generated/xoodoo-js.js";
import { cyclistOn } from "./objects/cyclist.js";
import type { CreateCyclist, Hash } from "./objects/cyclist-types.js";
import { hashOn } from "./objects/hash.js";
import type { Mac } from "./objects/keyed-types.js";
import { lightmacOn } from "./objects/mac.js";
import type { Aead } from "./types.js";

export * from "./algorithms/common.js";

export const delirium: Aead = /* @__PURE__ */ deliriumOn(keccak);
export const dumbo: Aead = /* @__PURE__ */ dumboOn(spongent);
export const jumbo: Aead = /* @__PURE__ */ jumboOn(spongent);
export const xoodyak: Aead = /* @__PURE__ */ xoodyakOn(xoodoo);
export const asconAead128: Aead = /* @__PURE__ */ asconOn(ascon);
export const xoodyakHash: Hash = /* @__PURE__ */ hashOn(xoodoo);
export const createCyclist: CreateCyclist = /* @__PURE__ */ cyclistOn(xoodoo);
export const sundaeGift0: Aead = /* @__PURE__ */ sundaeGiftOn(gift, 0);
export const sundaeGift64: Aead = /* @__PURE__ */ sundaeGiftOn(gift, 64);
export const sundaeGift96: Aead = /* @__PURE__ */ sundaeGiftOn(gift, 96);
export const sundaeGift128: Aead = /* @__PURE__ */ sundaeGiftOn(gift, 128);
export const sundaeAes: Aead = /* @__PURE__ */ sundaeAesOn(aes);
export const colm127: Aead = /* @__PURE__ */ colm127On(aes);
export const lightmacAes: Mac = /* @__PURE__ */ lightmacOn(aes, "AES");
export const lightmacGift: Mac = /* @__PURE__ */ lightmacOn(gift, "GIFT");
