import { setImmediate as nextTurn } from "node:timers/promises";
import * as lwc from "elephant-lwc";
import { deriveKey } from "elephant-lwc/keyring";
import { createKeyTable } from "elephant-lwc/packed";
import { createPool } from "elephant-lwc/pool";
import { decryptRange, decryptStream, encryptStream, openStream } from "elephant-lwc/stream";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { allocatesUnguarded, strandsCopy } from "../controls/aeads.js";
import { columnOf } from "../support/columns.js";
import { withBitFlipped } from "../support/conformance.js";
import { passphraseWith, ringWith, whole } from "../support/envelopes.js";
import { expectMemoryWiped } from "../support/instances.js";
import {
  ALL_BACKENDS,
  CIPHER_BACKENDS,
  entriesOf,
  keyOn,
  lwcError,
  MAC_BACKENDS,
  nullIfForged,
  runScriptAsItIs,
  through,
} from "../support/library.js";
import { IS_ON_ADDON } from "../support/settings.js";
import { counting, seededBytes, WITH_STREAMS } from "../support/vectors.js";
import { poolOfWatchedWorker } from "../support/watched-pool.js";

const pool = await createPool({ size: 1 });
afterAll(() => pool.close());

/** Keys and messages repeat this, so that any stranded copy of one can be recognised. */
const MARK = seededBytes("secret", 16);
const secret = (length: number) => Buffer.alloc(length, MARK);
const [SHORT, LONG] = [secret(320), secret(100_000)];

/** Runs `call` with the allocation numbered `failing` refused, as V8 refuses one. */
async function starved(failing: number, call) {
  const originals = { Uint8Array, ArrayBuffer };
  const made = [];
  let count = 0;
  for (const [name, original] of Object.entries(originals)) {
    globalThis[name] = new Proxy(original, {
      construct(target, args) {
        if (typeof args[0] !== "number" || args[0] === 0) return new target(...args);
        if (count++ === failing) throw new RangeError("Array buffer allocation failed");
        made.push(new target(...args));
        return made.at(-1);
      },
    });
  }
  // This is where `slice` finds its constructor.
  originals.Uint8Array.prototype.constructor = Uint8Array;
  try {
    await call();
    return { made, wasRefused: count > failing };
  } catch (error) {
    return { made, wasRefused: count > failing, error };
  } finally {
    Object.assign(globalThis, originals);
    Uint8Array.prototype.constructor = Uint8Array;
  }
}

/** Refuses each of a call's allocations in turn, until it has been let through. */
async function expectCleanFailures(calls) {
  for (const [label, call] of Object.entries(calls)) {
    for (let failing = 0; ; failing++) {
      const { made, wasRefused, error } = await starved(failing, call);
      if (!wasRefused) {
        expect(error, label).toBeUndefined();
        expect(failing, `${label} was seen to allocate`).toBeGreaterThan(0);
        break;
      }
      expect(error, `${label} gives a clear error`).toEqual(lwcError("OUT_OF_MEMORY"));
      await nextTurn();
      const stranded = made.filter(
        (each) => each.byteLength > 0 && Buffer.from(each).includes(MARK),
      );
      expect(stranded.length, `${label} strands no secret`).toBe(0);
    }
  }
  expectMemoryWiped();
}

/** It wipes what it was given, as that is not the library's to wipe. */
async function drain(transform, bytes) {
  const { parts, error } = await through(transform, bytes);
  for (const part of parts) part.fill(0);
  if (error) throw error;
}

async function readAndClose(opening) {
  const file = await opening;
  await file.read(0, Infinity).finally(file.close);
}

async function aeadCalls(entry, message, options = {}) {
  const { aead, name } = entry;
  const key = await keyOn(entry);
  const sealed = key.sealSync(message);
  const calls = {
    seal: () => key.seal(message, { ...options, associatedData: MARK.subarray(8) }),
    open: () => key.open(sealed, options),
    openSync: () => key.openSync(sealed),
    sealMany: () =>
      aead.sealMany(
        [message, SHORT].map((data) => ({ key, data })),
        options,
      ),
    openMany: () =>
      aead.openMany(
        [sealed, sealed].map((data) => ({ key, data })),
        options,
      ),
  };
  if (!WITH_STREAMS.includes(name)) return calls;
  const stream = Buffer.concat(
    (await through(encryptStream(key, { chunkSize: 256 }), message)).parts,
  );
  const forged = withBitFlipped(stream, 8 * stream.length - 1);
  return {
    ...calls,
    encryptStream: () => drain(encryptStream(key, options), message),
    decryptStream: () => drain(decryptStream(key, options), stream),
    "a forged stream": () => drain(decryptStream(key, options), forged).catch(nullIfForged),
    decryptRange: () => decryptRange(key, stream, 0, Infinity, options),
    openStream: () => readAndClose(openStream(key, stream, options)),
  };
}

/** The module is loaded first, for its unpacking has a test of its own. */
async function keyCalls(entry) {
  const { aead, backend } = entry;
  const raw = secret(aead.keyLength);
  await keyOn(entry);
  return { generateKey: aead.generateKey, importKey: () => aead.importKey(raw, { backend }) };
}

test.each([
  [allocatesUnguarded, /gives a clear error/],
  [strandsCopy, /strands no secret/],
])("control: %o is caught", async (fault, complaint) => {
  const key = await keyOn({ aead: fault(lwc.delirium) });
  const nonce = counting(12);
  const calls = { encryptSync: () => key.encryptSync(nonce, SHORT) };
  await expect(expectCleanFailures(calls)).rejects.toThrow(complaint);
});

