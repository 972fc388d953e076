/**
 * A packet is a nonce, the ciphertext and the tag. The nonce is the device's number in 4 bytes
 * and its counter in 8, both big-endian. A device must never use a counter twice.
 *
 * A bulk body is packets end to end, each after its length in 2 big-endian bytes.
 */
import type { AeadKey } from "elephant-lwc";
import { aead } from "./keys.js";
import { Refusal } from "./refusal.js";

export const MAX_DEVICES = 65536;
export const COUNTER_AT = 4;
export const MIN_PACKET_BYTES = aead.sealedLength(0);
export const MAX_PACKET_BYTES = 2048;
export const MAX_BULK_PACKETS = 4096;
export const MAX_BULK_BYTES = 2 ** 20;

const LENGTH_BYTES = 2;

/** Packets end to end, with the length of each. */
export interface Bundle {
  readonly bytes: Buffer;
  readonly lengths: readonly number[];
}

/** What a device does. */
export function makePacket(
  key: AeadKey,
  device: number,
  counter: bigint,
  payload: Uint8Array,
): Buffer {
  const nonce = Buffer.alloc(aead.nonceLength);
  nonce.writeUInt32BE(device);
  nonce.writeBigUInt64BE(counter, COUNTER_AT);
  return Buffer.concat([nonce, key.encryptSync(nonce, payload)]);
}

/** What a relay does. It needs no key. */
export function makeBulk(packets: readonly Uint8Array[]): Buffer {
  const body = Buffer.alloc(packets.reduce((sum, { length }) => sum + LENGTH_BYTES + length, 0));
  let at = 0;
  for (const packet of packets) {
    at = body.writeUInt16BE(packet.length, at);
    body.set(packet, at);
    at += packet.length;
  }
  return body;
}

/** Moves the packets together, over their lengths in `body`. */
export function parseBulk(body: Buffer): Bundle {
  const lengths: number[] = [];
  let filled = 0;
  for (let at = 0; at < body.length; ) {
    if (lengths.length === MAX_BULK_PACKETS)
      throw new Refusal(413, `The body may have ${MAX_BULK_PACKETS} packets.`);
    const start = at + LENGTH_BYTES;
    at = start > body.length ? start : start + body.readUInt16BE(at);
    if (at > body.length) throw new Refusal(400, `The body ends inside packet ${lengths.length}.`);
    body.copyWithin(filled, start, at);
    filled += at - start;
    lengths.push(at - start);
  }
  return { bytes: body.subarray(0, filled), lengths };
}
