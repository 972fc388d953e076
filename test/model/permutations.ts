/** The permutations, a bit or a byte at a time. Slow, obvious, and not constant-time. */

const SBOX = [0xe, 0xd, 0xb, 0x0, 0x2, 0x1, 0x4, 0xf, 0x7, 0xa, 0x8, 0x5, 0x9, 0xc, 0x3, 0x6];

export function rotateLeft(byte: number, bits: number) {
  return ((byte << bits) | (byte >> (8 - bits))) & 0xff;
}

export function spongent(block: Uint8Array, rounds: number, firstCounter: number) {
  const width = 8 * block.length;
  let [bits, wired] = [new Uint8Array(width), new Uint8Array(width)];
  for (let j = 0; j < width; j++) bits[j] = (block[j >> 3] >> (j & 7)) & 1;
  let counter = firstCounter;
  for (let round = 0; round < rounds; round++) {
    for (let k = 0; k < 7; k++) {
      bits[k] ^= (counter >> k) & 1;
      bits[width - 1 - k] ^= (counter >> k) & 1;
    }
    // Bit k of each nibble goes to quarter k of the state.
    for (let i = 0, quarter = width >> 2; i < quarter; i++) {
      const j = 4 * i;
      const nibble = SBOX[bits[j] + 2 * bits[j + 1] + 4 * bits[j + 2] + 8 * bits[j + 3]];
      wired[i] = nibble & 1;
      wired[i + quarter] = (nibble >> 1) & 1;
      wired[i + 2 * quarter] = (nibble >> 2) & 1;
      wired[i + 3 * quarter] = nibble >> 3;
    }
    [bits, wired] = [wired, bits];
    counter = ((2 * counter) % 128) + (((counter >> 6) ^ (counter >> 5)) & 1);
  }
  const output = new Uint8Array(block.length);
  for (let j = 0; j < width; j++) output[j >> 3] |= bits[j] << (j & 7);
  return output;
}

/** Offsets and round constants are derived as in FIPS 202; the kernels list them. */
export function keccak200(block: Uint8Array) {
  const lanes = Array.from(block);
  const at = (x: number, y: number) => (x % 5) + 5 * (y % 5);
  let lfsr = 1;
  for (let round = 0; round < 18; round++) {
    const parity = [0, 0, 0, 0, 0];
    for (let i = 0; i < 25; i++) parity[i % 5] ^= lanes[i];
    for (let i = 0; i < 25; i++) {
      lanes[i] ^= parity[(i + 4) % 5] ^ rotateLeft(parity[(i + 1) % 5], 1);
    }

    const moved = lanes.slice();
    for (let t = 0, x = 1, y = 0; t < 24; t++) {
      moved[at(y, 2 * x + 3 * y)] = rotateLeft(lanes[at(x, y)], (((t + 1) * (t + 2)) / 2) % 8);
      [x, y] = [y, (2 * x + 3 * y) % 5];
    }

    for (let y = 0; y < 5; y++) {
      for (let x = 0; x < 5; x++) {
        lanes[at(x, y)] = moved[at(x, y)] ^ (~moved[at(x + 1, y)] & moved[at(x + 2, y)]);
      }
    }

    for (let j = 0; j < 7; j++) {
      if (j < 4) lanes[0] ^= (lfsr & 1) << (2 ** j - 1);
      lfsr = ((lfsr << 1) ^ (lfsr & 0x80 ? 0x71 : 0)) & 0xff;
    }
  }
  return Uint8Array.from(lanes);
}
