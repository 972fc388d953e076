/** What sets SUNDAE and COLM apart from the other AEADs. */
import { colm127, sundaeAes, sundaeGift0, sundaeGift96 } from "elephant-lwc";
import { createPool } from "elephant-lwc/pool";
import { colm0 } from "elephant-lwc/research";
import { encryptStream } from "elephant-lwc/stream";
import { describe, expect, onTestFinished, test } from "vitest";
import { modelEncrypt } from "../model/aead.js";
import { withBitFlipped } from "../support/conformance.js";
import { takeTrace } from "../support/instances.js";
import {
  allocationsDuring,
  expectSameBytes,
  isZero,
  lwcError,
  nullIfForged,
} from "../support/library.js";
import { counting, hex, seededBytes, seededCase } from "../support/vectors.js";

/** Five blocks whose changes to the chain are 1, x, x², x⁷ and x¹²⁸ times one value, and cancel. */
async function splice(aead) {
  const key = await aead.importKey(counting(16));
  const message = seededBytes("splice", 140 * 16);
  const [nonce, otherNonce] = [counting(8), counting(8).reverse()];
  const [forged, donor] = [key.encryptSync(nonce, message), key.encryptSync(otherNonce, message)];
  for (const block of [1, 2, 3, 8, 129]) {
    const at = 16 * (block - 1) + (aead === colm127 && block > 127 ? 16 : 0);
    forged.set(donor.subarray(at, at + 16), at);
  }
  return { message, opened: await key.decrypt(nonce, forged).catch(nullIfForged) };
}

test("a splice of two ciphertexts passes COLM0, and fails COLM127", async () => {
  const { message, opened } = await splice(colm0);
  expect(opened).toHaveLength(message.length);
  expect(hex(opened)).not.toBe(hex(message));
  expect((await splice(colm127)).opened).toBe(null);
});

test("COLM127's helpers know its tags, and the lengths that no ciphertext has", async () => {
  const pairs = [
    [0, 16],
    [2032, 2048],
    [2033, 2065],
    [4064, 4096],
    [4065, 4113],
  ];
  for (const [plain, sealed] of pairs)
    expect([
      colm127.ciphertextLength(plain),
      colm127.plaintextLength(sealed),
      colm127.sealedLength(plain),
    ]).toEqual([sealed, plain, sealed + 12]);
  const key = await colm127.importKey(counting(16));
  for (const length of [0, 15, 2049, 2064, 4097, 4112, 2048 * 100 + 16]) {
    expect(colm127.plaintextLength(length)).toBe(0);
    await expect(key.decrypt(counting(8), counting(length))).rejects.toEqual(
      lwcError("AUTHENTICATION_FAILED"),
    );
    expect(
      await colm127.decryptMany([{ key, nonce: counting(8), data: counting(length) }]),
    ).toEqual([null]);
  }
});

test("COLM127 stops at the first bad intermediate tag", async () => {
  const key = await colm127.importKey(counting(16));
  const forged = withBitFlipped(key.encryptSync(counting(8), new Uint8Array(32 << 20)), 8 * 2040);
  const reports = [];
  await expect(
    key.decrypt(counting(8), forged, { onProgress: (done) => reports.push(done) }),
  ).rejects.toEqual(lwcError("AUTHENTICATION_FAILED"));
  expect(reports).toEqual([]);
});

describe.each([colm127, colm0, sundaeAes, sundaeGift0])("$name", (aead) => {
  test("messages around the edges of its slices agree with the model", async () => {
    const slice = aead.name.startsWith("colm") ? 16 * 2032 : 32768;
    for (const [adLength, length] of [
      [0, 4 * slice],
      [3, 4 * slice + 1],
      [4 * 32768, 0],
      [4 * 32768 + 1, 2033],
    ]) {
      const inputs = seededCase("slices", adLength, length, aead.name);
      const key = await aead.importKey(inputs.key);
      const options = { associatedData: inputs.ad };
      const ciphertext = await key.encrypt(inputs.nonce, inputs.message, options);
      expectSameBytes(ciphertext, modelEncrypt(aead.name, inputs));
      expectSameBytes(await key.decrypt(inputs.nonce, ciphertext, options), inputs.message);
    }
  });

  test.each([0, 1, 15, 5000, 200_000])(
    "wherever %i bytes are forged, the error is one and no plaintext is left",
    async (length) => {
      const key = await aead.importKey(counting(16));
      const sealed = key.sealSync(seededBytes("forged", length));
      const errors = new Set();
      for (const at of [0, 9, 12, 27, 12 + 2040, sealed.length - 17, sealed.length - 1].filter(
        (at) => at < sealed.length,
      )) {
        const forged = withBitFlipped(sealed, 8 * at);
        const made = await allocationsDuring(() =>
          key.open(forged).then(
            () => errors.add("accepted"),
            (error) => errors.add(`${error.code} ${error.message}`),
          ),
        );
        const results = made.filter((bytes) => bytes.length === length);
        expect(results).toHaveLength(length > 100_000 ? 1 : 0);
        expect(results.every(isZero)).toBe(true);
      }
      expect([...errors]).toEqual([expect.stringMatching(/^AUTHENTICATION_FAILED/)]);
    },
  );

  test("seals batches under any back end's keys, here and on a pool", async () => {
    const pool = await createPool({ size: 1 });
    onTestFinished(() => pool.close());
    const keys = await Promise.all(
      aead.backends.map((backend) => aead.importKey(aead.generateKey(), { backend })),
    );
    // The longest make more tags than their records have room for.
    const lengths = [
      0,
      1,
      4000,
      ...Array(12).fill([97_000, 97_400, 97_800, 40_000]).flat(),
      100_000,
    ];
    const items = lengths.map((length, i) => ({
      key: keys[i % 2],
      data: seededBytes("batch", length),
      associatedData: counting(i % 20),
    }));
    for (const options of [{}, { pool }]) {
      const sealed = await aead.sealMany(items, options);
      const opened = await aead.openMany(
        items.map((item, i) => ({ ...item, data: sealed[i] })),
        options,
      );
      for (const [i, { key, data, associatedData }] of items.entries()) {
        expectSameBytes(key.openSync(sealed[i], { associatedData }), data);
        expectSameBytes(opened[i], data);
      }
    }
  });

  test("has no streams, and says so", async () => {
    const key = await aead.importKey(counting(16));
    expect(() => encryptStream(key)).toThrow(lwcError("INVALID_ARGUMENT", /has no streams/));
  });
});

test("SUNDAE without a nonce is deterministic, but sealing is not", async () => {
  const key = await sundaeGift0.importKey(counting(16));
  expect(key.encryptSync(counting(0), counting(9))).toEqual(
    key.encryptSync(counting(0), counting(9)),
  );
  expect(key.sealSync(counting(9)).subarray(12)).not.toEqual(
    key.sealSync(counting(9)).subarray(12),
  );
});

test("SUNDAE runs messages of 64 KiB side by side", async () => {
  const key = await sundaeGift96.importKey(counting(16));
  takeTrace();
  await sundaeGift96.sealMany(Array(8).fill({ key, data: counting(65536) }));
  expect(takeTrace().kernels).toEqual(["simd128-x8"]);
});
