/** Keyrings and passphrases, as the tests of envelopes need them. */
import * as lwc from "elephant-lwc";
import { createKeyring } from "elephant-lwc/keyring";
import { createPassphraseKey } from "elephant-lwc/passphrase";
import { through } from "./library.js";
import { IS_ON_ADDON } from "./settings.js";
import { seededBytes } from "./vectors.js";

export const SECRET = seededBytes("keyring", 32);
export const PASSPHRASE = "correct horse battery staple";

/** Their default algorithm is the main entry's. */
const OF_TIER = IS_ON_ADDON ? { algorithms: [lwc.delirium] } : {};

export const ringWith = (options = {}) =>
  createKeyring({ keys: { 5: SECRET }, primary: 5, ...OF_TIER, ...options });

export const passphraseWith = (options = {}, passphrase = PASSPHRASE) =>
  createPassphraseKey(passphrase, { cost: 10, ...OF_TIER, ...options });

export const EVERY_ALGORITHM = [lwc.delirium, lwc.dumbo, lwc.jumbo, lwc.xoodyak, lwc.asconAead128];

/** All that a transform gives for `bytes`, or its error. */
export async function whole(transform: TransformStream, bytes: Uint8Array) {
  const { parts, error } = await through(transform, bytes);
  if (error) throw error;
  return new Uint8Array(Buffer.concat(parts));
}

/** An envelope with either body, and back. */
export const BODIES = {
  message: {
    seal: (key, plaintext, options?) => key.seal(plaintext, options),
    open: (key, envelope, options?) => key.open(envelope, options),
  },
  stream: {
    seal: (key, plaintext, options?) => whole(key.encryptStream(options), plaintext),
    open: (key, envelope, options?) => whole(key.decryptStream(options), envelope),
  },
};

export const readWhole = async (key, envelope, options?) =>
  (await key.openStream(envelope, options)).read(0, Infinity);

/** The code of the call's LwcError, or "opened". */
export async function codeOf(call) {
  try {
    await call();
    return "opened";
  } catch (error) {
    if (error instanceof lwc.LwcError) return error.code;
    throw error;
  }
}
