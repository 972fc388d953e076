/** `elephant-lwc/keyring` in workerd. */
import { deriveWith } from "./keyring/derivation.js";
import { platform } from "./keyring/platform-workerd.js";
import { keyringWith } from "./keyring/ring.js";
import type { CreateKeyring, DeriveKey } from "./keyring/types.js";
import type { Out } from "./types.js";

export { readEnvelope } from "./keyring/header.js";

export const createKeyring: CreateKeyring = (...args) => keyringWith(platform, ...args);

export const deriveKeySync: DeriveKey<Out> = (...args) => deriveWith(platform.derivation, ...args);

export const deriveKey: DeriveKey<Promise<Out>> = async (...args) => deriveKeySync(...args);
