/** `elephant-lwc/research/js`: the same exports without WebAssembly. */

import { colm0On } from "./algorithms/block.js";
import { deliriumOn, dumboOn, jumbo192On, jumboOn } from "./algorithms/record.js";
import { builds as aes } from "./generated/aes-js.js";
import { builds as gift } from "./generated/gift-js.js";
import { builds as keccak } from "./generated/keccak_research-js.js";
import { builds as spongent } from "./generated/spongent_research-js.js";
import { aes128On, gift128On } from "./objects/bare.js";
import type { BlockCipher, InvertibleKey } from "./objects/keyed-types.js";
import type { Aead } from "./types.js";

export type { BlockCipher, BlockCipherKey, InvertibleKey } from "./objects/keyed-types.js";

export const deliriumV1: Aead = /* @__PURE__ */ deliriumOn(keccak, " v1");
export const dumboV1: Aead = /* @__PURE__ */ dumboOn(spongent, " v1");
export const jumboV1: Aead = /* @__PURE__ */ jumboOn(spongent, " v1");
export const jumbo192: Aead = /* @__PURE__ */ jumbo192On(spongent);
export const colm0: Aead = /* @__PURE__ */ colm0On(aes);
export const aes128: BlockCipher<InvertibleKey> = /* @__PURE__ */ aes128On(aes);
export const gift128: BlockCipher = /* @__PURE__ */ gift128On(gift, "GIFT-128");
export const giftb128: BlockCipher = /* @__PURE__ */ gift128On(gift, "GIFTb-128");
