/** Ascon, a bit at a time, with the S-box as the standard's table. */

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

/** Version 1.2 reads the state's words from the other end. */
function permuteBigEndian(state: Uint8Array, rounds: number) {
  Buffer.from(state.buffer).swap64();
  permute(state, rounds);
  Buffer.from(state.buffer).swap64();
}

function modelOf({ start, rate, rounds, padding, separator, permutation }) {
  return ({ key, nonce, ad, message }) => {
    const state = Uint8Array.of(...Buffer.from(start, "hex"), ...key, ...nonce);
    const add = (bytes, at = 0) => {
      for (const [i, byte] of bytes.entries()) state[at + i] ^= byte;
    };
    const split = (bytes) =>
      Array.from({ length: Math.floor(bytes.length / rate) + 1 }, (_, i) =>
        bytes.slice(rate * i, rate * (i + 1)),
      );
    const padded = (block) => (block.length < rate ? [...block, padding] : block);

    permutation(state, 12);
    add(key, 24);
    for (const block of ad.length > 0 ? split(ad) : []) {
      add(padded(block));
      permutation(state, rounds);
    }
    add([separator], 39);
    const ciphertext = split(message).flatMap((block) => {
      add(padded(block));
      const output = [...state.subarray(0, block.length)];
      if (block.length === rate) permutation(state, rounds);
      return output;
    });
    add(key, rate);
    permutation(state, 12);
    add(key, 24);
    return Uint8Array.from([...ciphertext, ...state.subarray(24)]);
  };
}

const STANDARD = { padding: 0x01, separator: 0x80, permutation: permute };
const V12 = { padding: 0x80, separator: 0x01, permutation: permuteBigEndian };

export const ASCON_MODELS = {
  "ascon-aead128": modelOf({ ...STANDARD, start: "01008c8000100000", rate: 16, rounds: 8 }),
  "ascon128-v12": modelOf({ ...V12, start: "80400c0600000000", rate: 8, rounds: 6 }),
  "ascon128a-v12": modelOf({ ...V12, start: "80800c0800000000", rate: 16, rounds: 8 }),
};

/** The standard's two options. A key of 32 bytes masks the nonce. */
export function asconWithOptions({ key, nonce, ad, message }, tagLength: number) {
  const masked = nonce.map((byte, i) => byte ^ (key[16 + i] ?? 0));
  const full = ASCON_MODELS["ascon-aead128"]({ key: key.slice(0, 16), nonce: masked, ad, message });
  return full.slice(0, message.length + tagLength);
}
