import { delirium, dumbo, xoodyak } from "elephant-lwc";
import { afterEach, describe, expect, test } from "vitest";
import { withBitFlipped } from "../support/conformance.js";
import { expectMemoryWiped, takeTrace } from "../support/instances.js";
import { ladderOf, WIDEST } from "../support/kernels.js";
import {
  AEADS,
  allocationsDuring,
  countTurns,
  isZero,
  lwcError,
  runScript,
} from "../support/library.js";
import { FASTEST, IS_ON_ADDON } from "../support/settings.js";
import { counting, hex, seededBytes, sha256 } from "../support/vectors.js";

const keys = await Promise.all([1, 2, 3].map((i) => delirium.importKey(seededBytes(`${i}`, 16))));
const [key] = keys;

function itemsOf(lengths: number[]) {
  return lengths.map((length, i) => ({
    key: keys[i % keys.length],
    nonce: seededBytes(`nonce ${i}`, 12),
    data: seededBytes(`data ${i}`, length),
    associatedData: counting(i % 20),
  }));
}

function encrypted(items) {
  return items.map(({ key, nonce, data, associatedData }) => ({
    key,
    nonce,
    associatedData,
    data: key.encryptSync(nonce, data, { associatedData }),
  }));
}

const withoutNonces = (items) => items.map(({ nonce: _, ...item }) => item);
const dataOf = (items) => items.map(({ data }) => data);
const digests = (results) => results.map((bytes) => bytes && sha256(bytes));

/** Several parcels, with items that are too long for one in between. */
const MIXED = [0, 1, 64, 200_000, 100, 60_000, 60_000, 98_300, 5, 300_000, 0, 25];

afterEach(expectMemoryWiped);

// COLM takes one message after another.
test.each(AEADS.filter(({ name }) => !name.startsWith("colm")))(
  "$name's short messages share its widest kernel",
  async (aead) => {
    const key = await aead.importKey(counting(16));
    takeTrace();
    await aead.sealMany(Array.from({ length: WIDEST }, () => ({ key, data: counting(1) })));
    expect(takeTrace().kernels).toEqual(ladderOf({ name: aead.name, backend: FASTEST }).slice(-1));
  },
);

test.each(["encryptMany", "decryptMany", "sealMany", "openMany"])(
  "%s of nothing is nothing",
  async (method) => expect(await delirium[method]([])).toEqual([]),
);

describe("keys on different back ends may share a call", async () => {
  const keys = await Promise.all(
    [FASTEST, "simd128-4x4", "scalar"].map((backend) =>
      delirium.importKey(counting(16), { backend }),
    ),
  );
  const mixed = (lengths) => itemsOf(lengths).map((item, i) => ({ ...item, key: keys[i % 3] }));

  test.each([undefined, new Uint8Array(3e6)])(
    "and give the bytes of single calls (%#)",
    async (out) => {
      const items = mixed([...MIXED, ...Array(400).fill(2000)]);
      const expected = dataOf(encrypted(items));
      expect(digests(await delirium.encryptMany(items, { out }))).toEqual(digests(expected));
      if (out) expect(Buffer.from(out).indexOf(Buffer.concat(expected))).toBe(0);
    },
  );

  test.each([400, 200_000])("and each runs its %i bytes on its own", async (length) => {
    takeTrace();
    await delirium.encryptMany(mixed([length, length, length]));
    const { files, kernels } = takeTrace();
    expect(kernels).toEqual(expect.arrayContaining(["simd128-4x4", "word64"]));
    expect([...files, ...kernels]).toContain(IS_ON_ADDON ? "addon" : "simd128-x16");
  });
});

test("items on both sides of the window's size give the bytes of single calls", async () => {
  for (const item of itemsOf(Array.from({ length: 100 }, (_, i) => 98_210 + i))) {
    const [sent] = encrypted([item]);
    expect(digests(await delirium.encryptMany([item]))).toEqual(digests([sent.data]));
    expect(digests(await delirium.decryptMany([sent]))).toEqual(digests([item.data]));
  }
});

test("sealMany and openMany speak the format of seal and open, under fresh nonces", async () => {
  const items = withoutNonces(itemsOf([...MIXED, ...Array(2000).fill(3)]));
  const sealed = await delirium.sealMany(items);
  expect(new Set(sealed.map((bytes) => hex(bytes.subarray(0, 12)))).size).toBe(items.length);
  const opened = items.map(({ key, associatedData }, i) =>
    key.openSync(sealed[i], { associatedData }),
  );
  expect(digests(opened)).toEqual(digests(dataOf(items)));

  const received = items.map(({ key, data, associatedData }) => ({
    key,
    associatedData,
    data: key.sealSync(data, { associatedData }),
  }));
  expect(digests(await delirium.openMany(received))).toEqual(digests(dataOf(items)));
});

