import { describe, expect, test } from "vitest";
import { runScript } from "../support/library.js";

const HOLDERS = {
  "a key": "delirium.importKey(raw)",
  "a MAC's key": "lightmacAes.importKey(Buffer.concat([raw, raw]))",
  "a MAC under way": "mac.create().update(raw)",
  "a Cyclist": "createCyclist({ key: raw })",
  "a key table": "tableOf(300)",
  "a keyring": "createKeyring({ keys: { 1: raw }, primary: 1, algorithms: [delirium] })",
  "a derived keyring": 'ring.derive("tenant")',
  "a passphrase": 'createPassphraseKey("a passphrase", { algorithms: [delirium] })',
  "a stream that is not begun": "decryptStream(key)",
  "a stream under way": "begun(encryptStream(key))",
  "an opened file": "openStream(key, stream)",
};

/**
 * For each holder, how many buffers have a secret in them while it lives, and once it is gone. The
 * library gives a secret an ArrayBuffer of its own, and the script holds on to all of those.
 */
function secretsLeft(ending: string, entry = "elephant-lwc") {
  const source = `
    import { setImmediate as nextTurn } from "node:timers/promises";
    import { createCyclist, delirium, lightmacAes } from "${entry}";
    import { createKeyring } from "elephant-lwc/keyring";
    import { createKeyTable } from "elephant-lwc/packed";
    import { createPassphraseKey } from "elephant-lwc/passphrase";
    import { decryptStream, encryptStream, openStream } from "elephant-lwc/stream";
    const raw = Buffer.alloc(16, 7);
    const key = await delirium.importKey(raw);
    const mac = await lightmacAes.importKey(Buffer.alloc(32));
    const ring = await createKeyring({ keys: { 1: raw }, primary: 1, algorithms: [delirium] });
    const stream = await new Response(new Blob([raw]).stream().pipeThrough(encryptStream(key))).arrayBuffer();
    (await createCyclist({ key: raw })).destroy();
    async function tableOf(capacity) {
      const table = await createKeyTable(delirium, { capacity });
      for (let i = 0; i < capacity; i++) table.set(i, raw);
      return table;
    }
    async function begun(transform) {
      await Promise.all([transform.writable.getWriter().write(raw), transform.readable.getReader().read()]);
      return transform;
    }
    // A salt is no secret.
    const draw = crypto.getRandomValues.bind(crypto);
    crypto.getRandomValues = (salt) => (buffers.pop(), draw(salt));
    const buffers = [];
    globalThis.ArrayBuffer = new Proxy(ArrayBuffer, {
      construct: (Plain, args) => buffers[buffers.push(new Plain(...args)) - 1],
    });
    async function secretCount() {
      for (let i = 0; i < 12; i++) await nextTurn(gc());
      return buffers.filter((buffer) => new Uint8Array(buffer).some((byte) => byte !== 0)).length;
    }
    const counts = {};
    for (const [name, make] of [${Object.entries(HOLDERS).map(([name, code]) => `["${name}", () => ${code}]`)}]) {
      buffers.length = 0;
      await (async () => void (globalThis.held = await make()))();
      counts[name] = [await secretCount()];
      ${ending};
      counts[name].push(await secretCount());
    }
    console.log(JSON.stringify(counts));
  `;
  return runScript(source, ["--expose-gc"]);
}

const DROP = "delete globalThis.held";

describe.each([
  ["collected", DROP],
  [
    "destroyed",
    "await (held.destroy?.() ?? held.close?.() ?? (held.writable && delete globalThis.held))",
  ],
])("once it is %s", (_, ending) => {
  const counts = secretsLeft(ending);

  test.each(Object.keys(HOLDERS))("%s is wiped, and not before", (name) => {
    expect(counts[name][0]).toBeGreaterThan(0);
    expect(counts[name][1]).toBe(0);
  });
});

test("control: WebAssembly's keys, which only destroy wipes, are caught", () => {
  const counts = secretsLeft(DROP, "./dist/index.js");
  expect(Object.keys(HOLDERS).filter((name) => counts[name][1] === 0)).toEqual([]);
});

test("work outlives the collection of what began it", () => {
  const source = `
    import { delirium, lightmacAes, xoodyakHash } from "elephant-lwc";
    import { createKeyring } from "elephant-lwc/keyring";
    import { decryptStream, encryptStream, openStream } from "elephant-lwc/stream";
    const [raw, long] = [Buffer.alloc(32, 7), Buffer.alloc(12e6, "text")];
    const key = () => delirium.importKeySync(raw.subarray(16));
    const ring = () => createKeyring({ keys: { 1: raw }, primary: 1, algorithms: [delirium] });
    const through = (bytes, transform) => new Response(new Blob([bytes]).stream().pipeThrough(transform)).arrayBuffer();
    const later = async (value) => (await new Promise((resolve) => setTimeout(resolve, 50)), value);
    const tag = lightmacAes.importKeySync(raw).signSync(long);
    const digest = await xoodyakHash.digest(long);
    (function collect() { gc(); setImmediate(collect).unref(); })();

    const stream = await through(long, await later(encryptStream(key())));
    const { read } = await later(await openStream(key(), stream));
    const { seal } = await later(await ring());
    const results = [
      await key().open(await key().seal(long)),
      await through(stream, await later(decryptStream(key()))),
      await read(0, Infinity),
      await (await ring()).open(await seal(long)),
    ].map((bytes) => long.equals(Buffer.from(bytes)));
    results.push(await lightmacAes.importKeySync(raw).verify(tag, long));
    results.push(Buffer.from(digest).equals(await xoodyakHash.digest(long)));
    console.log(JSON.stringify(results));
  `;
  expect(runScript(source, ["--expose-gc"])).toEqual(Array(6).fill(true));
});
