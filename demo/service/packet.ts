/**
 * A packet is a nonce, the ciphertext and the tag. The nonce is the device's number in 4 bytes
 * and its counter in 8, both big-endian. A device must never use a counter twice.
 */
import { type AeadKey, delirium } from "elephant-lwc";
import { Refusal } from "./refusal.js";

export const MAX_DEVICES = 65536;
export const MAX_PACKET_BYTES = 2048;

export interface Packet {
  readonly device: number;
  readonly counter: bigint;
  readonly nonce: Uint8Array;
  readonly data: Uint8Array;
}

/** What a device does. */
export function makePacket(
  key: AeadKey,
  device: number,
  counter: bigint,
  payload: Uint8Array,
): Buffer {
  const nonce = Buffer.alloc(delirium.nonceLength);
  nonce.writeUInt32BE(device);
  nonce.writeBigUInt64BE(counter, 4);
  return Buffer.concat([nonce, key.encryptSync(nonce, payload)]);
}

export function parsePacket(bytes: Buffer): Packet {
  if (bytes.length < delirium.sealedLength(0)) throw new Refusal(400, "The packet is too short.");
  const device = bytes.readUInt32BE(0);
  if (device >= MAX_DEVICES) throw new Refusal(400, `Devices are numbered below ${MAX_DEVICES}.`);
  const [nonce, data] = [
    bytes.subarray(0, delirium.nonceLength),
    bytes.subarray(delirium.nonceLength),
  ];
  return { device, counter: bytes.readBigUInt64BE(4), nonce, data };
}
