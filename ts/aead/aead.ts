/** The object that stands for an algorithm. */
import { asBytes, secretCopyOf } from "../base/bytes.js";
import { asLength, asOptions } from "../base/options.js";
import { randomBytes } from "../base/random.js";
import {
  type Algorithm,
  type Cipher,
  type Loadable,
  loadCipher,
  runnableEntries,
} from "../core/loading.js";
import type { Aead, Backend, ImportOptions, Out } from "../types.js";
import { Key } from "./key.js";
import { runMany } from "./many.js";
import { DECRYPT, ENCRYPT, OPEN, SEAL, wrongLength } from "./message.js";

/** Captures a raw key, loads its back end, and wipes the copy once `make` has expanded it. */
export async function importWith<Kind extends Loadable & { readonly keyLength: number }, Made>(
  algorithm: Kind,
  raw: unknown,
  options: unknown,
  make: new (cipher: Cipher<Kind>, raw: Uint8Array) => Made,
): Promise<Made> {
  const { backend } = asOptions<ImportOptions>(options, ["backend"]);
  const given = asBytes(raw, "key");
  if (given.length !== algorithm.keyLength) {
    throw wrongLength(algorithm, "key", algorithm.keyLength, given.length);
  }
  const captured = secretCopyOf(given);
  try {
    return new make(await loadCipher(algorithm, backend), captured);
  } finally {
    captured.fill(0);
  }
}

export function createAead(algorithm: Algorithm): Aead {
  const {
    name,
    keyLength,
    nonceLength,
    tagLength,
    ciphertextLength,
    textLength,
    sealed = algorithm,
  } = algorithm;
  const aead: Aead = {
    name,
    keyLength,
    nonceLength,
    tagLength,
    get backends(): Backend[] {
      return runnableEntries(algorithm).map(({ backend }) => backend);
    },
    ciphertextLength: (length) => ciphertextLength(asLength(length)),
    sealedLength: (length) => sealed.nonceLength + ciphertextLength(asLength(length)),
    plaintextLength: (length) => Math.max(textLength(asLength(length)), 0),
    generateKey: () => randomBytes(keyLength),
    importKey: (raw, options) => importWith(algorithm, raw, options, Key),
    // Only decryption gives null.
    encryptMany: (items, options) => runMany(algorithm, ENCRYPT, items, options) as Promise<Out[]>,
    decryptMany: (items, options) => runMany(algorithm, DECRYPT, items, options),
    sealMany: (items, options) => runMany(algorithm, SEAL, items, options) as Promise<Out[]>,
    openMany: (items, options) => runMany(algorithm, OPEN, items, options),
  };
  return Object.freeze(aead);
}
