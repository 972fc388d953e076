import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { MessageChannel } from "node:worker_threads";
import * as lwc from "elephant-lwc";
import * as keyring from "elephant-lwc/keyring";
import { createPassphraseKey } from "elephant-lwc/passphrase";
import { createPool } from "elephant-lwc/pool";
import * as research from "elephant-lwc/research";
import * as streams from "elephant-lwc/stream";
import { describe, expect, onTestFinished, test } from "vitest";
import { passphraseWith, ringWith, whole } from "../support/envelopes.js";
import { refusal, through } from "../support/library.js";
import { counting, hex, WITH_STREAMS } from "../support/vectors.js";

const { delirium, xoodyakHash, lightmacAes, createCyclist, parseKey } = lwc;
const [raw, nonce, data] = [16, 12, 5].map(counting);
const key = await delirium.importKey(raw);
const macKey = await lightmacAes.importKey(counting(32));
const blockKey = await research.aes128.importKey(raw);
const hasher = await xoodyakHash.create();
const cyclist = await createCyclist({ key: raw });
const [sealed, ciphertext] = [key.sealSync(data), key.encryptSync(nonce, data)];
const tag = macKey.signSync(data);
const stream = Buffer.concat((await through(streams.encryptStream(key), data)).parts);

const [ring, passphrase] = [await ringWith(), await passphraseWith()];
const file = await streams.openStream(key, stream);

async function envelopeMethods(lock) {
  const [envelope, text] = [await lock.seal(data), await lock.sealText("a")];
  const messages = { seal: [data], open: [envelope], sealText: ["a"], openText: [text] };
  const inSync = Object.entries(lock === ring ? messages : {}).map(([name, args]) => [
    `${name}Sync`,
    args,
  ]);
  const openStream = [await whole(lock.encryptStream(), data)];
  return [
    lock,
    {
      ...messages,
      ...Object.fromEntries(inSync),
      encryptStream: [],
      decryptStream: [],
      openStream,
    },
  ];
}

const attempt = async (call) => call();
const detach = (buffer) => structuredClone(buffer, { transfer: [buffer] });

/** An object, and the arguments of its methods before their options, or all that they take. */
const METHODS = [
  [key, { seal: [data], open: [sealed], encrypt: [nonce, data], decrypt: [nonce, ciphertext] }],
  [key, { sealSync: [data], openSync: [sealed] }],
  [key, { encryptSync: [nonce, data], decryptSync: [nonce, ciphertext] }],
  [delirium, { importKey: [raw], encryptMany: [[]], decryptMany: [[]] }],
  [delirium, { sealMany: [[]], openMany: [[]] }],
  [lightmacAes, { importKey: [counting(32)] }],
  [macKey, { sign: [data], verify: [tag, data], signSync: [data], verifySync: [tag, data] }],
  [macKey.create(), { update: [data], sign: [], verify: [tag] }],
  [research.aes128, { importKey: [raw] }],
  [blockKey, { encryptBlocks: [raw], decryptBlocks: [raw] }],
  [xoodyakHash, { digest: [data], create: [] }],
  [hasher, { update: [data], digest: [] }],
  [cyclist, { absorb: [data], encrypt: [data], decrypt: [data] }],
  [lwc, { createCyclist: [] }],
  [streams, { encryptStream: [key], decryptStream: [key], decryptRange: [key, stream, 0, 1] }],
  [delirium, { importKeySync: [raw] }],
  [lwc.asconCxof128, { digest: [data], create: [] }],
  [streams, { openStream: [key, stream] }],
  [file, { read: [0, 1], stream: [0, 1] }],
  [keyring, { deriveKey: [raw, "a"], deriveKeySync: [raw, "a"] }],
  [
    {
      createKeyring: (options = { keys: { 1: raw }, primary: 1 }, ...rest) =>
        keyring.createKeyring(options, ...rest),
    },
    { createKeyring: [] },
  ],
  [{ createPassphraseKey }, { createPassphraseKey: ["a"] }],
  [ring, { derive: ["a"] }],
  await envelopeMethods(ring),
  await envelopeMethods(passphrase),
  [{ createPool: async (...args) => (await createPool(...args)).close() }, { createPool: [] }],
].flatMap(([object, methods]) =>
  Object.entries(methods).map(([name, args]) => ({
    name,
    call: (...more) => attempt(() => object[name](...args, ...more)),
  })),
);

