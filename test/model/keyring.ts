/** Derived keys and envelopes, straight from docs/keyring.md. */
import { scryptSync } from "node:crypto";
import { modelEncrypt } from "./aead.js";
import { cxof128 } from "./ascon-hash.js";
import { IDS, modelStream } from "./stream.js";

export function kdf(label: string, secret: Uint8Array, input: Uint8Array, length: number) {
  return cxof128(Buffer.from([secret.length, ...secret, ...input]), Buffer.from(label), length);
}

export function deriveKey(secret: Uint8Array, context: Uint8Array, length: number) {
  return kdf("lwc-key", secret, Buffer.from([length, ...context]), length);
}

function stretched(passphrase: string, salt: Uint8Array, cost: number) {
  const options = { N: 2 ** cost, r: 8, p: 1, maxmem: 2 ** (cost + 11) };
  return scryptSync(passphrase.normalize("NFC"), salt, 32, options);
}

/**
 * It takes `keyId` and the bytes of a `secret`, or `cost` and a passphrase's text as `secret`.
 * With `stream`, which has a `salt` and a `chunkSize`, the body is a stream.
 */
export function envelope({
  algorithm,
  secret,
  keyId,
  cost,
  salt,
  plaintext: message,
  associatedData: ad = new Uint8Array(),
  stream,
}) {
  const hasPassphrase = cost !== undefined;
  const lock = Buffer.alloc(4);
  lock.writeUInt32BE(hasPassphrase ? cost * 2 ** 24 : keyId);
  const kind = (stream ? 1 : 0) + (hasPassphrase ? 2 : 0);
  const start = Uint8Array.of(0xe1, 1, IDS[algorithm], kind, ...lock, ...salt);
  const derived = kdf(
    "lwc-env",
    hasPassphrase ? stretched(secret, start, cost) : secret,
    start,
    64,
  );
  const key = derived.slice(32, 48);
  const nonce = derived.slice(48, IDS[algorithm] > 3 ? 64 : 60);
  const body = stream
    ? modelStream(algorithm, { key, ad, message, ...stream })
    : modelEncrypt(algorithm, { key, nonce, ad, message });
  return new Uint8Array(Buffer.concat([start, derived.slice(0, 32), body]));
}
