export { delirium } from "./algorithms/delirium.js";
export { dumbo, jumbo } from "./algorithms/spongent.js";
export { LwcError, type LwcErrorCode } from "./errors.js";
export { parseKey } from "./parse-key.js";
export type * from "./types.js";
