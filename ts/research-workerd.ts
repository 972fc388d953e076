/** `elephant-lwc/research` in workerd. */

export * from "./generated/research-files.js";
export type { BlockCipher, BlockCipherKey, InvertibleKey } from "./objects/keyed-types.js";
