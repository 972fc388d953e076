/** Elephant, one block at a time. */
import { keccak200, rotateLeft, spongent } from "./permutations.js";

const INSTANCES = {
  delirium: {
    blockLength: 25,
    tagLength: 16,
    permute: keccak200,
    feedback: (s) => rotateLeft(s[0], 1) ^ rotateLeft(s[2], 1) ^ (s[13] << 1),
  },
  dumbo: {
    blockLength: 20,
    tagLength: 8,
    permute: (block) => spongent(block, 80, 0x75),
    feedback: (s) => rotateLeft(s[0], 3) ^ (s[3] << 7) ^ (s[13] >> 7),
  },
  jumbo: {
    blockLength: 22,
    tagLength: 8,
    permute: (block) => spongent(block, 90, 0x45),
    feedback: (s) => rotateLeft(s[0], 1) ^ (s[3] << 7) ^ (s[19] >> 7),
  },
  jumbo192: {
    blockLength: 24,
    tagLength: 8,
    permute: (block) => spongent(block, 100, 0x47),
    feedback: (s) => rotateLeft(s[0], 1) ^ (s[3] << 7) ^ (s[7] >> 7),
  },
};

function xor(a: Uint8Array, b: Uint8Array) {
  return a.map((byte, i) => byte ^ b[i]);
}

/** `isFlawed` adds the two faults of the code that wrote v1's published answers. */
export function elephant(name: string, { key, nonce, ad, message }, isFlawed = false) {
  const [instance, isV1] = name.split("-");
  const { blockLength, tagLength, permute, feedback } = INSTANCES[instance];
  const toBlock = (bytes) => Uint8Array.from({ length: blockLength }, (_, i) => bytes[i] ?? 0);
  const cut = (bytes) =>
    Array.from({ length: Math.ceil(bytes.length / blockLength) }, (_, i) =>
      bytes.slice(i * blockLength, (i + 1) * blockLength),
    );
  const pad = (bytes) => cut([...bytes, 0x01]).map(toBlock);
  const encipher = (mask, block) => xor(permute(xor(block, mask)), mask);

  const masks = [toBlock(permute(toBlock(key)).slice(0, isFlawed ? 16 : blockLength))];
  const x = (i: number) => {
    while (masks.length <= i) {
      const last = masks.at(-1);
      masks.push(Uint8Array.of(...last.slice(1), feedback(last)));
    }
    return masks[i];
  };
  const y = (i: number) => xor(x(i), x(i + 1));
  const z = (i: number) => xor(x(i), x(i + 2));

  const ciphertext = cut([...message]).flatMap((piece, i) => [
    ...xor(Uint8Array.from(piece), encipher(isV1 ? x(i) : y(i), toBlock(nonce))),
  ]);
  if (isV1) {
    const blocks = isFlawed && message.length === 0 ? [] : pad(ciphertext);
    const terms = [
      ...pad([...nonce, ...ad]).map((block, i) => encipher(z(i), block)),
      ...blocks.map((block, i) => encipher(y(i), block)),
    ];
    return Uint8Array.from([...ciphertext, ...terms.reduce(xor).slice(0, tagLength)]);
  }
  const terms = [
    ...pad([...nonce, ...ad]).map((block, i) => (i === 0 ? block : encipher(x(i), block))),
    ...pad(ciphertext).map((block, i) => encipher(z(i), block)),
  ];
  const tag = encipher(x(0), terms.reduce(xor)).slice(0, tagLength);
  return Uint8Array.from([...ciphertext, ...tag]);
}
