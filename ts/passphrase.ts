/** `elephant-lwc/passphrase`: envelopes that a passphrase opens. */
import { passphraseKeyWith } from "./keyring/passphrase-key.js";
import { platform } from "./keyring/platform.js";
import type { CreatePassphraseKey } from "./keyring/types.js";

export { readEnvelope } from "./keyring/header.js";
export type {
  EnvelopeHeader,
  EnvelopeOptions,
  PassphraseKey,
  PassphraseOptions,
} from "./keyring/types.js";

/** It runs no scrypt yet: each envelope has a salt of its own. */
export const createPassphraseKey: CreatePassphraseKey = (...args) =>
  passphraseKeyWith(platform, ...args);
