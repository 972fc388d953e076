/** The MACs and the bare ciphers. */
import { inspect } from "node:util";
import { createCyclist, lightmacAes, lightmacGift, xoodyakHash } from "elephant-lwc";
import { aes128, gift128 } from "elephant-lwc/research";
import { afterEach, describe, expect, test } from "vitest";
import { expectMemoryWiped } from "../support/instances.js";
import {
  allocationsDuring,
  CIPHER_BACKENDS,
  countTurns,
  isZero,
  lwcError,
  MAC_BACKENDS,
  PATHS,
  traced,
} from "../support/library.js";
import { testCipher, testMac, testMacInPieces } from "../support/primitives.js";
import { FASTEST } from "../support/settings.js";
import { counting, seededBytes } from "../support/vectors.js";

afterEach(expectMemoryWiped);

function onEach({ aead, backend, file }, call) {
  return async (cases) => {
    const keys = await Promise.all(cases.map(({ key }) => aead.importKey(key, { backend })));
    return traced(file, () => Promise.all(cases.map((inputs, i) => call(keys[i], inputs))));
  };
}

const tagged = (message, tag) => new Uint8Array(Buffer.concat([message, tag]));

describe.each(MAC_BACKENDS)("$name on $backend", (entry) => {
  describe.each(entry.backend === FASTEST ? ["", "Sync"] : [""])("sign%s", (form) =>
    testMac({
      ...entry,
      encrypt: onEach(entry, async (key, { message }) =>
        tagged(message, await key[`sign${form}`](message)),
      ),
      decrypt: onEach(entry, async (key, { ciphertext }) => {
        const message = ciphertext.slice(0, -16);
        return (await key[`verify${form}`](ciphertext.slice(-16), message)) === true
          ? message
          : null;
      }),
    }),
  );

  testMacInPieces(
    entry.name,
    onEach(entry, (key, { message, plan }) => {
      const state = key.create();
      plan.reduce((at, length) => {
        state.update(message.subarray(at, at + length)).sign();
        return at + length;
      }, 0);
      expect([state.verify(state.sign()), state.verify(counting(16))]).toEqual([true, false]);
      return tagged(message, state.sign());
    }),
  );
});

describe.each(CIPHER_BACKENDS)("$name on $backend", (entry) =>
  testCipher({
    ...entry,
    encrypt: onEach(entry, (key, { message }) => key.encryptBlocks(message)),
    decrypt: onEach(entry, (key, { ciphertext }) => key.decryptBlocks(ciphertext)),
  }),
);

const key = await lightmacAes.importKey(counting(32));

test.each([lightmacAes, lightmacGift, aes128, gift128])(
  "$name checks its key, and never shows it",
  async (algorithm) => {
    await expect(algorithm.importKey(counting(24))).rejects.toEqual(
      lwcError(
        "INVALID_ARGUMENT",
        new RegExp(`takes a ${algorithm.keyLength}-byte key; this one has 24`),
      ),
    );
    const own = await algorithm.importKey(algorithm.generateKey());
    expect(JSON.parse(JSON.stringify(own))).toEqual({
      algorithm: algorithm.name,
      // The bare ciphers are of the research entry.
      backend: "blockLength" in algorithm ? "simd128" : FASTEST,
    });
    expect(inspect(own, { showHidden: true, depth: null })).not.toMatch(/Array|Buffer/);
  },
);

test("wrong arguments are refused by name, and change nothing", async () => {
  const tag = key.signSync(counting(3));
  const state = key.create().update(counting(3));
  const cipher = await aes128.importKey(counting(16));
  for (const [call, message] of [
    [() => key.sign("text"), /^data must be a Uint8Array/],
    [() => key.verify("00", counting(3)), /^tag must be/],
    [() => key.verify(tag), /^data must be/],
    [() => key.sign(counting(3), { associatedData: tag }), /unknown property "associatedData"/],
    [() => key.signSync(counting(3), { out: tag }), /too many/],
    [() => key.create(counting(3)), /too many/],
    [() => state.update(counting(3), 0, 1), /too many/],
    [async () => (await xoodyakHash.create()).update(counting(3), 0, 1), /too many/],
    [async () => (await createCyclist()).absorb(counting(3), counting(3)), /too many/],
    [() => state.update(null), /^data must be/],
    [() => state.verify(tag, counting(3)), /too many/],
    [() => cipher.encryptBlocks(counting(17)), /multiple of 16 bytes; this has 17/],
  ])
    await expect((async () => call())()).rejects.toEqual(lwcError("INVALID_ARGUMENT", message));
  expect(state.verify(tag)).toBe(true);
});

test("a tag that is cut or extended is false, not an error", () => {
  const tag = key.signSync(counting(3));
  for (const wrong of [counting(0), tag.subarray(0, 15), Uint8Array.of(...tag, 0)])
    expect(key.verifySync(wrong, counting(3))).toBe(false);
});

test.each(PATHS)("$path and its tag are captured, and outlive the key", async ({ length }) => {
  const own = await lightmacAes.importKey(counting(32));
  const data = seededBytes("captured", length);
  const [expected, tag] = [key.signSync(data), key.signSync(data)];
  const state = own.create();
  const pending = Promise.all([own.sign(data), own.verify(tag, data)]);
  for (const bytes of [data, tag]) bytes.fill(0);
  own[Symbol.dispose]();
  expect(await pending).toEqual([expected, true]);
  expect(state.sign()).toEqual(key.signSync(counting(0)));
  await expect(own.sign(data)).rejects.toEqual(lwcError("KEY_DESTROYED"));
  await expect(own.verify(counting(0), data)).rejects.toEqual(lwcError("KEY_DESTROYED"));
  state.destroy();
  expect(() => state.update(data)).toThrow(lwcError("KEY_DESTROYED"));
});

test("a long message yields and reports progress, and an abort wipes its copy", async () => {
  const data = seededBytes("long", 8 << 20);
  const reports = [];
  expect(
    await countTurns(key.sign(data, { onProgress: (...args) => reports.push(args) })),
  ).toBeGreaterThan(2);
  expect(reports.at(-1)).toEqual([data.length, data.length]);

  const controller = new AbortController();
  const options = { signal: controller.signal, onProgress: () => controller.abort("enough") };
  const copies = await allocationsDuring(() =>
    expect(key.sign(data, options)).rejects.toBe("enough"),
  );
  expect(copies.map(({ length }) => length)).toContain(data.length);
  expect(copies.every(isZero)).toBe(true);
});
