import { describe, expect, test } from "vitest";
import { runScript } from "../support/library.js";
import { IS_ON_ADDON } from "../support/settings.js";

const FAULTS = {
  absent: (path: string) => `put("${path}", { value: undefined });`,
  throwing: (path: string) => `put("${path}", { value: function () { throw new Error("no"); } });`,
  "a silent stub": (path: string) => `put("${path}", { value: function () {} });`,
};

/**
 * Makes each kind of call in a Node whose host `before` and `after` the import have changed. A hang
 * or an uncaught error fails the script. The result has "ok" or the error for each.
 */
function outcomes({ before = "", after = "" }) {
  return runScript(`
    import { writeSync } from "node:fs";
    const { port1 } = new MessageChannel();
    [port1.close(), crypto, performance, ReadableStream, WritableStream, TransformStream, atob];
    function put(path, descriptor) {
      const [name, holder] = path.split(".").reverse();
      Object.defineProperty(globalThis[holder] ?? globalThis, name, { configurable: true, ...descriptor });
    }
    ${before}
    const { delirium, parseKey } = await import("elephant-lwc");
    const { decryptRange, encryptStream } = await import("elephant-lwc/stream");
    const { createKeyring, deriveKey } = await import("elephant-lwc/keyring");
    ${after}
    const [raw, nonce, long] = [16, 12, 6e6].map((length) => new Uint8Array(length));
    const key = () => delirium.importKey(raw);
    const calls = {
      backends: () => delirium.backends,
      long: async () => (await key()).encrypt(nonce, long),
      seal: async () => (await key()).seal(raw),
      generateKey: () => delirium.generateKey(),
      async stream() {
        const { readable, writable } = encryptStream(await key());
        const writer = writable.getWriter();
        Promise.allSettled([writer.write(long), writer.close()]);
        const parts = [];
        for await (const part of readable) parts.push(part);
        await decryptRange(await key(), Buffer.concat(parts), 0, Infinity);
      },
      deriveKey: () => deriveKey(raw, nonce),
      async text() {
        const ring = await createKeyring({ keys: { 1: raw }, primary: 1 });
        ring.openTextSync(ring.sealTextSync("a"));
      },
      base64: () => parseKey("AAAAAAAAAAAAAAAAAAAAAA=="),
      keyFile: () => parseKey(Buffer.from("00".repeat(16))),
    };
    const results = {};
    for (const [name, call] of Object.entries(calls)) {
      results[name] = await (async () => call())().then(() => "ok", (e) => \`\${e.name} \${e.code} \${e.message}\`);
    }
    writeSync(1, JSON.stringify(results));
  `);
}

function expectOnly(results, failing: string[], cause = /./) {
  expect(Object.keys(results).filter((name) => results[name] !== "ok")).toEqual(failing);
  for (const name of failing) {
    expect(results[name]).toMatch(/^LwcError BACKEND_UNAVAILABLE /);
    expect(results[name]).toMatch(cause);
  }
}

const TIMERS = ["setImmediate", "MessageChannel", "setTimeout"];
/** The add-on needs none. The keyring's default algorithm is the main entry's. */
const NEEDS_MODULE = IS_ON_ADDON ? ["text"] : ["long", "seal", "stream", "text"];

describe.each(Object.entries(FAULTS))("what is %s", (_, fault) => {
  test("of the timers and the clock harms no call", () => {
    const all = [...TIMERS, "performance.now", "Date.now"].map(fault).join("");
    expectOnly(outcomes({ after: all }), []);
    // A channel's stub has no ports, so none of these can pass for real.
    expectOnly(outcomes({ before: all }), []);
  });

  test.each([
    ["crypto.getRandomValues", ["seal", "generateKey", "stream", "text"], /getRandomValues/],
    ["atob", [...NEEDS_MODULE, "base64"], /atob/],
    ["WebAssembly.instantiate", NEEDS_MODULE, /WebAssembly.*elephant-lwc\/js/],
    ["TransformStream", ["stream"], /Web Streams/],
    ["TextDecoder", ["text", "keyFile"], /TextDecoder/],
    ["TextEncoder", ["text"], /TextEncoder/],
    ["btoa", ["text", "base64"], /btoa/],
  ])("of %s fails only the calls that need it, by name", (path, failing, cause) =>
    expectOnly(outcomes({ after: fault(path) }), failing, cause),
  );
});

test.each([
  ["an empty object", "globalThis.WebAssembly = {};"],
  ["null", "globalThis.WebAssembly = null;"],
  ["a getter that throws", 'put("WebAssembly", { get() { throw new Error("no"); } });'],
])("%s in place of WebAssembly counts as none", (_, after) =>
  expectOnly(outcomes({ after }), NEEDS_MODULE, /no WebAssembly/),
);

test.each([
  ["never fires", "globalThis.setImmediate = () => ({});"],
  ["fires at once", "globalThis.setImmediate = (callback) => (callback(), {});"],
  [
    "is mocked by node:test",
    '(await import("node:test")).mock.timers.enable({ apis: ["setImmediate", "setTimeout"] });',
  ],
])("a setImmediate that %s from before the import harms no call", (_, before) =>
  expectOnly(outcomes({ before: `process.removeAllListeners("warning"); ${before}` }), []),
);

test("a call that every timer lost goes on once real ones are back and another call comes", () => {
  const length = runScript(`
    const real = { setImmediate, setTimeout, MessageChannel };
    Object.assign(globalThis, { setImmediate: () => 1, setTimeout: () => 1, MessageChannel: undefined });
    const { delirium } = await import("elephant-lwc");
    const key = await delirium.importKey(new Uint8Array(16));
    const lost = key.seal(new Uint8Array(1e6));
    Object.assign(globalThis, real);
    await key.seal(new Uint8Array(1e6));
    console.log((await lost).length);
  `);
  expect(length).toBe(1e6 + 28);
});
