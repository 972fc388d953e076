/** `elephant-lwc/research`: what nobody should pick for new data. docs/research.md says why. */

import { colm0On } from "./algorithms/block.js";
import { deliriumOn, dumboOn, jumbo192On, jumboOn } from "./algorithms/record.js";
import { builds as aes } from "./generated/aes.js";
import { builds as gift } from "./generated/gift.js";
import { builds as keccak } from "./generated/keccak_research.js";
import { builds as spongent } from "./generated/spongent_research.js";
import { aes128On, gift128On } from "./objects/bare.js";
import type { BlockCipher, InvertibleKey } from "./objects/keyed-types.js";
import type { Aead } from "./types.js";

export type { BlockCipher, BlockCipherKey, InvertibleKey } from "./objects/keyed-types.js";

/** Elephant v1. It loses authenticity when a nonce repeats, and must never share a key with v2. */
export const deliriumV1: Aead = /* @__PURE__ */ deliriumOn(keccak, " v1");
/** Elephant v1. It loses authenticity when a nonce repeats, and must never share a key with v2. */
export const dumboV1: Aead = /* @__PURE__ */ dumboOn(spongent, " v1");
/** Elephant v1. It loses authenticity when a nonce repeats, and must never share a key with v2. */
export const jumboV1: Aead = /* @__PURE__ */ jumboOn(spongent, " v1");
/** Elephant v2 on Spongent-π[192]: this project's own instance, with no cryptanalysis. */
export const jumbo192: Aead = /* @__PURE__ */ jumbo192On(spongent);
/** **It can be forged** once a key has encrypted a message of over 2,048 bytes. Use `colm127`. */
export const colm0: Aead = /* @__PURE__ */ colm0On(aes);
/** The bare cipher. Equal blocks stay equal, and nothing is authenticated. */
export const aes128: BlockCipher<InvertibleKey> = /* @__PURE__ */ aes128On(aes);
/** The bare cipher, in the byte order of its paper. */
export const gift128: BlockCipher = /* @__PURE__ */ gift128On(gift, "GIFT-128");
/** The same cipher in the sliced order, which SUNDAE-GIFT and LightMAC-GIFT use. */
export const giftb128: BlockCipher = /* @__PURE__ */ gift128On(gift, "GIFTb-128");