test("every result owns its buffer", async () => {
  for (const result of await delirium.encryptMany(itemsOf(MIXED))) {
    expect(result.buffer.byteLength).toBe(result.length);
  }
});

describe.each([{ hasOut: false }, { hasOut: true }])("with out: $hasOut", ({ hasOut }) => {
  test.each([
    ["a flipped bit", (item) => ({ ...item, data: withBitFlipped(item.data, 9) })],
    ["a cut", (item) => ({ ...item, data: item.data.subarray(1) })],
    ["less than a tag", (item) => ({ ...item, data: item.data.subarray(0, 15) })],
    ["a short nonce", (item) => ({ ...item, nonce: item.nonce.subarray(1) })],
    ["a long nonce", (item) => ({ ...item, nonce: counting(200_000) })],
    ["a reserved nonce", (item) => ({ ...item, nonce: Buffer.from("lwc-strm0123") })],
  ])("%s gives null and leaves the neighbours alone", async (_, damage) => {
    const items = itemsOf(MIXED);
    for (const parity of [0, 1]) {
      const isDamaged = (i: number) => i % 2 === parity;
      const received = encrypted(items).map((item, i) => (isDamaged(i) ? damage(item) : item));
      const out = hasOut ? new Uint8Array(800_000) : undefined;
      const results = await delirium.decryptMany(received, { out });
      expect(digests(results)).toEqual(
        digests(items.map(({ data }, i) => (isDamaged(i) ? null : data))),
      );
      for (const result of results) result?.fill(0);
      expect(isZero(out ?? []), "out holds nothing else").toBe(true);
    }
  });
});

test("openMany gives null for anything too short to be sealed", async () => {
  const items = Array.from({ length: 29 }, (_, length) => ({ key, data: counting(length) }));
  expect(await delirium.openMany(items)).toEqual(items.map(() => null));
});

test("out receives the results end to end, even where it holds the inputs", async () => {
  const items = itemsOf(MIXED);
  const expected = Buffer.concat(dataOf(encrypted(items)));
  const room = new Uint8Array(expected.length + 10).fill(0xee);
  let at = 0;
  const inRoom = items.map((item) => {
    room.set(item.data, 3 + at);
    at += item.data.length;
    return { ...item, data: room.subarray(3 + at - item.data.length, 3 + at) };
  });
  const results = await delirium.encryptMany(inRoom, { out: room.subarray(3) });
  expect(results.every(({ buffer }) => buffer === room.buffer)).toBe(true);
  expect(sha256(...results)).toBe(sha256(expected));
  expect(sha256(room)).toBe(sha256(Buffer.alloc(3, 0xee), expected, Buffer.alloc(7, 0xee)));
});

test("inputs and keys are captured at the call", async () => {
  const doomed = await delirium.importKey(counting(16));
  const items = itemsOf(MIXED).map((item) => ({ ...item, key: doomed }));
  const expected = digests(dataOf(encrypted(items)));
  const pending = delirium.encryptMany(items);
  for (const { nonce, data, associatedData } of items.splice(0)) {
    for (const bytes of [nonce, data, associatedData]) bytes.fill(0);
  }
  doomed.destroy();
  expect(digests(await pending)).toEqual(expected);
});

describe("a programming error rejects the call and names the index", async () => {
  const destroyed = await delirium.importKey(counting(16));
  destroyed.destroy();
  const foreign = await dumbo.importKey(counting(16));
  const [good] = itemsOf([40]);

  test.each([
    [null, /must be an object/],
    [undefined, /must be an object/],
    [{ ...good, key: counting(16) }, /importKey, not be a Uint8Array/],
    [{ ...good, key: foreign }, /not be a key of Dumbo/],
    [{ ...good, key: destroyed }, /destroyed/, "KEY_DESTROYED"],
    [{ ...good, data: "text" }, /data .* not a string/],
    [{ ...good, nonce: undefined }, /nonce .* not undefined/],
    [{ ...good, associatedData: [1] }, /associatedData .* not an Array/],
    [{ ...good, aad: counting(1) }, /unknown property "aad"/],
  ])("case %#", async (bad, reason, code = "INVALID_ARGUMENT") => {
    for (const method of ["encryptMany", "decryptMany"]) {
      await expect(delirium[method]([good, good, bad])).rejects.toEqual(
        lwcError(code, new RegExp(`^Item 2: .*${reason.source}`)),
      );
    }
  });

  test.each([40, 200_000])("a bad nonce for encrypting %i bytes", async (length) => {
    const [item] = itemsOf([length]);
    for (const [nonce, reason] of [
      [counting(11), /^Item 1: .*12-byte nonce/],
      [Buffer.from("lwc-strm0123"), /^Item 1: .*lwc-strm/],
    ]) {
      await expect(delirium.encryptMany([good, { ...item, nonce }])).rejects.toEqual(
        lwcError("INVALID_ARGUMENT", reason),
      );
    }
  });

  test("a nonce for sealMany, which would be ignored", async () => {
    await expect(delirium.sealMany([good])).rejects.toEqual(
      lwcError("INVALID_ARGUMENT", /^Item 0: .*"nonce"/),
    );
  });
});

