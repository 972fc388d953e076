/** GIFT-128 as its paper has it: a table for the S-box, and bits moved one by one. */
const SBOX = [1, 10, 4, 12, 6, 15, 3, 9, 2, 13, 11, 7, 5, 0, 8, 14];

const placeOf = (i: number) => 4 * (i >> 4) + 32 * ((3 * ((i % 16) >> 2) + (i % 4)) % 4) + (i % 4);
const PLACES = Uint8Array.from({ length: 128 }, (_, i) => placeOf(i));

const rotated = (half: number, by: number) => ((half >> by) | (half << (16 - by))) & 0xffff;

/** For each round, the bits that its key and constant flip. */
function flipsOf(key: Uint8Array) {
  let k = Array.from({ length: 8 }, (_, i) => (key[14 - 2 * i] << 8) | key[15 - 2 * i]);
  let constant = 0;
  return Array.from({ length: 40 }, () => {
    const flips = new Uint8Array(128);
    for (let i = 0; i < 32; i++) {
      flips[4 * i + 1] = (k[i >> 4] >> (i % 16)) & 1;
      flips[4 * i + 2] = (k[4 + (i >> 4)] >> (i % 16)) & 1;
    }
    constant = ((constant << 1) & 63) | (1 ^ (constant >> 5) ^ ((constant >> 4) & 1));
    for (let i = 0; i < 6; i++) flips[4 * i + 3] = (constant >> i) & 1;
    flips[127] = 1;
    k = [...k.slice(2), rotated(k[0], 12), rotated(k[1], 2)];
    return flips;
  });
}

/** `where` gives the place of each of the state's bits in a block, as a big-endian number. */
function inOrder(where: (bit: number) => number) {
  return (key: Uint8Array) => {
    const rounds = flipsOf(key);
    let [bits, next] = [new Uint8Array(128), new Uint8Array(128)];
    return (block: Uint8Array) => {
      for (let i = 0; i < 128; i++) bits[i] = (block[15 - (where(i) >> 3)] >> (where(i) % 8)) & 1;
      for (const flips of rounds) {
        for (let i = 0; i < 128; i += 4) {
          const nibble = SBOX[bits[i] + 2 * bits[i + 1] + 4 * bits[i + 2] + 8 * bits[i + 3]];
          for (let j = 0; j < 4; j++)
            next[PLACES[i + j]] = ((nibble >> j) & 1) ^ flips[PLACES[i + j]];
        }
        [bits, next] = [next, bits];
      }
      const out = new Uint8Array(16);
      for (let i = 0; i < 128; i++) out[15 - (where(i) >> 3)] |= bits[i] << (where(i) % 8);
      return out;
    };
  };
}

export const gift128 = inOrder((bit) => bit);
export const giftb128 = inOrder((bit) => 32 * (3 - (bit % 4)) + (bit >> 2));
