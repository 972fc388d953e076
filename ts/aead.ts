/** The object that stands for an algorithm. */
import { asBytes, secretCopyOf } from "./bytes.js";
import { type Algorithm, loadCipher, runnableEntries } from "./cipher.js";
import { Key } from "./key.js";
import { runMany } from "./many/run.js";
import { DECRYPT, ENCRYPT, OPEN, SEAL, wrongLength } from "./message.js";
import { asLength, asOptions } from "./options.js";
import { randomBytes } from "./random.js";
import type { Aead, AeadKey, Backend, ImportOptions, Out } from "./types.js";

async function importKey(algorithm: Algorithm, raw: unknown, options: unknown): Promise<AeadKey> {
  const { backend } = asOptions<ImportOptions>(options, ["backend"]);
  const given = asBytes(raw, "key");
  if (given.length !== algorithm.keyLength) {
    throw wrongLength(algorithm, "key", algorithm.keyLength, given.length);
  }
  const captured = secretCopyOf(given);
  try {
    return new Key(await loadCipher(algorithm, backend), captured);
  } finally {
    captured.fill(0);
  }
}

export function createAead(algorithm: Algorithm): Aead {
  const { name, keyLength, nonceLength, tagLength } = algorithm;
  const aead: Aead = {
    name,
    keyLength,
    nonceLength,
    tagLength,
    get backends(): Backend[] {
      return runnableEntries(algorithm).map(({ backend }) => backend);
    },
    ciphertextLength: (length) => asLength(length) + tagLength,
    sealedLength: (length) => nonceLength + asLength(length) + tagLength,
    plaintextLength: (length) => Math.max(asLength(length) - tagLength, 0),
    generateKey: () => randomBytes(keyLength),
    importKey: (raw, options) => importKey(algorithm, raw, options),
    // Only decryption gives null.
    encryptMany: (items, options) => runMany(algorithm, ENCRYPT, items, options) as Promise<Out[]>,
    decryptMany: (items, options) => runMany(algorithm, DECRYPT, items, options),
    sealMany: (items, options) => runMany(algorithm, SEAL, items, options) as Promise<Out[]>,
    openMany: (items, options) => runMany(algorithm, OPEN, items, options),
  };
  return Object.freeze(aead);
}
