/** `elephant-lwc/passphrase` in workerd. */
import { passphraseKeyWith } from "./keyring/passphrase-key.js";
import { platform } from "./keyring/platform-workerd.js";
import type { CreatePassphraseKey } from "./keyring/types.js";

export { readEnvelope } from "./keyring/header.js";

export const createPassphraseKey: CreatePassphraseKey = (...args) =>
  passphraseKeyWith(platform, ...args);
