/** Xoodoo and Cyclist, in the specification's own steps. */

const rol = (word: number, bits: number) => (word << bits) | (word >>> (32 - bits));

function xoodoo(state: Buffer) {
  const row = (y: number) => [0, 1, 2, 3].map((x) => state.readInt32LE(16 * y + 4 * x));
  let [a, b, c] = [0, 1, 2].map(row);
  for (const constant of [
    0x58, 0x38, 0x3c0, 0xd0, 0x120, 0x14, 0x60, 0x2c, 0x380, 0xf0, 0x1a0, 0x12,
  ]) {
    const p = a.map((_, x) => a[x] ^ b[x] ^ c[x]);
    const e = p.map((_, x) => rol(p.at(x - 1), 5) ^ rol(p.at(x - 1), 14));
    [a, b, c] = [a, b, c].map((plane) => plane.map((word, x) => word ^ e[x]));
    [b, c] = [b.map((_, x) => b.at(x - 1)), c.map((word) => rol(word, 11))];
    a[0] ^= constant;
    [a, b, c] = [
      [a, b, c],
      [b, c, a],
      [c, a, b],
    ].map(([own, next, last]) => own.map((word, x) => word ^ (~next[x] & last[x])));
    [b, c] = [b.map((word) => rol(word, 1)), c.map((_, x) => rol(c[(x + 2) % 4], 8))];
  }
  for (const [i, word] of [...a, ...b, ...c].entries()) state.writeInt32LE(word, 4 * i);
}

function chunks(bytes: Uint8Array, rate: number) {
  const length = Math.max(1, Math.ceil(bytes.length / rate));
  return Array.from({ length }, (_, i) => bytes.subarray(i * rate, (i + 1) * rate));
}

const EMPTY = new Uint8Array();

export function modelCyclist({ key = EMPTY, id = EMPTY, counter = EMPTY } = {}) {
  const state = Buffer.alloc(48);
  const isKeyed = key.length > 0;
  const [absorbRate, squeezeRate] = isKeyed ? [44, 24] : [16, 16];
  let isFresh = true;

  function up(colour: number) {
    if (isKeyed) state[47] ^= colour;
    xoodoo(state);
    isFresh = true;
  }
  function down(block: Uint8Array, colour: number) {
    for (const [i, byte] of [...block, 1].entries()) state[i] ^= byte;
    state[47] ^= isKeyed ? colour : colour & 1;
    isFresh = false;
  }
  function feed(bytes: Uint8Array, rate: number, colour: number) {
    for (const [i, block] of chunks(bytes, rate).entries()) {
      if (!isFresh) up(0);
      down(block, i === 0 ? colour : 0);
    }
  }
  function draw(length: number, colour: number) {
    const output = new Uint8Array(length);
    for (const [i, block] of chunks(output, squeezeRate).entries()) {
      if (i > 0) down(EMPTY, 0);
      up(i === 0 ? colour : 0);
      block.set(state.subarray(0, block.length));
    }
    return output;
  }
  function crypt(input: Uint8Array, decrypts: boolean) {
    const outputs = chunks(input, 24).flatMap((block, i) => {
      up(i === 0 ? 0x80 : 0);
      const output = Uint8Array.from(block, (byte, at) => byte ^ state[at]);
      down(decrypts ? output : block, 0);
      return [...output];
    });
    return Uint8Array.from(outputs);
  }

  if (isKeyed) feed(Uint8Array.of(...key, ...id, id.length), 44, 2);
  if (counter.length > 0) feed(counter, 1, 0);
  return {
    absorb: (bytes) => feed(bytes, absorbRate, 3),
    encrypt: (bytes) => crypt(bytes, false),
    decrypt: (bytes) => crypt(bytes, true),
    squeeze: (length) => draw(length, 0x40),
    squeezeKey: (length) => draw(length, 0x20),
    ratchet: () => feed(draw(16, 0x10), 44, 0),
  };
}

export function xoodyak({ key, nonce, ad, message }) {
  const cyclist = modelCyclist({ key, id: nonce });
  cyclist.absorb(ad);
  return Uint8Array.from([...cyclist.encrypt(message), ...cyclist.squeeze(16)]);
}

export function modelHash(message: Uint8Array, length = 32) {
  const cyclist = modelCyclist();
  cyclist.absorb(message);
  return cyclist.squeeze(length);
}