test.each([
  [new Set(), undefined, /^items must be an array, not a Set/],
  [itemsOf([10]), { out: counting(25) }, /26 bytes; it has 25/],
  [[], { associatedData: counting(1) }, /unknown property "associatedData"/],
  [[], { pool: {} }, /^pool must be what createPool/],
])("misshapen arguments are refused (%#)", async (items, options, reason) => {
  await expect(delirium.encryptMany(items, options)).rejects.toEqual(
    lwcError("INVALID_ARGUMENT", reason),
  );
});

describe("a large batch", () => {
  const items = itemsOf(Array(6000).fill(4000));
  const received = encrypted(items);

  test("lets the event loop turn", async () => {
    expect(await countTurns(delirium.decryptMany(received))).toBeGreaterThan(IS_ON_ADDON ? 1 : 3);
  });

  test("stops at an abort, and wipes its copies and what it wrote to out", async () => {
    const controller = new AbortController();
    const out = new Uint8Array(6000 * 4000);
    const allocations = await allocationsDuring(async () => {
      const pending = delirium.decryptMany(received, { out, signal: controller.signal });
      await new Promise(setImmediate);
      expect(hex(out.subarray(0, 4000))).toBe(hex(items[0].data));
      controller.abort();
      await expect(pending).rejects.toBe(controller.signal.reason);
    });
    // The add-on's parcels are larger.
    expect(allocations.length).toBeGreaterThan(IS_ON_ADDON ? 138 : 200);
    expect([out, ...allocations].every(isZero)).toBe(true);
  });

  test("is unharmed by the abort of another, whose buffers it took over", async () => {
    const controller = new AbortController();
    const doomed = delirium.decryptMany(received, { signal: controller.signal }).catch(() => {});
    await new Promise(setImmediate);
    const pending = delirium.decryptMany(received.slice(0, 500));
    controller.abort();
    await doomed;
    expect(digests(await pending)).toEqual(digests(dataOf(items.slice(0, 500))));
  });
});

test("a million items go through a fixed window, with a live event loop", () => {
  const report = runScript(`
    import { delirium } from "elephant-lwc";
    const { instantiate } = WebAssembly;
    let memory;
    (await import("./test/support/addon.js")).watchAddon((exports) => (memory = exports.memory));
    WebAssembly.instantiate = async (bytes) => {
      const result = await instantiate(bytes);
      memory = result.instance.exports.memory;
      return result;
    };
    const key = await delirium.importKey(delirium.generateKey());
    const wasmBytes = memory.buffer.byteLength;
    const numbers = Uint32Array.from({ length: 1e6 }, (_, i) => i);
    const items = Array.from(numbers, (i) => ({ key, data: new Uint8Array(numbers.buffer, 4 * i, 4) }));
    let turns = 0;
    (function tick() { turns++; setImmediate(tick).unref(); })();

    const sealed = await delirium.sealMany(items);
    const out = Buffer.alloc(4e6);
    await delirium.openMany(sealed.map((data) => ({ key, data })), { out });
    console.log(JSON.stringify({
      isSame: out.equals(new Uint8Array(numbers.buffer)),
      growth: memory.buffer.byteLength - wasmBytes,
      turns,
    }));
  `);
  expect(report).toMatchObject({ isSame: true, growth: 0 });
  expect(report.turns).toBeGreaterThan(16);
});

test("results that the caller drops do not wait for a full garbage collection", () => {
  const source = `
    import { delirium } from "elephant-lwc";
    const key = await delirium.importKey(delirium.generateKey());
    const items = Array(5000).fill({ key, data: new Uint8Array(8) });
    async function heapAfter(calls) {
      for (let i = 0; i < calls; i++) await delirium.sealMany(items);
      gc({ type: "minor" });
      return process.memoryUsage().heapUsed;
    }
    await heapAfter(20);
    gc();
    const before = await heapAfter(1);
    console.log((await heapAfter(10) - before) / (10 * items.length));
  `;
  const bytesPerResult = runScript(source, [
    "--expose-gc",
    "--min-semi-space-size=64",
    "--max-semi-space-size=64",
  ]);
  expect(bytesPerResult).toBeLessThan(60);
});

test("algorithms whose windows differ each reuse their own parcels", async () => {
  const other = await xoodyak.importKey(counting(16));
  const both = async () => {
    await delirium.sealMany([{ key, data: counting(1) }]);
    await xoodyak.sealMany([{ key: other, data: counting(1) }]);
  };
  await both();
  expect((await allocationsDuring(both)).filter(({ length }) => length > 90_000)).toEqual([]);
});
