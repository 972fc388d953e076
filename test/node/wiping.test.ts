import * as lwc from "elephant-lwc";
import * as js from "elephant-lwc/js";
import { createKeyTable } from "elephant-lwc/packed";
import { decryptRange, decryptStream, encryptStream } from "elephant-lwc/stream";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { columnOf } from "../support/columns.js";
import { withBitFlipped } from "../support/conformance.js";
import { expectMemoryWiped, instances } from "../support/instances.js";
import {
  ALL_BACKENDS,
  BACKENDS,
  CIPHER_BACKENDS,
  entriesOf,
  keyOn,
  lwcError,
  MAC_BACKENDS,
  takesLongMessages,
  through,
} from "../support/library.js";
import { counting, isElephant, seededBytes, WITH_STREAMS } from "../support/vectors.js";
import { poolOfWatchedWorker } from "../support/watched-pool.js";

const FORGED = lwcError("AUTHENTICATION_FAILED");
const LONG = seededBytes("wiping", 100_000);
/** Enough to need more than one turn, however fast the machine is. */
const ENDLESS = new Uint8Array(5 << 20).fill(0x5a);

const WITH_OPTIONS = entriesOf("ascon_options").map(({ entry, ...place }) => {
  const aead = entry.createAsconAead128({ tagLength: 11, maskNonce: true });
  return { ...place, aead, name: aead.name };
});

/** Memory is checked after each call, for the next one's wipe could cover for it. */
async function wiped(result) {
  const value = await result;
  expectMemoryWiped();
  return value;
}

const lastBitFlipped = (bytes) => withBitFlipped(bytes, 8 * bytes.length - 1);

/** Aborts once some of the work has been done. */
async function abortMidway(start) {
  const controller = new AbortController();
  const call = start({ signal: controller.signal, onProgress: () => controller.abort("stop") });
  await wiped(expect(call).rejects.toBe("stop"));
}

async function useBatch(aead, key, messages, options = {}) {
  const sealed = await wiped(
    aead.sealMany(
      messages.map((data) => ({ key, data })),
      options,
    ),
  );
  const items = sealed.map((data, i) => ({ key, data: i % 2 ? lastBitFlipped(data) : data }));
  const opened = await wiped(aead.openMany(items, options));
  expect(opened.map((result) => result === null)).toEqual(messages.map((_, i) => i % 2 === 1));
}

/** The packets fill the widest kernel's lanes, and for a pool more than any window. */
async function useTable(entry, options = {}) {
  const table = await wiped(createKeyTable(entry.aead, { capacity: 2, backend: entry.backend }));
  await wiped(table.set(1, counting(entry.aead.keyLength)));
  const lengths = Array(options.pool ? 4000 : 130).fill(33);
  const packets = {
    ...columnOf(lengths.map((length) => LONG.subarray(0, length))),
    keyIndex: new Uint32Array(lengths.length).fill(1),
  };
  const sealed = await wiped(table.seal(packets, options));
  sealed.data[20] ^= 1;
  packets.keyIndex[1] = 0;
  const { ok } = await wiped(table.open({ ...packets, ...sealed }, options));
  expect([...ok.subarray(0, 3)]).toEqual([0, 0, 1]);
}

async function useMessage(key, message, options) {
  const sealed = await wiped(key.seal(message, options));
  await wiped(key.open(sealed, options));
  await wiped(expect(key.open(lastBitFlipped(sealed), options)).rejects.toEqual(FORGED));
}

async function useStream(key, message, options = {}) {
  const { parts } = await wiped(
    through(encryptStream(key, { ...options, chunkSize: 256 }), message),
  );
  const stream = Buffer.concat(parts);
  expect((await wiped(through(decryptStream(key, options), stream))).error).toBeUndefined();
  expect((await wiped(through(decryptStream(key, options), lastBitFlipped(stream)))).error).toEqual(
    FORGED,
  );
  await wiped(decryptRange(key, stream, 10, 300, options));
}

describe.each(["simd128", "js"])("control on %s", (backend) => {
  test.each(["window", "stack"])("a key that is left in the %s alone is caught", async (place) => {
    await keyOn({ aead: (backend === "js" ? js : lwc).delirium, backend });
    const file = backend === "js" ? "keccak-translated.js" : "keccak-simd.wasm";
    const { exports, pristine } = instances.find((each) => each.file === file);
    const memory = new Uint8Array(exports.memory.buffer);
    onTestFinished(() => memory.set(pristine));
    memory.set(counting(16), exports.data_address());
    exports.expand_key(0);
    // The stack comes first in memory, and the window last.
    const windowAt = exports.state_address();
    if (place === "stack") memory.set(pristine.subarray(windowAt), windowAt);
    else memory.set(pristine.subarray(0, windowAt));
    expect(expectMemoryWiped).toThrow(/is wiped/);
  });
});

