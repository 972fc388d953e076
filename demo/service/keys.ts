/** Every purpose gets its own key, derived from one master key. */
import { hkdfSync } from "node:crypto";
import { type AeadKey, delirium } from "elephant-lwc";

function deriveKey(master: Uint8Array, purpose: string): Promise<AeadKey> {
  return delirium.importKey(hkdfSync("sha256", master, "", purpose, delirium.keyLength));
}

/** A device is given only this key, so it cannot speak for another. */
export function deviceKey(master: Uint8Array, device: number): Promise<AeadKey> {
  return deriveKey(master, `device ${device}`);
}

export function uploadKey(master: Uint8Array): Promise<AeadKey> {
  return deriveKey(master, "uploads");
}
