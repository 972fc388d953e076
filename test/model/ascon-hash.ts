/** Ascon's three hashes, straight from NIST SP 800-232. */
import { permute } from "./ascon.js";

/** Blocks of 8 bytes. At least the 01 is always added. */
function padded(bytes: Uint8Array) {
  return [...bytes, 1, ...Array(7 - (bytes.length % 8)).fill(0)];
}

/** `input` is whole blocks. The initial value is as good as a first one, added to zeros. */
function sponge(initialValue: string, input: number[], length: number) {
  const state = new Uint8Array(40);
  for (const [i, byte] of [...Buffer.from(initialValue, "hex"), ...input].entries()) {
    state[i % 8] ^= byte;
    if (i % 8 === 7) permute(state, 12);
  }
  return Uint8Array.from({ length }, (_, i) => {
    if (i > 0 && i % 8 === 0) permute(state, 12);
    return state[i % 8];
  });
}

export function hash256(message: Uint8Array) {
  return sponge("0200cc0001080000", padded(message), 32);
}

export function xof128(message: Uint8Array, length: number) {
  return sponge("0300cc0000080000", padded(message), length);
}

export function cxof128(message: Uint8Array, customization: Uint8Array, length: number) {
  const bitLength = Buffer.alloc(8);
  bitLength.writeUInt32LE(8 * customization.length);
  const input = [...bitLength, ...padded(customization), ...padded(message)];
  return sponge("0400cc0000080000", input, length);
}
