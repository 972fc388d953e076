/** `elephant-lwc` in workerd, which compiles only modules that are imported as files. */
export * from "./algorithms/common.js";
export * from "./generated/main-files.js";
