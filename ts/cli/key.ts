/** A key, from a file or a variable. */
import { type Aead, type AeadKey, type Out, parseKey } from "elephant-lwc";
import { createKeyring, type Keyring } from "elephant-lwc/keyring";
import { type Flags, KEY_VARIABLE } from "./arguments.js";
import { codeOf, looksLikeKey, messageOf, quote, UsageError } from "./failures.js";
import { Input } from "./input.js";

/** More than parseKey takes, so that it is the one to refuse a long file. */
const MAX_KEY_FILE_BYTES = 16384;

async function keyFileBytes(path: string): Promise<Uint8Array> {
  try {
    return await new Input(path, `the key file ${quote(path)}`).peek(MAX_KEY_FILE_BYTES);
  } catch (error) {
    if (codeOf(error) !== "ENOENT" || !looksLikeKey(path)) throw error;
    throw new UsageError("--key-file takes the name of a file, not the key itself.");
  }
}

export function noKey(variable = KEY_VARIABLE): UsageError {
  return new UsageError(
    `There is no key: the variable ${quote(variable)} is not set. Give --key-file, which keygen can make.`,
  );
}

export async function readKey({ "key-file": path, "key-env": variable }: Flags): Promise<Out> {
  const text =
    path === undefined ? process.env[variable ?? KEY_VARIABLE] : await keyFileBytes(path);
  const origin =
    path === undefined ? `variable ${quote(variable ?? KEY_VARIABLE)}` : `key file ${quote(path)}`;
  if (text === undefined) throw noKey(variable);
  try {
    return parseKey(text);
  } catch (error) {
    throw new Error(`Cannot use the ${origin}. ${messageOf(error)}`);
  } finally {
    if (typeof text !== "string") text.fill(0);
  }
}

/** It wipes `raw`. */
export async function importKey(aead: Aead, raw: Out): Promise<AeadKey> {
  try {
    return await aead.importKey(raw);
  } finally {
    raw.fill(0);
  }
}

/** A keyring with `raw` as the secret of `id`, derived for each context in turn. It wipes `raw`. */
export async function importKeyring(
  aead: Aead,
  raw: Out,
  id: number,
  contexts: readonly Out[],
): Promise<Keyring> {
  try {
    let ring = await createKeyring({ keys: { [id]: raw }, primary: id, algorithms: [aead] });
    for (const context of contexts) {
      const parent = ring;
      ring = parent.derive(context);
      parent.destroy();
    }
    return ring;
  } finally {
    raw.fill(0);
  }
}
