/** What every entry with algorithms exports beside them. */

export { parseKey } from "../base/parse-key.js";
export { LwcError, type LwcErrorCode } from "../errors.js";
export type * from "../objects/cyclist-types.js";
export type * from "../objects/hash-types.js";
export type { Mac, MacKey, MacOptions, MacState } from "../objects/keyed-types.js";
export type {
  Aead,
  AeadKey,
  AsconOptions,
  Backend,
  Bytes,
  CreateAsconAead128,
  ImportOptions,
  Item,
  ManyOptions,
  Options,
  Out,
  Pool,
  SealItem,
  SyncOptions,
} from "../types.js";
