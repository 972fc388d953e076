/** `elephant-lwc`: the algorithms on WebAssembly that is inlined, and compiled on first use. */
// biome-ignore-all assist/source/organizeImports: a bundle packs best with the modules first.
export * from "./generated/main-inlined.js";
export * from "./algorithms/common.js";
