/** `elephant-lwc/keyring`: derived keys, and envelopes that say which key opens them. */
// biome-ignore-all assist/source/organizeImports: a bundle packs best with the modules first.
import { platform } from "./keyring/platform.js";
import { deriveWith } from "./keyring/derivation.js";
import { keyringWith } from "./keyring/ring.js";
import type { CreateKeyring, DeriveKey } from "./keyring/types.js";
import type { Out } from "./types.js";

export { readEnvelope } from "./keyring/header.js";
export type * from "./keyring/types.js";

/** Copies the secrets, and loads the algorithms. */
export const createKeyring: CreateKeyring = (...args) => keyringWith(platform, ...args);

/** An unrelated key for each context. The secret is 16 to 64 random bytes, never a passphrase. */
export const deriveKeySync: DeriveKey<Out> = (...args) => deriveWith(platform.derivation, ...args);

/** The same, as a promise. */
export const deriveKey: DeriveKey<Promise<Out>> = async (...args) => deriveKeySync(...args);
