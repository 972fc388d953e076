/** Prints one line of JSON for each case: its name, and its result or error. */
import "./react-native.js";
import * as wasm from "elephant-lwc";
import * as js from "elephant-lwc/js";
import { createKeyring, deriveKeySync } from "elephant-lwc/keyring";
import { createKeyTable } from "elephant-lwc/packed";
import { createPassphraseKey } from "elephant-lwc/passphrase";
import * as research from "elephant-lwc/research/js";
import { decryptRange, decryptStream, encryptStream } from "elephant-lwc/stream";
import { ANSWERS, counting, hex, LONG_BYTES } from "./answers.js";
import { APPLICATIONS } from "./applications.js";
import given from "./given.json";
import known from "./known.js";
import { installPolyfills } from "./polyfills.js";
import { fromHex } from "./samples.js";

const { createCyclist, delirium, LwcError, lightmacAes, parseKey, xoodyak } = js;
const nonce = counting(12);

async function outcomeOf(action) {
  try {
    return await action();
  } catch (error) {
    const kind = error instanceof LwcError ? error.code : error?.name;
    return { failed: String(kind), message: String(error?.message) };
  }
}

const outcomesOf = (...actions) => Promise.all(actions.map(outcomeOf));

/** The paths of own properties, hidden ones included, that lead to different values. */
function differences(a, b, path = "", seen = new Set()) {
  if (Object.is(a, b) || seen.has(a) || typeof a === "function") return [];
  if (Object(a) !== a || Object(b) !== b) return [path];
  if (a instanceof ArrayBuffer) return differences(new Uint8Array(a), new Uint8Array(b), path);
  if (ArrayBuffer.isView(a)) return hex(a) === hex(b) ? [] : [path];
  seen.add(a);
  return Reflect.ownKeys(a).flatMap((name) =>
    differences(a[name], b[name], `${path}.${String(name)}`, seen),
  );
}

class OrdinaryClass {
  #secret;
  constructor(secret) {
    this.#secret = secret;
  }
  use() {
    return this.#secret;
  }
}

const ringOf = (secret) =>
  createKeyring({ keys: { 7: secret }, primary: 7, algorithms: [delirium] });

/** For each kind of object that holds a key: how to make one from 32 bytes, and how to use it. */
const HOLDERS = {
  "AEAD key": [
    (raw) => delirium.importKey(raw.subarray(16)),
    (key) => key.encryptSync(nonce, counting(1)),
  ],
  "key table": [
    async (raw) => {
      const table = await createKeyTable(delirium, { capacity: 1 });
      table.set(0, raw.subarray(16));
      return table;
    },
    (table) =>
      table.encryptSync(nonce, {
        data: counting(1),
        offsets: Uint32Array.of(0, 1),
        keyIndex: Uint32Array.of(0),
      }).data,
  ],
  "MAC key": [(raw) => lightmacAes.importKey(raw), (key) => key.signSync(counting(1))],
  "MAC state": [async (raw) => (await lightmacAes.importKey(raw)).create(), (mac) => mac.sign()],
  "block cipher key": [
    (raw) => research.aes128.importKey(raw.subarray(16)),
    (key) => key.encryptBlocks(counting(16)),
  ],
  Cyclist: [(key) => createCyclist({ key }), (cyclist) => cyclist.squeeze(1)],
  keyring: [ringOf, (ring) => ring.sealSync(counting(1))],
};

async function exposedBy(make) {
  const [a, b] = [await make(counting(32)), await make(counting(32).reverse())];
  return [...differences(a, b), ...(JSON.stringify(a) === JSON.stringify(b) ? [] : ["JSON"])];
}

async function forHolders(action) {
  const report = {};
  for (const [name, holder] of Object.entries(HOLDERS))
    report[name] = await outcomeOf(() => action(...holder));
  return report;
}

