/** `createAsconAead128`: truncated tags and nonce masking. wiping.test.ts has its memory. */
import { asconAead128, createAsconAead128, parseKey } from "elephant-lwc";
import { createKeyring } from "elephant-lwc/keyring";
import { createKeyTable } from "elephant-lwc/packed";
import { createPassphraseKey } from "elephant-lwc/passphrase";
import { decryptStream, encryptStream, openStream } from "elephant-lwc/stream";
import { afterAll, describe, expect, test } from "vitest";
import { asconWithOptions } from "../model/ascon.js";
import { columnOf, itemsIn } from "../support/columns.js";
import { expectOutputs, expectVerdicts, withBitFlipped } from "../support/conformance.js";
import { ladderOf } from "../support/kernels.js";
import {
  entriesOf,
  expectSameBytes,
  lwcError,
  nullIfForged,
  refusal,
  traced,
} from "../support/library.js";
import { HAS_VECTORS, wycheproofCases } from "../support/settings.js";
import { counting, hex, seededBytes, seededCase } from "../support/vectors.js";
import { poolOfWatchedWorker } from "../support/watched-pool.js";

const TAG_LENGTHS = Array.from({ length: 13 }, (_, i) => 4 + i);
const CHOICES = [false, true].flatMap((maskNonce) =>
  TAG_LENGTHS.map((tagLength) => ({ tagLength, maskNonce })),
);

const MASK = seededBytes("mask", 16);
const FORGED = lwcError("AUTHENTICATION_FAILED");
const RESERVED = Buffer.from("lwc-strm01234567");

const masked = (nonce: Uint8Array) => nonce.map((byte, i) => byte ^ MASK[i]);

/** From a case of the plain algorithm to one with options that has the same ciphertext. */
function withOptions({ key, nonce, ciphertext, ...rest }, { tagLength, maskNonce }) {
  return {
    ...rest,
    key: maskNonce ? Uint8Array.of(...key, ...MASK) : key,
    nonce: maskNonce ? masked(nonce) : nonce,
    ciphertext: ciphertext.slice(0, ciphertext.length - 16 + tagLength),
  };
}

const SHORT = [0, 1, 15, 16, 17, 40, 64].flatMap((length) =>
  [0, 7, 32].map((ad) => seededCase(`options ${ad} ${length}`, ad, length, "ascon-aead128")),
);

/** Longer than any window. The plain algorithm has passed the long vectors. */
const LONG = await (async () => {
  const inputs = seededCase("long options", 50_001, 300_003, "ascon-aead128");
  const key = await asconAead128.importKey(inputs.key);
  const ciphertext = key.encryptSync(inputs.nonce, inputs.message, { associatedData: inputs.ad });
  return { ...inputs, ciphertext };
})();

/** Each way to run a list of cases, as conformance.ts takes it. */
function formsOf(aead, backend: string, file: string, options = {}) {
  const keyOf = ({ key }) => aead.importKeySync(key, { backend });
  const each = (suffix: string) => (verb: string, cases, field: string) =>
    Promise.all(
      cases.map((inputs) =>
        (async () =>
          keyOf(inputs)[verb + suffix](inputs.nonce, inputs[field], {
            associatedData: inputs.ad,
          }))().catch(nullIfForged),
      ),
    );
  const many = (verb: string, cases, field: string) =>
    aead[`${verb}Many`](
      cases.map((inputs) => ({
        key: keyOf(inputs),
        nonce: inputs.nonce,
        data: inputs[field],
        associatedData: inputs.ad,
      })),
      options,
    );
  const packed = async (verb: string, cases, field: string) => {
    const table = await createKeyTable(aead, { capacity: cases.length, backend });
    for (const [i, { key }] of cases.entries()) table.set(i, key);
    const packets = {
      ...columnOf(cases.map((inputs) => inputs[field])),
      keyIndex: Uint32Array.from(cases.keys()),
      associatedData: columnOf(cases.map(({ ad }) => ad)),
    };
    const nonces = Buffer.concat(cases.map(({ nonce }) => nonce));
    return itemsIn(await table[verb](nonces, packets, options));
  };
  // A worker's kernels leave no trace here.
  const watch = (work) =>
    "pool" in options ? work().then((outputs) => ({ outputs })) : traced(file, work);
  const subjectOf = (run) => ({
    encrypt: (cases) => watch(() => run("encrypt", cases, "message")),
    decrypt: (cases) => watch(() => run("decrypt", cases, "ciphertext")),
  });
  return {
    single: subjectOf(each("")),
    sync: subjectOf(each("Sync")),
    many: subjectOf(many),
    packed: subjectOf(packed),
  };
}

/** The genuine case, and the same with each byte of its tag changed. */
function withForgedTags(genuine, tagLength: number, step = 1) {
  const end = genuine.ciphertext.length;
  const forgeries = Array.from({ length: tagLength }, (_, i) => i).filter((i) => i % step === 0);
  return [
    ...forgeries.map((i) => ({
      ...genuine,
      ciphertext: withBitFlipped(genuine.ciphertext, 8 * (end - 1 - i) + (i % 8)),
    })),
    { ...genuine, isValid: true },
  ];
}

