import { delirium, dumbo, LwcError } from "elephant-lwc";
import { afterEach, describe, expect, test } from "vitest";
import { withBitFlipped } from "../support/conformance.js";
import { expectMemoryWiped } from "../support/instances.js";
import { expectSameBytes, lwcError, PATHS_OF_EACH_MODE } from "../support/library.js";
import { IS_ON_ADDON } from "../support/settings.js";
import { counting, hex, seededBytes, WITH_STREAMS } from "../support/vectors.js";

const key = await delirium.importKey(counting(16));
const nonce = counting(12);
const data = counting(40);

function detached(wrap) {
  const buffer = new ArrayBuffer(12);
  const value = wrap(buffer);
  structuredClone(buffer, { transfer: [buffer] });
  return value;
}

const NOT_BYTES = [
  ["a string", "top secret", /not a string\. Encode it/],
  ["a Uint16Array", new Uint16Array(6), /not a Uint16Array/],
  ["an Int8Array", new Int8Array(12), /not an Int8Array/],
  ["a Uint8ClampedArray", new Uint8ClampedArray(12), /not a Uint8ClampedArray/],
  ["a DataView", new DataView(new ArrayBuffer(12)), /not a DataView/],
  ["a bare SharedArrayBuffer", new SharedArrayBuffer(12), /not a SharedArrayBuffer/],
  ["an array of numbers", [1, 2, 3], /not an Array/],
  ["a number", 12, /not a number/],
  ["null", null, /not null/],
  ["a promise", Promise.resolve(data), /not a Promise/],
  ["a detached array", detached((buffer) => new Uint8Array(buffer)), /is detached/],
  ["a detached buffer", detached((buffer) => buffer), /is detached/],
];

/** The Sync form must throw, and the async one must reject before the event loop turns. */
async function expectRefusal(target, method: string, args: unknown[], error) {
  expect(() => target[`${method}Sync`](...args)).toThrow(error);
  const tooLate = new Promise((resolve) => setImmediate(resolve, "still pending"));
  await expect(Promise.race([target[method](...args), tooLate])).rejects.toEqual(error);
}

afterEach(() => {
  expectMemoryWiped();
  expect(hex(key.encryptSync(nonce, counting(0)))).toBe("48bf257607d09ebe1c0e108b91058877");
});

test.each(NOT_BYTES)("%s is refused by name wherever bytes belong", async (_, value, reason) => {
  const refusal = (name) => lwcError("INVALID_ARGUMENT", new RegExp(`^${name} .*${reason.source}`));
  await expect(delirium.importKey(value)).rejects.toEqual(refusal("key"));
  await expectRefusal(key, "seal", [value], refusal("plaintext"));
  await expectRefusal(key, "open", [value], refusal("sealed"));
  await expectRefusal(key, "encrypt", [value, data], refusal("nonce"));
  await expectRefusal(key, "decrypt", [nonce, value], refusal("ciphertext"));
  await expectRefusal(key, "seal", [data, { associatedData: value }], refusal("associatedData"));
  expect(() => key.sealSync(data, { out: value })).toThrow(lwcError("INVALID_ARGUMENT", /^out /));
});

test("an error is an LwcError and does not echo its input", async () => {
  const error = await delirium.importKey("hunter2hunter2ab").catch((error) => error);
  expect(error).toBeInstanceOf(LwcError);
  expect(error.stack).not.toContain("hunter2");
});

test.each([0, 15, 17, 32])("a key of %i bytes is refused", async (length) => {
  await expect(dumbo.importKey(counting(length))).rejects.toEqual(
    lwcError("INVALID_ARGUMENT", new RegExp(`Dumbo takes a 16-byte key; this one has ${length} `)),
  );
});

test.each([0, 11, 13, 24])("a nonce of %i bytes is refused", async (length) => {
  const error = lwcError("INVALID_ARGUMENT", new RegExp(`12-byte nonce; this one has ${length} `));
  await expectRefusal(key, "encrypt", [counting(length), data], error);
  await expectRefusal(key, "decrypt", [counting(length), data], error);
});

test.each([
  [{ aad: data }, /unknown property "aad".* associatedData/],
  [{ additionalData: undefined }, /unknown property "additionalData"/],
  [Object.create({ aad: data }), /unknown property "aad"/],
  [data, /options must be an object .* not a Uint8Array/],
  [new AbortController().signal, /not an AbortSignal/],
  [null, /not null/],
  ["header", /not a string/],
])("misshapen options are refused (%#)", async (options, reason) => {
  await expectRefusal(key, "seal", [data, options], lwcError("INVALID_ARGUMENT", reason));
});

