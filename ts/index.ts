/** `elephant-lwc`: the algorithms on WebAssembly that is inlined, and compiled on first use. */
export * from "./algorithms/common.js";
export * from "./generated/main-inlined.js";