test.each(ALL_BACKENDS)("$name on $backend fails cleanly at every allocation", async (entry) =>
  expectCleanFailures({ ...(await keyCalls(entry)), ...(await aeadCalls(entry, SHORT)) }),
);

test.each([lwc.delirium, lwc.xoodyak, lwc.sundaeAes, lwc.colm127])(
  "a long message of $name does too",
  async (aead) => expectCleanFailures(await aeadCalls({ aead, name: aead.name }, LONG)),
);

test.each([
  ["short", SHORT, {}],
  ["long", LONG, {}],
  ["pooled", secret(90_000), { pool }],
])("a table does too, with %s items", async (_, message, options) => {
  const table = await createKeyTable(lwc.delirium, { capacity: 1 });
  const empty = await createKeyTable(lwc.delirium, { capacity: 1 });
  table.set(0, MARK);
  const packets = { ...columnOf([message, SHORT, message]), keyIndex: new Uint32Array(3) };
  const sealed = { ...packets, ...table.sealSync(packets) };
  await expectCleanFailures({
    set: () => empty.set(0, MARK),
    seal: () => table.seal(packets, options),
    open: () => table.open(sealed, options),
    openSync: () => table.openSync(sealed),
  });
});

test.each([
  ["keyring", () => ringWith({ keys: { 5: secret(32) } }), SHORT],
  ["keyring", () => ringWith({ keys: { 5: secret(32) } }), LONG],
  ["passphrase", () => passphraseWith(), SHORT],
])("a %s does too, number %#", async (_, create, message) => {
  const key = await create();
  const sealed = await key.seal(message);
  const text = await key.sealText("a".repeat(99));
  const stream = await whole(key.encryptStream({ chunkSize: 256 }), message);
  await expectCleanFailures({
    create: async () => (await create()).destroy(),
    seal: () => key.seal(message),
    open: () => key.open(sealed),
    openText: () => key.openText(text),
    encryptStream: () => drain(key.encryptStream(), message),
    decryptStream: () => drain(key.decryptStream(), stream),
    openStream: () => readAndClose(key.openStream(stream)),
    ...(key.derive && { derive: () => key.derive("a"), deriveKey: () => deriveKey(MARK, "a") }),
  });
});

test("a call on a pool does too", async () =>
  expectCleanFailures(await aeadCalls({ aead: lwc.delirium, name: "delirium" }, LONG, { pool })));

test.each([...MAC_BACKENDS, ...CIPHER_BACKENDS])(
  "$name on $backend fails cleanly at every allocation",
  async (entry) => {
    const key = await keyOn(entry);
    const uses = key.sign
      ? {
          short: () => key.sign(SHORT),
          long: () => key.sign(LONG),
          pieces: () => key.create().update(SHORT).sign(),
        }
      : { encryptBlocks: () => key.encryptBlocks(SHORT) };
    await expectCleanFailures({ ...(await keyCalls(entry)), ...uses });
  },
);

test.each(entriesOf("xoodoo"))("the hash and Cyclist on $backend do too", async (each) => {
  const [{ xoodyakHash, createCyclist }, backend] = [each.entry, each.backend];
  await xoodyakHash.create({ backend });
  await expectCleanFailures({
    digest: () => xoodyakHash.digest(SHORT, { backend }),
    hasher: async () => (await xoodyakHash.create({ backend })).update(SHORT).digest(),
    cyclist: async () => {
      // A live object's state may hold its key as it was given.
      const object = await createCyclist({ key: MARK, id: MARK, backend });
      try {
        object.encrypt(SHORT);
      } finally {
        object.destroy();
      }
    },
  });
});

test("a module that finds no memory gives OUT_OF_MEMORY, and loads later", () => {
  const outcomes = runScriptAsItIs(`
    const entries = await Promise.all(${JSON.stringify(IS_ON_ADDON ? ["/native"] : ["", "/research", "/js", "/research/js"])}.map((path) => import("elephant-lwc" + path)));
    const attempt = () => Promise.all(entries.flatMap(Object.values).filter((each) => each.importKey).flatMap((each) =>
      ${IS_ON_ADDON ? '["native"]' : "each.backends"}.map((backend) =>
        each.importKey(new Uint8Array(each.keyLength), { backend }).then(() => "loaded", (error) => error.code))));
    const [{ instantiate }, original] = [WebAssembly, ArrayBuffer];
    const refuse = () => { throw new RangeError("Out of memory"); };
    WebAssembly.instantiate = async () => refuse();
    globalThis.ArrayBuffer = new Proxy(original, { construct: (_, [n]) => n < 65536 ? new original(n) : refuse() });
    const first = await attempt();
    [WebAssembly.instantiate, globalThis.ArrayBuffer] = [instantiate, original];
    console.log(JSON.stringify([first, await attempt()]));
  `);
  const all = [...ALL_BACKENDS, ...MAC_BACKENDS, ...CIPHER_BACKENDS];
  expect(outcomes).toEqual([all.map(() => "OUT_OF_MEMORY"), all.map(() => "loaded")]);
});

test("a worker that finds no memory for its instance fails the call, and is replaced", async () => {
  const { pool } = await poolOfWatchedWorker("no memory");
  onTestFinished(() => pool.close());
  const key = await keyOn({ aead: lwc.delirium });
  await expect(key.seal(LONG, { pool })).rejects.toEqual(
    lwcError("WORKER_FAILED", /Out of memory/),
  );
  expect(LONG.equals(key.openSync(await key.seal(LONG, { pool })))).toBe(true);
});