test.each([...ALL_BACKENDS, ...WITH_OPTIONS])(
  "$name on $backend leaves nothing after success, failure or abort",
  async (entry) => {
    const { aead, name } = entry;
    const key = await wiped(keyOn(entry));
    const options = { associatedData: counting(70) };
    // The longest of these reaches the widest kernel and its stripes, which have the deepest stack.
    const messages = [0, 33, 700, 13_000].map((length) => LONG.subarray(0, length));
    for (const message of messages) await useMessage(key, message, options);
    await useBatch(aead, key, [...messages, ...messages.toReversed()]);
    await useTable(entry);
    if (WITH_STREAMS.includes(name)) await useStream(key, messages[2], options);
    if (takesLongMessages(entry)) await useMessage(key, LONG, options);
    await abortMidway((controls) => key.seal(ENDLESS, controls));
    // Only COLM127 would notice a forgery before the abort.
    const sealed = name === "colm127" ? key.sealSync(ENDLESS.subarray(0, 2_200_000)) : ENDLESS;
    await abortMidway((controls) => key.open(sealed, controls));
  },
);

test.each(MAC_BACKENDS)("$name on $backend leaves nothing", async (entry) => {
  const key = await wiped(keyOn(entry));
  for (const message of [counting(33), LONG]) {
    const tag = await wiped(key.sign(message));
    expect(await wiped(key.verify(lastBitFlipped(tag), message))).toBe(false);
    expect(await wiped((await wiped(key.create().update(message))).verify(tag))).toBe(true);
  }
  await abortMidway((controls) => key.sign(ENDLESS, controls));
});

test.each(CIPHER_BACKENDS)("$name on $backend leaves nothing", async (entry) => {
  const key = await wiped(keyOn(entry));
  for (const blocks of [counting(16), LONG]) {
    await wiped(key.encryptBlocks(blocks));
    await wiped(key.decryptBlocks?.(blocks));
  }
});

test.each(entriesOf("xoodoo"))(
  "the hash and Cyclist on $backend leave nothing",
  async ({ entry, backend }) => {
    const { xoodyakHash, createCyclist } = entry;
    const cyclist = await wiped(
      createCyclist({ key: counting(16), counter: counting(3), backend }),
    );
    for (const message of [counting(33), LONG]) {
      await wiped(xoodyakHash.digest(message, { backend }));
      for (const method of ["absorb", "encrypt", "decrypt"]) await wiped(cyclist[method](message));
      for (const method of ["squeeze", "squeezeKey"]) await wiped(cyclist[method](message.length));
    }
    await wiped(cyclist.ratchet());
    await abortMidway((controls) => xoodyakHash.digest(ENDLESS, { backend, ...controls }));
  },
);

describe("in a worker", async () => {
  const { pool, replies, dirtyMemories } = await poolOfWatchedWorker();
  afterAll(() => pool.close());

  test("control: a worker that does not wipe is caught", async () => {
    const faulty = await poolOfWatchedWorker("no wipe");
    onTestFinished(() => faulty.pool.close());
    await (await keyOn({ aead: lwc.delirium })).seal(LONG, { pool: faulty.pool });
    expect(faulty.dirtyMemories()).toBeGreaterThan(0);
  });

  const onWorkers = [...BACKENDS, ...WITH_OPTIONS.filter(({ backend }) => backend !== "js")];

  test.each(onWorkers)("$name on $backend leaves nothing", async (entry) => {
    const { aead, name, file } = entry;
    const key = await keyOn(entry);
    const onWorker = async (work) => {
      const before = replies();
      await work();
      expect(replies()).toBeGreaterThan(before);
      expect(dirtyMemories()).toBe(0);
    };
    // Only a batch that is larger than the window is sent.
    const windows = instances.filter((each) => each.file === file);
    const capacity = Math.max(...windows.map(({ exports }) => exports.data_bytes()));
    const messages = Array(Math.ceil(capacity / 10_000)).fill(LONG.subarray(0, 10_000));
    await onWorker(() => useBatch(aead, key, messages, { pool }));
    await onWorker(() => useTable(entry, { pool }));
    if (WITH_STREAMS.includes(name)) await onWorker(() => useStream(key, counting(700), { pool }));
    if (isElephant(name)) await onWorker(() => useMessage(key, LONG, { pool }));
    if (name !== "delirium") return;
    await onWorker(async () => {
      await abortMidway((controls) => key.seal(ENDLESS, { pool, ...controls }));
      // Replies come in order, so this one follows those to the abandoned work.
      await key.seal(LONG, { pool });
    });
  });
});
