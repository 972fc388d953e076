/** SUNDAE, COLM and LightMAC, a block at a time. AES is OpenSSL's. */
import { createCipheriv } from "node:crypto";
import { gift128, giftb128 } from "./gift.js";

function aes128(key: Uint8Array) {
  const cipher = createCipheriv("aes-128-ecb", key, null).setAutoPadding(false);
  return (block: Uint8Array) => cipher.update(block);
}

const join = (parts: Uint8Array[]) => new Uint8Array(Buffer.concat(parts));
const xor = (a: Uint8Array, b: Uint8Array) => a.map((byte, i) => byte ^ b[i]);
const pad = (bytes: Uint8Array) =>
  Uint8Array.from({ length: 16 }, (_, i) => bytes[i] ?? (i === bytes.length ? 0x80 : 0));

function cut(bytes: Uint8Array, size = 16) {
  return Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) =>
    bytes.slice(i * size, (i + 1) * size),
  );
}

function sundae(cipher) {
  function timesX(block: Uint8Array) {
    const result = Uint8Array.of(...block.slice(1), block[0]);
    for (const i of [10, 12, 14]) result[i] ^= block[0];
    return result;
  }
  return ({ key, nonce, ad, message }) => {
    const E = cipher(key);
    const code = { 0: 0, 8: 0x90, 12: 0xa0, 16: 0xb0 }[nonce.length];
    const first = new Uint8Array(16);
    first[0] = code | (ad.length > 0 ? 0x80 : 0) | (message.length > 0 ? 0x40 : 0);
    let value = E(first);
    for (const blocks of [cut(join([nonce, ad])), cut(message)]) {
      for (const [i, block] of blocks.entries()) {
        value = xor(pad(block), value);
        if (i === blocks.length - 1) value = timesX(block.length === 16 ? timesX(value) : value);
        value = E(value);
      }
    }
    const output = [value];
    for (const block of cut(message)) {
      value = E(value);
      output.push(xor(block, value));
    }
    return join(output);
  };
}

const numberOf = (block: Uint8Array) => BigInt(`0x${Buffer.from(block).toString("hex")}`);
const blockOf = (number: bigint) => Buffer.from(number.toString(16).padStart(32, "0"), "hex");
const twice = (x: bigint) => (x << 1n) ^ (x >> 127n ? (1n << 128n) | 0x87n : 0n);
const thrice = (x: bigint) => twice(x) ^ x;
const sevenfold = (x: bigint) => twice(twice(x)) ^ twice(x) ^ x;

function colm(run: number) {
  return ({ key, nonce, ad, message }) => {
    const cipher = aes128(key);
    const E = (x: bigint) => numberOf(cipher(blockOf(x)));
    const L = E(0n);
    let dA = run ? twice(thrice(L)) : thrice(L);
    let W = E(numberOf(join([nonce, Uint8Array.of(0, run, run ? 128 : 0, 0, 0, 0, 0, 0)])) ^ dA);
    for (const block of cut(ad)) {
      dA = block.length === 16 ? twice(dA) : sevenfold(dA);
      W ^= E(numberOf(pad(block)) ^ dA);
    }

    let [dM, dC, S] = [L, thrice(thrice(L)), 0n];
    const output = [];
    function step(block: bigint, advance: (mask: bigint) => bigint) {
      [dM, dC] = [advance(dM), advance(dC)];
      const X = E(block ^ dM);
      output.push(blockOf(E(X ^ thrice(W)) ^ dC));
      W = X ^ twice(W);
    }
    const blocks = cut(message);
    const last = blocks.pop() ?? message;
    for (const [i, block] of blocks.entries()) {
      S ^= numberOf(block);
      step(numberOf(block), twice);
      if (run && (i + 1) % run === 0) {
        dC = twice(dC);
        output.push(blockOf(E(W) ^ dC));
      }
    }
    S ^= numberOf(pad(last));
    step(S, last.length === 16 ? sevenfold : (mask) => sevenfold(sevenfold(mask)));
    step(S, twice);
    output.push(output.pop().subarray(0, last.length));
    return join(output);
  };
}

/** The message and then its tag, as the tests treat a MAC. */
function lightmac(cipher) {
  return ({ key, message }) => {
    const E = cipher(key.subarray(0, 16));
    const whole = message.length - (message.length % 8);
    let sum = pad(message.slice(whole));
    for (const [i, chunk] of cut(message.subarray(0, whole), 8).entries())
      sum = xor(sum, E(join([blockOf(BigInt(i + 1)).subarray(8), chunk])));
    return join([message, cipher(key.subarray(16))(sum)]);
  };
}

const bare =
  (cipher) =>
  ({ key, message }) =>
    join(cut(message).map(cipher(key)));

export const BLOCK_MODELS = {
  ...Object.fromEntries([0, 64, 96, 128].map((bits) => [`sundae-gift-${bits}`, sundae(giftb128)])),
  "sundae-aes": sundae(aes128),
  colm127: colm(127),
  colm0: colm(0),
  "lightmac-aes": lightmac(aes128),
  "lightmac-gift": lightmac(giftb128),
  aes128: bare(aes128),
  gift128: bare(gift128),
  giftb128: bare(giftb128),
};
