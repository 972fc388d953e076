/** The native libraries that a Node service could use instead. */
import { createCipheriv, createDecipheriv } from "node:crypto";
import sodium from "sodium-native";
import { PEER_ANSWERS } from "../candidates.js";
import { NODE_CRYPTO, SODIUM_NATIVE } from "../names.js";
import type { PacketPeer } from "./peers.js";

/** It takes any typed array, though its types ask for Buffers. */
const native = sodium as unknown as Record<
  `crypto_aead_chacha20poly1305_ietf_${"encrypt" | "decrypt"}`,
  (...args: (Uint8Array | null)[]) => number
>;

const sodiumNative: PacketPeer = {
  name: SODIUM_NATIVE,
  keyLength: 32,
  answer: PEER_ANSWERS["chacha20-poly1305"],
  encrypt({ key, nonce, data, associatedData, out }) {
    native.crypto_aead_chacha20poly1305_ietf_encrypt(out, data, associatedData, null, nonce, key);
    return out;
  },
  decrypt({ key, nonce, data, associatedData, out }) {
    native.crypto_aead_chacha20poly1305_ietf_decrypt(out, null, data, associatedData, nonce, key);
    return out;
  },
};

const nodeCrypto: PacketPeer = {
  name: NODE_CRYPTO,
  keyLength: 16,
  answer: PEER_ANSWERS["aes-128-gcm"],
  encrypt({ key, nonce, data, associatedData, out }) {
    const cipher = createCipheriv("aes-128-gcm", key, nonce);
    if (associatedData) cipher.setAAD(associatedData);
    out.set(cipher.update(data));
    cipher.final();
    out.set(cipher.getAuthTag(), data.length);
    return out;
  },
  decrypt({ key, nonce, data, associatedData, out }) {
    const decipher = createDecipheriv("aes-128-gcm", key, nonce);
    decipher.setAuthTag(data.subarray(out.length));
    if (associatedData) decipher.setAAD(associatedData);
    const plaintext = decipher.update(data.subarray(0, out.length));
    decipher.final();
    return plaintext;
  },
};

export const NODE_PEERS: readonly PacketPeer[] = [sodiumNative, nodeCrypto];