describe.each(entriesOf("ascon_options"))("on $backend", ({ entry, backend, file }) => {
  describe.each(CHOICES)("a tag of $tagLength bytes, maskNonce $maskNonce", (choice) => {
    const aead = entry.createAsconAead128(choice);
    const { tagLength } = choice;
    const forms = formsOf(aead, backend, file);
    const cases = SHORT.map((inputs) => ({
      ...inputs,
      key: seededBytes(hex(inputs.key), aead.keyLength),
    })).map((inputs) => ({ ...inputs, ciphertext: asconWithOptions(inputs, tagLength) }));

    test("every form agrees with the model, and refuses a change to any byte of the tag", async () => {
      const all = cases.flatMap((each) => withForgedTags(each, tagLength));
      for (const subject of Object.values(forms)) await expectVerdicts(subject, all);
    });

    test("a batch reaches the widest kernel", async () => {
      const { kernels } = await forms.many.encrypt(cases);
      expect(kernels).toContain(ladderOf({ name: "ascon-aead128", backend }).at(-1));
    });

    test("a genuine tag of any other length is refused, as is a change to any byte of the key", async () => {
      const all = [cases[0], cases.at(-1)].flatMap((genuine) => [
        ...Array.from({ length: 17 }, (_, length) => ({
          ...genuine,
          ciphertext: asconWithOptions(genuine, length),
          isValid: length === tagLength,
        })),
        ...Array.from(genuine.key, (_, i) => ({
          ...genuine,
          key: withBitFlipped(genuine.key, 8 * i),
        })),
      ]);
      for (const subject of Object.values(forms)) await expectVerdicts(subject, all);
    });

    test("what seal makes is a nonce and that ciphertext, and opens", async () => {
      const [{ key: raw, message, ad }] = cases.slice(-1);
      const key = await aead.importKey(raw, { backend });
      const item = { key, data: message, associatedData: ad };
      const all = [
        await key.seal(message, { associatedData: ad }),
        ...(await aead.sealMany([item])),
      ];
      for (const sealed of all) {
        const inputs = { key: raw, nonce: sealed.slice(0, 16), ad, message };
        expect(sealed).toHaveLength(aead.sealedLength(message.length));
        expect(sealed.slice(16)).toEqual(asconWithOptions(inputs, tagLength));
        expect(key.openSync(sealed, { associatedData: ad })).toEqual(message);
        expect(await aead.openMany([{ ...item, data: sealed }])).toEqual([message]);
      }
    });

    if (backend !== "js" || tagLength === 5)
      test("a long message has the same tag, which is checked at both ends", async () => {
        const all = withForgedTags(withOptions(LONG, choice), tagLength, tagLength - 1);
        const subjects = tagLength === 5 ? Object.values(forms) : [forms.sync];
        for (const subject of subjects) await expectVerdicts(subject, all);
      });

    if (HAS_VECTORS)
      test("Wycheproof's cases in LWC_VECTORS hold, as far as the tag is kept", async () => {
        const all = wycheproofCases("ascon-aead128").map((inputs) => {
          const cut = withOptions(inputs, choice);
          const isGenuine = () => hex(cut.ciphertext) === hex(asconWithOptions(cut, tagLength));
          return { ...cut, isValid: cut.isValid || (tagLength < 16 && isGenuine()) };
        });
        await expectVerdicts(forms.many, all);
      });
  });

  test.each([false, true])("streams' nonces are refused, with maskNonce %s", async (maskNonce) => {
    const choice = { tagLength: 8, maskNonce };
    const aead = entry.createAsconAead128(choice);
    for (const inputs of [{ ...SHORT[5], ciphertext: counting(16) }, LONG]) {
      const given = withOptions(inputs, choice);
      for (const { encrypt, decrypt } of Object.values(formsOf(aead, backend, file))) {
        await expect(encrypt([{ ...given, nonce: RESERVED }])).rejects.toEqual(refusal(/lwc-strm/));
        // Refusing what the mask turns into one would give the mask away.
        const disguised = { ...given, nonce: masked(RESERVED) };
        const [ciphertext] = (await encrypt([disguised])).outputs;
        expectOutputs(await decrypt([{ ...disguised, ciphertext }]), [given.message]);
      }
    }
  });
});

describe("on a pool", async () => {
  const { pool, replies } = await poolOfWatchedWorker();
  afterAll(() => pool.close());

  test.each([
    { tagLength: 4, maskNonce: false },
    { tagLength: 13, maskNonce: true },
  ])("a tag of $tagLength bytes, maskNonce $maskNonce", async (choice) => {
    const aead = createAsconAead128(choice);
    const inputs = { ...SHORT[7], key: counting(aead.keyLength), message: counting(9000) };
    const genuine = { ...inputs, ciphertext: asconWithOptions(inputs, choice.tagLength) };
    const cases = Array(40).fill(withForgedTags(genuine, 2)).flat();
    const { many, packed } = formsOf(aead, aead.backends[0], "", { pool });
    for (const subject of [many, packed]) {
      const before = replies();
      await expectVerdicts(subject, cases);
      expect(replies()).toBeGreaterThan(before + 1);
    }
  });
});

