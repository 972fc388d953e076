/** `elephant-lwc/native`: the same exports on the Node-API add-on, or on WebAssembly without it. */
export * from "./algorithms/common.js";
export * from "./generated/main-native.js";
