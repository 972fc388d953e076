/** What every entry with algorithms exports beside them. */
export type { Mac, MacKey, MacOptions, MacState } from "./block/types.js";
export type * from "./cyclist/types.js";
export { LwcError, type LwcErrorCode } from "./errors.js";
export { parseKey } from "./parse-key.js";
export type {
  Aead,
  AeadKey,
  Backend,
  Bytes,
  ImportOptions,
  Item,
  ManyOptions,
  Options,
  Out,
  Pool,
  SealItem,
  SyncOptions,
} from "./types.js";