test("the object has its options' name and lengths, and equal options give the same one", () => {
  const aead = createAsconAead128({ tagLength: 6, maskNonce: true });
  expect(aead).toMatchObject({
    name: "ascon-aead128-tag6-masked-nonce",
    keyLength: 32,
    nonceLength: 16,
    tagLength: 6,
    backends: asconAead128.backends,
  });
  expect([aead.ciphertextLength(9), aead.sealedLength(9)]).toEqual([15, 31]);
  expect([5, 6, 7].map((length) => aead.plaintextLength(length))).toEqual([0, 0, 1]);
  expect(createAsconAead128({ maskNonce: true, tagLength: 6 })).toBe(aead);
  expect(new Set(CHOICES.map((choice) => createAsconAead128(choice).name)).size).toBe(26);
});

test("without options it has the full tag and no masking", () => {
  const aead = createAsconAead128({ tagLength: 16, maskNonce: false });
  expect(createAsconAead128()).toBe(aead);
  expect(createAsconAead128({ tagLength: undefined, maskNonce: undefined })).toBe(aead);
});

test.each([
  ...[3, 17, 0, -8, 8.5, Number.NaN, 64, "8", 8n, null, true].map((tagLength) => [
    [{ tagLength }],
    /tagLength must be a whole number from 4 to 16/,
  ]),
  ...[1, 0, "true", null, counting(16)].map((maskNonce) => [
    [{ maskNonce }],
    /maskNonce must be true or false/,
  ]),
  [[{ tagBytes: 8 }], /unknown property "tagBytes"/],
  [[8], /options must be an object/],
  [[null], /options must be an object/],
  [[{}, true], /no argument after its options/],
])("the arguments %o are refused", (args, message) => {
  expect(() => createAsconAead128(...args)).toThrow(refusal(message));
});

test("a key has 32 bytes with masking and 16 without, and no other", async () => {
  const [plain, masking] = [false, true].map((maskNonce) => createAsconAead128({ maskNonce }));
  const raw = masking.generateKey();
  expect([raw.length, plain.generateKey().length]).toEqual([32, 16]);
  const sealed = masking.importKeySync(raw).sealSync(counting(5));
  expectSameBytes(masking.importKeySync(parseKey(hex(raw))).openSync(sealed), counting(5));
  expect(() => plain.importKeySync(raw.slice(0, 16)).openSync(sealed)).toThrow(FORGED);

  await expect(plain.importKey(raw)).rejects.toEqual(refusal(/takes a 16-byte key/));
  await expect(masking.importKey(counting(16))).rejects.toEqual(refusal(/takes a 32-byte key/));
  const table = await createKeyTable(masking, { capacity: 1 });
  expect(() => table.set(0, counting(16))).toThrow(refusal(/takes a 32-byte key/));
});

test("a batch refuses a key with other options", async () => {
  const aead = createAsconAead128({ tagLength: 8 });
  for (const other of [asconAead128, createAsconAead128({ tagLength: 4 })]) {
    const items = [{ key: other.importKeySync(counting(16)), data: counting(40) }];
    await expect(aead.openMany(items)).rejects.toEqual(refusal(/from .* with 8-byte tags/));
  }
});

test("a table refuses a reserved nonce before it writes any result", async () => {
  const table = await createKeyTable(createAsconAead128({ tagLength: 8 }), { capacity: 1 });
  table.set(0, counting(16));
  const count = 20_000;
  const nonces = Buffer.concat([new Uint8Array(16 * (count - 1)), RESERVED]);
  const packets = { ...columnOf(Array(count).fill(counting(9))), keyIndex: new Uint32Array(count) };
  const out = new Uint8Array(17 * count);
  expect(() => table.encryptSync(nonces, packets, { out })).toThrow(refusal(/lwc-strm/));
  expect(out.findIndex((byte) => byte !== 0)).toBe(-1);
});

test("streams and envelopes refuse it, even with the full tag", async () => {
  const aead = createAsconAead128();
  const key = await aead.importKey(counting(16));
  for (const transform of [encryptStream, decryptStream])
    expect(() => transform(key)).toThrow(refusal(/16-byte tags has no streams/));
  await expect(openStream(key, counting(200))).rejects.toEqual(refusal(/has no streams/));
  const algorithms = [aead];
  for (const lock of [
    () => createKeyring({ keys: { 1: counting(32) }, primary: 1, algorithms }),
    () => createPassphraseKey("words", { algorithms }),
  ])
    await expect(lock()).rejects.toEqual(refusal(/has no envelopes/));
});
