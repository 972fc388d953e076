/** `elephant-lwc/js`: the same exports without WebAssembly, for pages that forbid it. */
export * from "./algorithms/common.js";
export * from "./generated/main-js.js";
