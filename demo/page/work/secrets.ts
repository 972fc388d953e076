/** The library's keys, from what the visitor entered. */
import { type Aead, type AeadKey, type Out, parseKey } from "elephant-lwc";
import { createKeyring, type EnvelopeKey } from "elephant-lwc/keyring";
import { createPassphraseKey } from "elephant-lwc/passphrase";
import type { Confirmation, Settings } from "../state/state.js";
import { checkSize, LIMITS, MAX_COST } from "./limits.js";

/** What the command line refuses or drops, so that it could not open the result. */
const UNTYPABLE = /[^\P{Cc}\t]|[\p{Cs}\ufffd]|^\ufeff/u;

function typable(text: string, subject: string): string {
  if (!UNTYPABLE.test(text)) return text;
  throw new Error(`${subject} has a control character or a broken one. Type it again.`);
}

export function isRepeated({ passphrase }: Settings, { repeated }: Confirmation): boolean {
  return repeated.normalize() === passphrase.normalize();
}

/** A slip in a hidden passphrase would lock the data for good. */
export function checkConfirmed(settings: Settings, confirmation: Confirmation): void {
  if (settings.secretKind === "key" || settings.passphrase === "") return;
  if (confirmation.isShown || isRepeated(settings, confirmation)) return;
  throw new Error(
    confirmation.repeated === ""
      ? "Repeat the passphrase in step 1, or show it: a typo would lock your data for good."
      : "The two passphrases in step 1 differ. Nothing was encrypted.",
  );
}

export function optionsOf({ associatedData }: Settings): { readonly associatedData: Out } {
  const bytes = new TextEncoder().encode(typable(associatedData, "The associated data"));
  checkSize(bytes.length, LIMITS.associatedData, "Associated data");
  return { associatedData: bytes };
}

async function withRawKey<Key>(text: string, use: (raw: Out) => Promise<Key>): Promise<Key> {
  if (text.trim() === "") throw new Error("Generate, paste or load a key first, in step 1.");
  const raw = parseKey(text);
  try {
    return await use(raw);
  } finally {
    raw.fill(0);
  }
}

export function streamKeyOf({ key }: Settings, aead: Aead): Promise<AeadKey> {
  return withRawKey(key, (raw) => aead.importKey(raw));
}

/** As in the command line, a key stands for whichever id an envelope names. */
export async function envelopeKeyOf(settings: Settings, aead: Aead, id = 1): Promise<EnvelopeKey> {
  const { secretKind, key, passphrase } = settings;
  const algorithms = [aead];
  if (secretKind === "key")
    return withRawKey(key, (raw) =>
      createKeyring({ keys: { [id]: raw }, primary: id, algorithms }),
    );
  if (passphrase === "") throw new Error("Enter a passphrase first, in step 1.");
  const options = { algorithms, maxCost: MAX_COST };
  return createPassphraseKey(typable(passphrase, "The passphrase"), options);
}

/** Wipes the key once `use` is done with it. */
export async function withKey<Key extends { destroy(): void }, Value>(
  pending: Promise<Key>,
  use: (key: Key) => Value | Promise<Value>,
): Promise<Value> {
  const key = await pending;
  try {
    return await use(key);
  } finally {
    key.destroy();
  }
}