const CASES = {
  globals: () => given.absent.filter((name) => name in globalThis),

  async forgeries(key) {
    const ciphertext = await key.encrypt(nonce, counting(40));
    ciphertext[0] ^= 1;
    return outcomesOf(
      () => key.decrypt(nonce, ciphertext),
      () => key.decryptSync(nonce, ciphertext),
      () => key.decrypt(nonce, counting(LONG_BYTES)),
    );
  },

  async timer(key) {
    const events = [];
    const pending = key.encrypt(nonce, counting(LONG_BYTES), {
      onProgress() {
        if (events.length > 0) return;
        events.push("started");
        setTimeout(() => events.push("timer"), 0);
      },
    });
    await pending;
    return [...events, "finished"];
  },

  aborts(key) {
    const [before, during, waiting] = [0, 1, 2].map(() => new AbortController());
    before.abort();
    const silent = { size: 1000, read: () => new Promise(() => setTimeout(() => waiting.abort())) };
    return outcomesOf(
      () => key.encrypt(nonce, counting(1), { signal: before.signal }).then(hex),
      () =>
        key
          .encrypt(nonce, counting(LONG_BYTES), {
            signal: during.signal,
            onProgress: () => queueMicrotask(() => during.abort()),
          })
          .then(({ length }) => length),
      () => decryptRange(key, silent, 0, 1, { signal: waiting.signal }),
    );
  },

  "no generator": (key) =>
    outcomesOf(
      () => key.seal(counting(1)),
      () => key.sealSync(counting(1)),
      () => delirium.sealMany([{ key, data: counting(1) }]),
      () => delirium.generateKey(),
    ),

  async "a generator"(key) {
    let next = 0;
    globalThis.crypto = {
      getRandomValues(bytes) {
        for (let i = 0; i < bytes.length; i++) bytes[i] = next++;
        return bytes;
      },
    };
    const sealed = [await key.seal(counting(40)), await key.seal(counting(40))];
    return sealed.map(hex);
  },

  secrets: () => forHolders(exposedBy),
  "an ordinary class": () => exposedBy((raw) => new OrdinaryClass(raw)),

  destroyed: () =>
    forHolders(async (make, use) => {
      const holder = await make(counting(32));
      use(holder);
      holder.destroy();
      return hex(use(holder));
    }),

  "key text": () =>
    outcomesOf(
      () => hex(parseKey(hex(counting(16)))),
      () => hex(parseKey("AAECAwQFBgcICQoLDA0ODw==")),
      () => hex(parseKey(new Uint8Array(32).fill("1".charCodeAt(0)))),
    ),

  streams: (key) =>
    outcomesOf(
      () => encryptStream(key),
      () => decryptStream(key),
    ),

  async range() {
    const key = await xoodyak.importKey(counting(16));
    return hex(await decryptRange(key, Uint8Array.from(given.stream), 200, 600));
  },

  "main entry": () => wasm.delirium.importKey(counting(16)),
  "default algorithm": () => createKeyring({ keys: { 7: counting(32) }, primary: 7 }),
  "one copy": () => require("elephant-lwc/js").delirium === delirium,

  async "bare keyring"() {
    const ring = await ringOf(counting(32));
    const [message, stream] = known.envelopes.map(({ envelope }) => fromHex(envelope));
    const options = { associatedData: counting(9) };
    const file = await ring.openStream(stream, options);
    return outcomesOf(
      () => hex(ring.openSync(message, options)),
      () => file.read(0, 600).then(hex),
      () => hex(deriveKeySync(counting(32), counting(5))),
      () => ring.derive("tenant"),
      () => ring.sealText("text"),
      () => createPassphraseKey("text", { algorithms: [delirium] }),
      () => ring.openText(known.tenantText),
      () => file.stream(),
    );
  },
};

const report = (name, outcome) => print(JSON.stringify([name, outcome]));

async function main() {
  const apply = async (name) => report(name, await outcomeOf(() => APPLICATIONS[name](js, known)));
  const [first, second, ...others] = Object.keys(APPLICATIONS);
  for (const name of [first, second]) await apply(name);
  for (const [name, answer] of Object.entries(ANSWERS))
    report(name, await outcomeOf(() => answer({ ...js, ...research })));
  for (const [name, run] of Object.entries(CASES))
    report(name, await outcomeOf(async () => run(await delirium.importKey(counting(16)))));
  installPolyfills();
  for (const name of others) await apply(name);
}

HermesInternal.enablePromiseRejectionTracker({
  allRejections: true,
  onUnhandled: (_, error) => report("unhandled", String(error)),
});
main();
