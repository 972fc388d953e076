/**
 * Every purpose gets its own key, derived from one master key. No other file of the service
 * chooses an algorithm or a back end.
 */
import { hkdfSync } from "node:crypto";
import { type AeadKey, delirium, parseKey } from "elephant-lwc/native";

export const aead = delirium;
export const parseMasterKey = parseKey;

function derive(master: Uint8Array, purpose: string): Buffer {
  return Buffer.from(hkdfSync("sha256", master, "", purpose, aead.keyLength));
}

/** A device is given only this secret, so it cannot speak for another. */
export function deviceSecret(master: Uint8Array, device: number): Buffer {
  return derive(master, `device ${device}`);
}

export function deviceKey(master: Uint8Array, device: number): Promise<AeadKey> {
  return aead.importKey(deviceSecret(master, device));
}

export function uploadKey(master: Uint8Array): Promise<AeadKey> {
  return aead.importKey(derive(master, "uploads"));
}

/** Tells master keys apart, and is no secret. */
export function fingerprintOf(master: Uint8Array): Buffer {
  return derive(master, "fingerprint");
}
