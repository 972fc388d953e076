import { inspect } from "node:util";
import { runInNewContext } from "node:vm";
import * as lwc from "elephant-lwc";
import { delirium } from "elephant-lwc";
import * as research from "elephant-lwc/research";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import * as main from "../../dist/index.js";
import { modelEncrypt } from "../model/aead.js";
import { PROPERTY_RUNS } from "../support/conformance.js";
import {
  AEADS,
  BACKENDS,
  CIPHER_BACKENDS,
  expectSameBytes,
  lwcError,
  MAC_BACKENDS,
  PATHS,
  PATHS_OF_EACH_MODE,
} from "../support/library.js";
import { FASTEST, IS_ENDURANCE, IS_ON_ADDON } from "../support/settings.js";
import {
  counting,
  hex,
  nonceLength,
  seededBytes,
  seededCase,
  TAG_LENGTH,
} from "../support/vectors.js";

const key = await delirium.importKey(counting(16));

test("the tests' own lists hold every algorithm that the package exports", () => {
  const exported = Object.values({ ...lwc, ...(IS_ON_ADDON ? {} : research) }).filter(
    (value) => "importKey" in value,
  );
  const listed = [...BACKENDS, ...MAC_BACKENDS, ...CIPHER_BACKENDS];
  const namesOf = (list) => new Set(list.map(({ name }) => name));
  expect(namesOf(listed)).toEqual(namesOf(exported));
});

describe.each(AEADS)("$name", (aead) => {
  test("states its sizes, and its helpers agree with its results", async () => {
    const tagLength = TAG_LENGTH[aead.name];
    expect(aead).toMatchObject({ keyLength: 16, nonceLength: nonceLength(aead.name), tagLength });
    const key = await aead.importKey(aead.generateKey());
    expect(key.sealSync(counting(50))).toHaveLength(aead.sealedLength(50));
    expect(key.encryptSync(counting(aead.nonceLength), counting(50))).toHaveLength(
      aead.ciphertextLength(50),
    );
    expect(aead.plaintextLength(50 + tagLength)).toBe(50);
    expect(aead.plaintextLength(tagLength - 1)).toBe(0);
  });

  test("lists its back ends, takes the fastest by default, and honours a forced one", async () => {
    const expected = BACKENDS.filter((entry) => entry.aead === aead).map(({ backend }) => backend);
    // The add-on's entry falls back on all that the main one has.
    if (IS_ON_ADDON)
      expected.push(...Object.values(main).find(({ name }) => name === aead.name).backends);
    expect(aead.backends).toEqual(expected);
    expect(await aead.importKey(counting(16))).toMatchObject({
      algorithm: aead.name,
      backend: FASTEST,
    });
    for (const backend of expected) {
      expect((await aead.importKey(counting(16), { backend })).backend).toBe(backend);
    }
  });

  test.each(PATHS)("seals $path as a nonce and then encrypt's output", async ({ length }) => {
    const { key: raw, ad: associatedData, message } = seededCase("seal", 30, length);
    const key = await aead.importKey(raw);
    const options = { associatedData };
    for (const sealed of [await key.seal(message, options), key.sealSync(message, options)]) {
      // What a short nonce leaves of 12 random bytes goes in front of the associated data.
      const drawn = sealed.subarray(0, Math.max(aead.nonceLength, 12));
      expectSameBytes(
        sealed.subarray(drawn.length),
        key.encryptSync(drawn.subarray(0, aead.nonceLength), message, {
          associatedData: Buffer.concat([drawn.subarray(aead.nonceLength), associatedData]),
        }),
      );
      expectSameBytes(await key.open(sealed, options), message);
      expectSameBytes(key.openSync(sealed, options), message);
    }
  });
});

test("keys and nonces do not repeat", () => {
  const draws = Array.from({ length: 1000 }, () => [
    delirium.generateKey(),
    key.sealSync(counting(0)).subarray(0, 12),
  ]);
  expect(new Set(draws.flat().map(hex)).size).toBe(2000);
});

test("a key shows no bytes in a log or in JSON", () => {
  const visible = { algorithm: "delirium", backend: FASTEST };
  expect(JSON.parse(JSON.stringify(key))).toEqual(visible);
  expect(inspect(key, { showHidden: true, depth: null, getters: true })).not.toMatch(
    /Array|Buffer/,
  );
});

test("importKey captures the raw key at the call", async () => {
  const raw = counting(16);
  const pending = delirium.importKey(raw);
  raw.fill(0);
  expect((await pending).openSync(key.sealSync(counting(5)))).toEqual(counting(5));
});

test("Symbol.dispose destroys a key", async () => {
  const disposable = await delirium.importKey(counting(16));
  disposable[Symbol.dispose]();
  expect(() => disposable.sealSync(counting(1))).toThrow(lwcError("KEY_DESTROYED"));
});

