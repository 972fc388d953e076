import { readFileSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { inspect } from "node:util";
import * as lwc from "elephant-lwc";
import { createKeyring, deriveKey, deriveKeySync, readEnvelope } from "elephant-lwc/keyring";
import { createKeyTable } from "elephant-lwc/packed";
import { createPool } from "elephant-lwc/pool";
import { encryptStream } from "elephant-lwc/stream";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import * as model from "../model/keyring.js";
import { columnOf } from "../support/columns.js";
import {
  BODIES,
  passphraseWith,
  readWhole,
  ringWith,
  SECRET,
  whole,
} from "../support/envelopes.js";
import { expectMemoryWiped, takeTrace } from "../support/instances.js";
import { derivationVectors, envelopeVectors } from "../support/keyring-vectors.js";
import {
  ALL_BACKENDS,
  countTurns,
  expectSameBytes,
  lwcError,
  refusal,
} from "../support/library.js";
import { FASTEST, HAS_VECTORS, IS_ON_ADDON } from "../support/settings.js";
import { counting, hex, seededBytes, WITH_STREAMS } from "../support/vectors.js";

const ring = await ringWith();
const data = counting(70);
const utf8 = (text: string) => new TextEncoder().encode(text);
const attempt = async (call) => call();

afterEach(expectMemoryWiped);

describe.each(["scalar", "js"])("deriveKey on %s", (backend) => {
  const file = backend === "js" ? "keyring-translated.js" : "keyring-scalar.wasm";

  test("agrees with the model at every length", async () => {
    takeTrace();
    for (let length = 16; length <= 64; length++) {
      const secret = seededBytes(`secret ${length}`, 80 - length);
      const context = counting(length === 64 ? 65536 : length - 16);
      const expected = model.deriveKey(secret, context, length);
      expect(deriveKeySync(secret, context, { length, backend })).toEqual(expected);
      expect(await deriveKey(secret, context, { length, backend })).toEqual(expected);
    }
    expect(takeTrace().files).toEqual([file]);
  });

  test.runIf(HAS_VECTORS)("gives the further vectors", () => {
    for (const { secret, context, length, expected } of derivationVectors())
      expect(deriveKeySync(secret, context, { length, backend })).toEqual(expected);
  });
});

test("a context's text is its UTF-8, not normalised, and a key has 16 bytes by default", () => {
  for (const text of ["", "caf\u00e9", "cafe\u0301", "\ufeff\u{1f418}"])
    expect(deriveKeySync(SECRET, text)).toEqual(model.deriveKey(SECRET, utf8(text), 16));
});

/** The next draws of randomness repeat these salts. */
async function withSalts(salts, call) {
  await nextTurn();
  const spy = vi.spyOn(crypto, "getRandomValues");
  // A stream draws its own salt first.
  for (const salt of salts) spy.mockImplementationOnce((bytes) => bytes.set(salt));
  return call().finally(() => spy.mockRestore());
}

describe.each(ALL_BACKENDS.filter(({ name }) => WITH_STREAMS.includes(name)))(
  "$name on $backend",
  ({ aead, name, backend, file }) => {
    const options = { algorithms: [aead], backend };

    async function expectEnvelope(inputs, expected: Uint8Array) {
      const { secret, keyId, cost, salt, stream, plaintext, associatedData } = inputs;
      const key = await (cost
        ? passphraseWith({ ...options, cost }, secret)
        : createKeyring({ ...options, keys: { [keyId]: secret }, primary: keyId }));
      const { seal, open } = stream ? BODIES.stream : BODIES.message;
      const chunks = stream && { chunkSize: stream.chunkSize };
      const sealed = await withSalts(stream ? [stream.salt, salt] : [salt], () =>
        seal(key, plaintext, { associatedData, ...chunks }),
      );
      expect(hex(sealed)).toBe(hex(expected));
      expect(await open(key, expected, { associatedData })).toEqual(plaintext);
      if (stream) expect(await readWhole(key, expected, { associatedData })).toEqual(plaintext);
      else if (!cost) expect(key.openSync(expected, { associatedData })).toEqual(plaintext);
    }

    test("every kind of envelope agrees with the model", async () => {
      takeTrace();
      for (const lock of [
        { secret: counting(16), keyId: 1 },
        { secret: counting(64), keyId: 2 ** 32 - 1 },
        { secret: "cafe\u0301", cost: 10 },
      ]) {
        for (const stream of [undefined, { salt: seededBytes("stream", 24), chunkSize: 256 }]) {
          const plaintext = counting(lock.keyId === 1 ? 0 : 260);
          const inputs = { ...lock, stream, salt: counting(24), plaintext, associatedData: data };
          await expectEnvelope(inputs, model.envelope({ algorithm: name, ...inputs }));
        }
      }
      const derivation = backend === "js" ? "keyring-translated.js" : "keyring-scalar.wasm";
      expect(takeTrace().files.sort()).toEqual([file, derivation].sort());
    });

    test.runIf(HAS_VECTORS)("gives the further vectors", async () => {
      for (const each of envelopeVectors().filter(({ algorithm }) => algorithm === name))
        await expectEnvelope(each, each.expected);
    });

    test("a long message's body is the algorithm's own ciphertext", async () => {
      const key = await ringWith(options);
      const long = seededBytes("long", 100_000);
      for (const sealed of [key.sealSync(long), await key.seal(long)]) {
        const derived = model.kdf("lwc-env", SECRET, sealed.subarray(0, 32), 64);
        const bare = aead.importKeySync(derived.subarray(32, 48), { backend });
        const nonce = derived.subarray(48, 48 + aead.nonceLength);
        expectSameBytes(sealed.subarray(64), bare.encryptSync(nonce, long));
        expectSameBytes(key.openSync(sealed), long);
        expectSameBytes(await key.open(sealed), long);
      }
    });
  },
);

test("the envelopes of version 1 still open", async () => {
  const fixture = (name: string) => readFileSync(`test/fixtures/envelope-${name}`);
  const keyring = await createKeyring({ keys: { 7: counting(32) }, primary: 7 });
  const passphrase = await passphraseWith({}, "fixture caf\u00e9");
  const options = { associatedData: "fixture" };
  for (const [lock, key] of Object.entries({ keyring, passphrase })) {
    for (const [body, { open }] of Object.entries(BODIES))
      expect(await open(key, fixture(`${lock}-${body}-v1.lwc`), options)).toEqual(counting(600));
    const text = fixture(`${lock}-text-v1.txt`).toString();
    expect(await key.openText(text, options)).toBe("\ufeffGr\u00fc\u00dfe \u{1f418}");
  }
  const derived = fixture("derived-message-v1.lwc");
  expect(keyring.derive("tenant").openSync(derived, options)).toEqual(counting(600));
});

describe("rotation", () => {
  test("the primary key and the first algorithm seal, and any that are held open", async () => {
    const keys = { 5: SECRET, 6: counting(48) };
    const next = await ringWith({ keys, primary: 6, algorithms: [lwc.dumbo, lwc.delirium] });
    expect(next).toMatchObject({ primary: 6, algorithm: "dumbo", backend: FASTEST });
    for (const [body, { seal, open }] of Object.entries(BODIES)) {
      const [old, fresh] = [await seal(ring, data), await seal(next, data)];
      expect(readEnvelope(old)).toStrictEqual({ algorithm: "delirium", body, keyId: 5 });
      expect(readEnvelope(fresh)).toStrictEqual({ algorithm: "dumbo", body, keyId: 6 });
      expect([await open(next, old), await open(next, fresh)]).toEqual([data, data]);
    }
  });

  test("no two envelopes share a salt", () => {
    const salts = Array.from({ length: 2000 }, () => hex(ring.sealSync(data).subarray(8, 32)));
    expect(new Set(salts).size).toBe(2000);
  });
});

describe("a derived keyring", () => {
  test("has deriveKey of each secret, at any depth, and outlives its parent", async () => {
    const keys = { 5: SECRET, 9: counting(16) };
    const parent = await ringWith({ keys, primary: 9 });
    const child = parent.derive("a").derive(utf8("b"));
    parent.destroy();
    for (const [id, secret] of Object.entries(keys)) {
      const twice = model.deriveKey(model.deriveKey(secret, utf8("a"), 32), utf8("b"), 32);
      const twin = await ringWith({ keys: { [id]: twice }, primary: Number(id) });
      expect(child.openSync(twin.sealSync(data))).toEqual(data);
    }
    expect(readEnvelope(child.sealSync(data)).keyId).toBe(9);
  });

  test("opens nothing of another tenant, nor of its parent", () => {
    for (const other of [ring, ring.derive("b"), ring.derive("")])
      expect(() => ring.derive("a").openSync(other.sealSync(data))).toThrow(lwcError("WRONG_KEY"));
  });
});

describe("text", () => {
  test.each([
    "",
    "a",
    "\ufeff",
    "\ufeff\ufeffa",
    "\0\r\n \u{1f418}\ufffd",
    "\u00e9".repeat(70_000),
  ])("number %# comes back exactly", async (text) => {
    const options = { associatedData: "r\u00f6w" };
    for (const sealed of [ring.sealTextSync(text, options), await ring.sealText(text, options)]) {
      const bytes = Buffer.from(sealed, "base64url");
      expect(bytes.toString("base64url")).toBe(sealed);
      expectSameBytes(ring.openSync(bytes, { associatedData: utf8("r\u00f6w") }), utf8(text));
      for (const form of [sealed, `\ufeff \t${bytes.toString("base64")}\r\n`]) {
        expect(ring.openTextSync(form, options)).toBe(text);
        expect(await ring.openText(form, options)).toBe(text);
        expect(readEnvelope(form).keyId).toBe(5);
      }
    }
  });

  test("bytes that are no UTF-8 are refused, not mended", () => {
    const sealed = Buffer.from(ring.sealSync(Uint8Array.of(0xff))).toString("base64url");
    expect(() => ring.openTextSync(sealed)).toThrow(refusal(/no UTF-8 text\. Use open/));
  });
});

describe("a long call", () => {
  const long = seededBytes("call", 6_000_000);

  test("captures its inputs, outlives its keyring, yields and reports", async () => {
    const [doomed, input, associatedData, reports] = [
      await ringWith(),
      long.slice(),
      data.slice(),
      [],
    ];
    const pending = doomed.seal(input, { associatedData, onProgress: (...r) => reports.push(r) });
    for (const bytes of [input, associatedData]) bytes.fill(0);
    doomed.destroy();
    expect(await countTurns(pending)).toBeGreaterThan(IS_ON_ADDON ? 0 : 1);
    expect(reports.at(-1)).toEqual([6_000_070, 6_000_070]);
    const sealed = await pending;
    const opening = ring.open(sealed, { associatedData: data });
    sealed.fill(0);
    expectSameBytes(await opening, long);
  });

  test("can be aborted, and can use a pool", async () => {
    const controller = new AbortController();
    const options = { signal: controller.signal, onProgress: () => controller.abort("stop") };
    await expect(ring.seal(long, options)).rejects.toBe("stop");
    await expect(ring.seal(data, options)).rejects.toBe("stop");
    const pool = await createPool({ size: 2 });
    onTestFinished(() => pool.close());
    for (const { seal, open } of Object.values(BODIES)) {
      expectSameBytes(await open(ring, await seal(ring, long, { pool })), long);
      expectSameBytes(await open(ring, await seal(ring, long), { pool }), long);
    }
  });
});

test("secrets are copied at the call, and methods work apart from their keyring", async () => {
  const secret = Buffer.from(SECRET);
  const pending = ringWith({ keys: { 5: secret } });
  secret.fill(0);
  const { sealTextSync: to, openText: from } = await pending;
  expect(ring.openTextSync(to("a"))).toBe("a");
  expect(await from(ring.sealTextSync("b"))).toBe("b");
});

test("a destroyed keyring refuses every call, while its streams and files go on", async () => {
  const doomed = await ringWith();
  const [sealed, stream] = [ring.sealSync(data), await BODIES.stream.seal(ring, data)];
  const [transform, file] = [doomed.decryptStream(), doomed.openStream(stream)];
  doomed[Symbol.dispose]();
  for (const [name, ...args] of [
    ...["", "Sync"].flatMap((form) => [
      [`seal${form}`, data],
      [`open${form}`, sealed],
      [`sealText${form}`, "a"],
      [`openText${form}`, ring.sealTextSync("a")],
    ]),
    ["encryptStream"],
    ["decryptStream"],
    ["openStream", stream],
    ["derive", "a"],
  ]) {
    await expect(attempt(() => doomed[name](...args))).rejects.toEqual(lwcError("KEY_DESTROYED"));
  }
  expect([await whole(transform, stream), await (await file).read(0, 70)]).toEqual([data, data]);
});

describe("a signal whose getter runs code", () => {
  /** It runs `act` at its reading number `nth`. */
  const signalThat = (nth: number, act) => ({
    get aborted() {
      if (--nth === 0) act();
      return false;
    },
    addEventListener() {},
  });

  test.each([1, 2])("cannot make two envelopes share a salt, at reading %i", async (nth) => {
    let inner: Uint8Array;
    const outer = await ring.seal(data, {
      signal: signalThat(nth, () => (inner = ring.sealSync(data))),
    });
    expect(outer.subarray(8, 32)).not.toEqual(inner.subarray(8, 32));
  });

  test.each([1, 2])("cannot make a wiped key seal, at reading %i", async (nth) => {
    const table = await createKeyTable(lwc.delirium, { capacity: 1 });
    table.set(0, counting(16));
    const packets = { ...columnOf([data]), keyIndex: Uint32Array.of(0) };
    for (const [key, input] of [
      [await ringWith(), data],
      [await passphraseWith(), data],
      [lwc.delirium.importKeySync(counting(16)), data],
      [table, packets],
    ]) {
      const signal = signalThat(nth, () => key.destroy());
      await expect(key.seal(input, { signal })).rejects.toEqual(lwcError("KEY_DESTROYED"));
    }
  });
});

test("no secret shows in a keyring, a passphrase or a file, nor in an error", async () => {
  const secret = Buffer.alloc(32, "Q");
  const objects = [await ringWith({ keys: { 5: secret } }), await passphraseWith({}, `${secret}`)];
  objects.push(await ring.openStream(await BODIES.stream.seal(ring, secret)));
  const errors = await Promise.all(
    [
      () => ringWith({ keys: { 5: `${secret}` } }),
      () => ringWith({ keys: { [`${secret}`]: secret } }),
      () => ringWith({ keys: [secret], primary: `${secret}` }),
      () => ringWith({ keys: { 5: secret }, primary: `${secret}` }),
      () => passphraseWith({}, `${secret}\ud800`),
      () => deriveKey(`${secret}`, "a"),
      () => ring.openText(`${secret} ${secret}`),
      () => ring.sealText(`${secret}\ud800`),
    ].map((call) => call().catch((error) => error)),
  );
  for (const error of errors) expect(error).toBeInstanceOf(lwc.LwcError);
  const shown = (value) =>
    `${inspect(value, { depth: 9, showHidden: true })}${JSON.stringify(value)}`;
  const trace = /QQQQ|81,\s*81|51 51|"0":81/;
  for (const each of [...objects, ...errors]) expect(shown(each)).not.toMatch(trace);
  for (const control of [secret, new Uint8Array(secret)]) expect(shown({ control })).toMatch(trace);
});

const manyKeys = (count: number) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [i + 1, SECRET]));