test.each(METHODS)(
  "$name refuses an argument after its options, unless undefined",
  async ({ call }) => {
    await call(undefined, undefined);
    await expect(call(undefined, data)).rejects.toEqual(refusal(/argument/));
    await expect(call(undefined, undefined, null)).rejects.toEqual(refusal(/argument/));
  },
);

test("what takes no options still works as a callback of map", async () => {
  expect([hex(raw), hex(raw)].map(parseKey)).toEqual([raw, raw]);
  expect([ring.sealSync(data)].map(keyring.readEnvelope)).toHaveLength(1);
  expect([1, 2].map(delirium.sealedLength)).toEqual([29, 30]);
  expect(await Promise.all([stream].map(streams.readStreamHeader))).toHaveLength(1);
});

test.each(
  Object.entries({
    key,
    macKey,
    macState: macKey.create(),
    blockKey,
    hasher,
    cyclist,
    ring,
    passphrase,
    file,
  }),
)("a %s cannot be cloned or posted, and the error says what to do", (_, object) => {
  const { port1 } = new MessageChannel();
  onTestFinished(() => port1.close());
  expect(() => structuredClone({ nested: [object] })).toThrow(/raw bytes/);
  expect(() => port1.postMessage(object)).toThrow(/raw bytes/);
});

const WITHOUT_STREAMS = Object.values({ ...lwc, ...research }).filter(
  ({ name, sealMany }) => sealMany && !WITH_STREAMS.includes(name),
);

test.each(WITHOUT_STREAMS)("every stream call says that $name has no streams", async (aead) => {
  const key = await aead.importKey(raw);
  for (const call of [streams.encryptStream, streams.decryptStream]) {
    expect(() => call(key)).toThrow(refusal(/ has no streams\. Use a key of Delirium/));
  }
  await expect(streams.decryptRange(key, stream, 0, 1)).rejects.toEqual(refusal(/no streams/));
});

describe("a buffer that is transferred during a call gives an error that names it", () => {
  test.each([
    ["short items", Array(500).fill({ key, data: counting(1000) })],
    ["a long item", [{ key, data: new Uint8Array(200_000) }]],
  ])("out, with %s", async (_, items) => {
    const out = new Uint8Array(1 << 20);
    const pending = delirium.sealMany(items, { out });
    detach(out.buffer);
    await expect(pending).rejects.toEqual(refusal(/^out is detached/));
  });

  test.each([
    ["an ArrayBuffer", (bytes) => bytes.buffer],
    ["a Uint8Array", (bytes) => bytes],
  ])("%s as the source", async (_, asSource) => {
    const bytes = new Uint8Array(stream);
    const pending = streams.decryptRange(key, asSource(bytes), 0, 2);
    detach(bytes.buffer);
    await expect(pending).rejects.toEqual(refusal(/^source is detached/));
  });
});

test("keys and pools from another copy of the package are refused as that", async () => {
  const folder = mkdtempSync(join(tmpdir(), "lwc-copy-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  cpSync("dist", join(folder, "dist"), { recursive: true });
  cpSync("package.json", join(folder, "package.json"));
  const foreign = await (await import(`${folder}/dist/index.js`)).delirium.importKey(raw);
  const pool = await (await import(`${folder}/dist/pool.js`)).createPool({ size: 1 });
  onTestFinished(() => pool.close());

  expect(await foreign.open(sealed)).toEqual(data);
  for (const call of [
    () => streams.encryptStream(foreign),
    () => streams.decryptRange(foreign, stream, 0, 1),
    () => delirium.sealMany([{ key: foreign, data }]),
    () => key.seal(data, { pool }),
    () => delirium.sealMany([], { pool }),
    () => streams.decryptStream(key, { pool }),
  ]) {
    await expect(attempt(call)).rejects.toEqual(refusal(/another copy of elephant-lwc/));
  }
});

test("a key's method on a proxy, or on nothing, names the cause", async () => {
  await expect(new Proxy(key, {}).seal(data)).rejects.toEqual(refusal(/proxy/));
  const { sealSync } = key;
  expect(() => sealSync(data)).toThrow(refusal(/on the key itself, not on undefined/));
});
