/** Ascon-AEAD128, a bit at a time, with the S-box as the standard's table. */

const SBOX = Buffer.from("040b1f141a1509021b0508121d03061c1e13070e000d1118100c0119160a0f17", "hex");
const ROTATIONS = [
  [19, 28],
  [61, 39],
  [1, 6],
  [10, 17],
  [7, 41],
];

export function permute(state: Uint8Array, rounds: number) {
  // Each of the 64 columns is five bits, with word 0 as the highest.
  const columns = new Uint8Array(64);
  for (let i = 0; i < 320; i++)
    columns[i % 64] |= ((state[i >> 3] >> (i % 8)) & 1) << (4 - (i >> 6));
  const boxed = new Uint8Array(64);
  for (let round = 12 - rounds; round < 12; round++) {
    const constant = 16 * (15 - round) + round;
    for (let j = 0; j < 64; j++)
      boxed[j] = SBOX[columns[j] ^ (j < 8 ? ((constant >> j) & 1) << 2 : 0)];
    columns.set(boxed);
    for (let word = 0; word < 5; word++) {
      const [f, g] = ROTATIONS[word];
      for (let j = 0; j < 64; j++)
        columns[j] ^= (boxed[(j + f) % 64] ^ boxed[(j + g) % 64]) & (16 >> word);
    }
  }
  state.fill(0);
  for (let i = 0; i < 320; i++)
    state[i >> 3] |= ((columns[i % 64] >> (4 - (i >> 6))) & 1) << (i % 8);
}

export function ascon({ key, nonce, ad, message }) {
  const state = Uint8Array.of(0x01, 0x00, 0x8c, 0x80, 0x00, 0x10, 0x00, 0x00, ...key, ...nonce);
  const add = (bytes, at = 0) => {
    for (const [i, byte] of bytes.entries()) state[at + i] ^= byte;
  };
  const split = (bytes) =>
    Array.from({ length: Math.floor(bytes.length / 16) + 1 }, (_, i) =>
      bytes.slice(16 * i, 16 * i + 16),
    );
  const padded = (block) => (block.length < 16 ? [...block, 1] : block);

  permute(state, 12);
  add(key, 24);
  for (const block of ad.length > 0 ? split(ad) : []) {
    add(padded(block));
    permute(state, 8);
  }
  add([0x80], 39);
  const ciphertext = split(message).flatMap((block) => {
    add(padded(block));
    const output = [...state.subarray(0, block.length)];
    if (block.length === 16) permute(state, 8);
    return output;
  });
  add(key, 16);
  permute(state, 12);
  add(key, 24);
  return Uint8Array.from([...ciphertext, ...state.subarray(24)]);
}