describe.each(PATHS_OF_EACH_MODE)("$path of $aead.name", ({ length, aead, key }) => {
  const { nonce, ad, message } = seededCase("inputs", 20, length, aead.name);
  const expected = key.encryptSync(nonce, message, { associatedData: ad });

  function inside(buffer: ArrayBufferLike, bytes: Uint8Array) {
    const view = new Uint8Array(buffer).fill(0xee).subarray(3, 3 + bytes.length);
    view.set(bytes);
    return view;
  }

  test.each([
    ["an ArrayBuffer", (bytes) => bytes.slice().buffer],
    ["a Buffer", (bytes) => Buffer.from(bytes)],
    ["part of a buffer", (bytes) => inside(new ArrayBuffer(bytes.length + 9), bytes)],
    ["shared memory", (bytes) => inside(new SharedArrayBuffer(bytes.length + 9), bytes)],
    ["another realm's array", (bytes) => runInNewContext("new Uint8Array(bytes)", { bytes })],
    [
      "another realm's buffer",
      (bytes) => runInNewContext("new Uint8Array(bytes).buffer", { bytes }),
    ],
  ])("may come as %s, which is left unchanged", async (_, wrap) => {
    const key = await aead.importKey(wrap(counting(16)));
    const [plaintext, ciphertext] = [wrap(message), wrap(expected)];
    const options = { associatedData: wrap(ad) };
    for (const extra of [{}, { out: new Uint8Array(expected.length) }]) {
      expectSameBytes(key.encryptSync(wrap(nonce), plaintext, { ...options, ...extra }), expected);
      expectSameBytes(key.decryptSync(wrap(nonce), ciphertext, { ...options, ...extra }), message);
    }
    expectSameBytes(await key.encrypt(wrap(nonce), plaintext, options), expected);
    expectSameBytes(await key.decrypt(wrap(nonce), ciphertext, options), message);
    expectSameBytes(new Uint8Array(plaintext), message);
    expectSameBytes(new Uint8Array(ciphertext), expected);
  });

  test("is captured at the call, with its nonce and associated data", async () => {
    for (const [method, input, output] of [
      ["encrypt", message, expected],
      ["decrypt", expected, message],
    ]) {
      const copies = [nonce, input, ad].map((bytes) => Buffer.from(bytes));
      const pending = key[method](copies[0], copies[1], { associatedData: copies[2] });
      for (const copy of copies) copy.fill(0);
      expectSameBytes(await pending, output);
    }
  });

  test("gives results that own their buffers", async () => {
    const sealed = await key.seal(message);
    for (const result of [
      sealed,
      key.sealSync(message),
      await key.open(sealed),
      key.openSync(sealed),
    ]) {
      expect(result.constructor).toBe(Uint8Array);
      expect(result.buffer.byteLength).toBe(result.length);
    }
  });

  test("goes to the start of `out`, and touches nothing else", () => {
    const room = Buffer.alloc(expected.length + 10, 0xee);
    const result = key.encryptSync(nonce, message, { associatedData: ad, out: room.subarray(5) });
    expect(result.buffer).toBe(room.buffer);
    expectSameBytes(result, expected);
    expectSameBytes(room, Buffer.concat([Buffer.alloc(5, 0xee), expected, Buffer.alloc(5, 0xee)]));
  });

  test("may overlap `out` in any way", () => {
    const offset = fc.oneof(fc.constantFrom(0, 12), fc.nat(40), fc.nat(length));
    const property = fc.property(offset, offset, offset, (plainAt, sealedAt, openedAt) => {
      const room = new Uint8Array(length + aead.sealedLength(length) + 100);
      room.set(message, plainAt);
      const plaintext = room.subarray(plainAt, plainAt + length);
      const sealed = key.sealSync(plaintext, {
        out: room.subarray(sealedAt),
        associatedData: plaintext,
      });
      const opened = key.openSync(sealed, {
        out: room.subarray(openedAt),
        associatedData: message,
      });
      expectSameBytes(opened, message);
    });
    const numRuns = length < 1000 || IS_ENDURANCE ? PROPERTY_RUNS.numRuns : 25;
    fc.assert(property, { ...PROPERTY_RUNS, numRuns });
  });
});

test.each(AEADS)("$name has no seam where messages outgrow the window", async (aead) => {
  const key = await aead.importKey(counting(16));
  const message = seededBytes("seam", 96 * 1024);
  const nonce = counting(aead.nonceLength);
  const longest = aead.plaintextLength(message.length - nonce.length);
  for (let length = longest - 2; length < longest + 3; length++) {
    const inputs = {
      key: counting(16),
      nonce,
      ad: counting(0),
      message: message.subarray(0, length),
    };
    const ciphertext = await key.encrypt(nonce, inputs.message);
    expectSameBytes(key.decryptSync(nonce, ciphertext), inputs.message);
    // A record in a batch is longer, so its seam lies elsewhere.
    const [opened] = await aead.decryptMany([{ key, nonce, data: ciphertext }]);
    expectSameBytes(opened, inputs.message);
    if (length === longest + 1) expectSameBytes(ciphertext, modelEncrypt(aead.name, inputs));
  }
});