test("a keyring takes 4,096 keys", async () => {
  const large = await ringWith({ keys: manyKeys(4096), primary: 4096 });
  expect(large.derive("a").openSync(ring.derive("a").sealSync(data))).toEqual(data);
});

test.each([
  [() => createKeyring(), /^keys must be an object/],
  [() => ringWith({ keys: new Map([[5, SECRET]]) }), /not a Map/],
  [() => ringWith({ keys: {} }), /number of keys .* not 0/],
  [() => ringWith({ keys: manyKeys(4097) }), /1 to 4096, not 4097/],
  ...[0, 2 ** 32, -1, 1.5, "05", "v5"].map((id) => [
    () => ringWith({ keys: { 5: SECRET, [id]: SECRET } }),
    /^A key's id must be a whole number from 1 to 4294967295/,
  ]),
  [() => ringWith({ keys: { 5: counting(15) } }), /^key 5 must have 16 to 64 bytes; it has 15/],
  [() => ringWith({ keys: { 5: counting(65) } }), /it has 65/],
  [() => ringWith({ keys: { 5: "00".repeat(16) } }), /parseKey/],
  [() => ringWith({ keys: { 5: undefined } }), /^key 5 must be a Uint8Array/],
  [() => ringWith({ primary: undefined }), /^primary must be/],
  [() => ringWith({ primary: 6 }), /^primary is 6, but keys has no such id/],
  [() => ringWith({ algorithms: [] }), /^algorithms must be an array/],
  [() => ringWith({ algorithms: lwc.dumbo }), /^algorithms must be an array/],
  [() => ringWith({ algorithms: ["dumbo"] }), /AEAD of this package/],
  [() => ringWith({ algorithms: [lwc.delirium, lwc.colm127] }), /COLM127 has no envelopes/],
  [() => ringWith({ algorithm: lwc.dumbo }), /unknown property "algorithm"/],
  [() => ring.seal("text"), /use sealText/],
  [() => ring.open(ring.sealTextSync("a")), /use openText/],
  [() => ring.sealText(data), /^text must be a string/],
  [() => ring.openText(ring.sealSync(data)), /^envelope must be a string/],
  [() => ring.sealText("a\ud83d"), /^text has a lone surrogate/],
  [() => ring.seal(data, { associatedData: "\udc00" }), /^associatedData has a lone surrogate/],
  [() => ring.seal(data, { associatedData: 7 }), /^associatedData must be/],
  [() => ring.sealSync(data, { signal: AbortSignal.abort() }), /unknown property "signal"/],
  [() => ring.encryptStream({ chunkSize: 100 }), /^chunkSize/],
  [() => encryptStream(ring), /a keyring or a passphrase, which has its own methods/],
  [() => ring.derive(), /^context must be/],
  [() => ring.derive(7), /^context must be a string or bytes, not a number/],
  [() => ring.derive("\ud800"), /^context has a lone surrogate/],
  [() => deriveKey(counting(15), "a"), /^secret must have 16 to 64/],
  [() => deriveKey(SECRET, "a", { length: 15 }), /^length must be .* 16 to 64/],
  [() => deriveKey(SECRET, "a", { length: 65 }), /^length must be .* 16 to 64/],
  [() => deriveKey(SECRET, "a", 32), /^options must be an object/],
])("a bad argument is named: %# %s", async (call, cause) => {
  await expect(attempt(call)).rejects.toEqual(refusal(cause));
});

test.each([
  [() => ring.derive(counting(65537)), /^context takes up to 65536/],
  [() => ring.derive("\u00e9".repeat(32769)), /^context takes up to 65536/],
  [() => ring.sealText("a".repeat(2 ** 27 + 1)), /^text takes up to 134217728/],
  [() => ring.openText("a".repeat(2 ** 28 + 1)), /^envelope takes up to/],
  [() => ring.seal(new Uint8Array(2 ** 31 + 1)), /2 GiB of message/],
])("what is past a limit is refused: %# %s", async (call, cause) => {
  await expect(attempt(call)).rejects.toEqual(lwcError("TOO_LARGE", cause));
});
