/** `elephant-lwc/research`: what nobody should pick for new data. docs/research.md says why. */

export * from "./generated/research-inlined.js";
export type { BlockCipher, BlockCipherKey, InvertibleKey } from "./objects/keyed-types.js";
