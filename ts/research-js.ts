/** `elephant-lwc/research/js`: the same exports without WebAssembly. */

export * from "./generated/research-js.js";
export type { BlockCipher, BlockCipherKey, InvertibleKey } from "./objects/keyed-types.js";
