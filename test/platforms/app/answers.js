/** Results that must be the same in every runtime. It uses nothing but the language. */

/** More than a call does at once. */
export const LONG_BYTES = 100_000;

export const counting = (length) => Uint8Array.from({ length }, (_, i) => i);
export const hex = (bytes) =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

const keyOf = (algorithm) => algorithm.importKey(counting(algorithm.keyLength));
const associatedData = counting(27);

/** Maps each algorithm that has `member` to what `answer` gives for it. */
async function forEach(library, member, answer) {
  const answers = {};
  for (const algorithm of Object.values(library).filter((value) => member in value))
    answers[algorithm.name] = await answer(await keyOf(algorithm), algorithm);
  return answers;
}

export const ANSWERS = {
  "short messages": (library) =>
    forEach(library, "nonceLength", async (key, { nonceLength }) => {
      const nonce = counting(nonceLength);
      const ciphertext = await key.encrypt(nonce, counting(131), { associatedData });
      return [
        key.encryptSync(nonce, counting(0)),
        ciphertext,
        await key.decrypt(nonce, ciphertext, { associatedData }),
      ].map(hex);
    }),

  "a batch with one forged item": (library) =>
    forEach(library, "nonceLength", async (key, aead) => {
      const nonce = (i) => counting(aead.nonceLength).fill(i);
      const itemsOf = (all) => all.map((data, i) => ({ key, nonce: nonce(i), data }));
      const ciphertexts = await aead.encryptMany(itemsOf([0, 1, 40, 70].map(counting)));
      ciphertexts[2][0] ^= 1;
      const opened = await aead.decryptMany(itemsOf(ciphertexts));
      return [...ciphertexts, ...opened].map((bytes) => bytes && hex(bytes));
    }),

  async "Ascon's options"({ createAsconAead128 }) {
    const key = await keyOf(createAsconAead128({ tagLength: 7, maskNonce: true }));
    const ciphertext = await key.encrypt(counting(16), counting(37), { associatedData });
    return [ciphertext, key.decryptSync(counting(16), ciphertext, { associatedData })].map(hex);
  },

  "long messages, side by side": ({ delirium, xoodyak }) =>
    Promise.all(
      [delirium, xoodyak].map(async (aead) => {
        const [key, nonce] = [await keyOf(aead), counting(aead.nonceLength)];
        const ciphertext = await key.encrypt(nonce, counting(LONG_BYTES));
        const opened = await key.decrypt(nonce, ciphertext);
        return {
          end: hex(ciphertext.subarray(-64)),
          opened: opened.length,
          wrong: opened.filter((byte, i) => byte !== i % 256).length,
        };
      }),
    ),

  async "the hash and Cyclist"({ xoodyakHash, createCyclist }) {
    const hasher = await xoodyakHash.create();
    const cyclist = await createCyclist({ key: counting(16) });
    return [
      await xoodyakHash.digest(counting(LONG_BYTES)),
      hasher.update(counting(5)).update(counting(50)).squeeze(20),
      hasher.squeeze(20),
      cyclist.absorb(associatedData).encrypt(counting(50)),
      cyclist.squeeze(16),
    ].map(hex);
  },

  "the MACs": ({ lightmacAes, lightmacGift }) =>
    forEach({ lightmacAes, lightmacGift }, "tagLength", async (key) => {
      const tag = await key.sign(counting(300));
      return [
        hex(tag),
        hex(key.create().update(counting(7)).update(counting(70)).sign()),
        await key.verify(tag, counting(300)),
        await key.verify(tag, counting(299)),
      ];
    }),

  "the block ciphers": (library) =>
    forEach(library, "blockLength", (key) => hex(key.encryptBlocks(counting(48)))),
};