test("an option of the wrong type, or of the other form, is refused", async () => {
  const refusal = (reason) => lwcError("INVALID_ARGUMENT", reason);
  await expect(key.seal(data, { signal: new AbortController() })).rejects.toEqual(
    refusal(/^signal/),
  );
  await expect(key.seal(data, { onProgress: true })).rejects.toEqual(refusal(/^onProgress/));
  await expect(key.seal(data, { out: counting(99) })).rejects.toEqual(refusal(/"out"/));
  expect(() => key.sealSync(data, { onProgress() {} })).toThrow(refusal(/"onProgress"/));
  expect(() => key.sealSync(data, { out: counting(67) })).toThrow(refusal(/68 bytes; it has 67/));
  await expect(delirium.importKey(counting(16), { backend: 1 })).rejects.toEqual(
    refusal(/^backend/),
  );
  await expect(delirium.importKey(counting(16), { simd: true })).rejects.toEqual(refusal(/"simd"/));
});

test("a back end that the algorithm lacks is refused, with those it has", async () => {
  await expect(dumbo.importKey(counting(16), { backend: "simd128-4x4" })).rejects.toEqual(
    lwcError(
      "BACKEND_UNAVAILABLE",
      IS_ON_ADDON ? /it has "native", "simd128", "scalar"/ : /it has "simd128", "scalar"/,
    ),
  );
});

test.each([-1, 1.5, Number.NaN, "5", undefined])("%s is no length", (length) => {
  for (const helper of ["ciphertextLength", "sealedLength", "plaintextLength"]) {
    expect(() => delirium[helper](length)).toThrow(lwcError("INVALID_ARGUMENT"));
  }
});

test("input shorter than a tag fails as a forgery does", async () => {
  const { message } = await key.open(withBitFlipped(key.sealSync(data), 0)).catch((error) => error);
  const error = lwcError("AUTHENTICATION_FAILED", message);
  for (let length = 0; length < 28; length++) {
    await expectRefusal(key, "open", [counting(length)], error);
    await expectRefusal(key, "decrypt", [nonce, counting(length)], error);
  }
});

test("a destroyed key refuses every call, and may be destroyed again", async () => {
  const gone = await delirium.importKey(counting(16));
  gone.destroy();
  gone.destroy();
  for (const [method, args] of Object.entries({
    seal: [data],
    open: [data],
    encrypt: [nonce, data],
    decrypt: [nonce, data],
  })) {
    await expectRefusal(gone, method, args, lwcError("KEY_DESTROYED"));
  }
});

test("a getter that destroys the key cannot make it encrypt under zeros", async () => {
  const doomed = await delirium.importKey(counting(16));
  const options = {
    get associatedData() {
      doomed.destroy();
      return data;
    },
  };
  await expect(doomed.seal(data, options)).rejects.toEqual(lwcError("KEY_DESTROYED"));
});

test("input over 2 GiB is refused and points to streams", async () => {
  const huge = new Uint8Array(2 ** 31 + 29);
  const over = (extra: number) => huge.subarray(0, 2 ** 31 + extra + 1);
  const error = lwcError("TOO_LARGE", /2 GiB.*stream/);
  await expectRefusal(key, "seal", [over(0)], error);
  await expectRefusal(key, "decrypt", [nonce, over(16)], error);
  await expectRefusal(key, "open", [over(28)], error);
  await expectRefusal(key, "seal", [data, { associatedData: over(0) }], error);
});

describe.each(PATHS_OF_EACH_MODE)("$path of $aead.name", ({ length, aead, key }) => {
  const message = seededBytes("errors", length);

  if (WITH_STREAMS.includes(aead.name))
    test("is not encrypted under a nonce that is reserved for streams", async () => {
      const reserved = new TextEncoder().encode("lwc-strm".padEnd(aead.nonceLength));
      await expectRefusal(
        key,
        "encrypt",
        [reserved, message],
        lwcError("INVALID_ARGUMENT", /lwc-strm/),
      );
      expect(key.encryptSync(withBitFlipped(reserved, 63), message)).toHaveLength(length + 16);
    });

  test("leaves `out` as it was when forged, even in place", async () => {
    const sealed = key.sealSync(message);
    for (const byte of [0, 12, length >> 1, sealed.length - 1]) {
      const forged = withBitFlipped(sealed, 8 * byte);
      const room = Uint8Array.from(forged);
      for (const [input, out] of [
        [forged, room],
        [room, room],
        [room, room.subarray(20)],
      ]) {
        expect(() => key.openSync(input, { out })).toThrow(lwcError("AUTHENTICATION_FAILED"));
        expectSameBytes(room, forged);
      }
      await expect(key.open(forged)).rejects.toEqual(lwcError("AUTHENTICATION_FAILED"));
    }
  });
});
