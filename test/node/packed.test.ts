import { Binary, makeData, makeVector, vectorFromArray } from "apache-arrow";
import { delirium, dumbo, xoodyak } from "elephant-lwc";
import { createKeyTable } from "elephant-lwc/packed";
import { createPool } from "elephant-lwc/pool";
import { afterAll, afterEach, describe, expect, test } from "vitest";
import { columnOf, itemsIn } from "../support/columns.js";
import { withBitFlipped } from "../support/conformance.js";
import { expectMemoryWiped, takeTrace } from "../support/instances.js";
import { WIDEST } from "../support/kernels.js";
import {
  ALL_BACKENDS,
  allocationsDuring,
  countTurns,
  isZero,
  lwcError,
  takesLongMessages,
} from "../support/library.js";
import { FASTEST, IS_ON_ADDON } from "../support/settings.js";
import { counting, hex, seededBytes, sha256 } from "../support/vectors.js";

const KEYS = 3;
const rawKey = (index: number) => seededBytes(`key ${index}`, 16);
const digests = (results) => results.map((bytes) => bytes && sha256(bytes));
const NOISE = seededBytes("packed", 500_000);

/** A table, and the same keys as objects. Index KEYS is empty. */
async function keysOf(aead, backend?: string) {
  const table = await createKeyTable(aead, { capacity: KEYS + 1, backend });
  const raws = Array.from({ length: KEYS }, (_, index) => rawKey(index));
  for (const [index, raw] of raws.entries()) table.set(index, raw);
  return { table, keys: await Promise.all(raws.map((raw) => aead.importKey(raw))) };
}

const { table, keys } = await keysOf(delirium);

function itemsOf(lengths: number[]) {
  return lengths.map((length, i) => ({
    index: i % KEYS,
    data: NOISE.subarray(i, i + length),
    associatedData: NOISE.subarray(2 * i, 2 * i + (i % 20)),
  }));
}

const packetsOf = (items) => ({
  ...columnOf(
    items.map(({ data }) => data),
    5,
  ),
  keyIndex: Uint32Array.from(items, ({ index }) => index),
  associatedData: columnOf(
    items.map(({ associatedData }) => associatedData),
    3,
  ),
});

const sealedBy = (keys, items) =>
  items.map(({ index, data, associatedData }) => ({
    index,
    associatedData,
    data: keys[index].sealSync(data, { associatedData }),
  }));

const dataOf = (items) => digests(items.map(({ data }) => data));

const SHORT = Array.from({ length: 300 }, (_, i) => (i * 97) % 257);
/** Several parcels, with items that are too long for any window in between. */
const MIXED = [0, 1, 64, 200_000, 100, 60_000, 60_000, 98_300, 5, 300_000, 300_000, ...SHORT];

afterEach(expectMemoryWiped);

test.each(ALL_BACKENDS)("$name on $backend gives the bytes of the single calls", async (entry) => {
  const { aead, backend } = entry;
  const { table, keys } = await keysOf(aead, backend);
  expect(table).toMatchObject({ algorithm: aead.name, backend, capacity: KEYS + 1 });
  const items = itemsOf(takesLongMessages(entry) && backend !== "js" ? MIXED : SHORT);
  const nonces = NOISE.subarray(0, items.length * aead.nonceLength);
  const encrypted = items.map(({ index, data, associatedData }, i) => {
    const nonce = nonces.subarray(i * aead.nonceLength, (i + 1) * aead.nonceLength);
    return {
      index,
      associatedData,
      data: keys[index].encryptSync(nonce, data, { associatedData }),
    };
  });
  const sealed = sealedBy(keys, items);
  for (const form of backend === FASTEST ? ["", "Sync"] : [""]) {
    const call = async (method, ...args) => itemsIn(await table[method + form](...args));
    expect(digests(await call("encrypt", nonces, packetsOf(items)))).toEqual(dataOf(encrypted));
    expect(digests(await call("decrypt", nonces, packetsOf(encrypted)))).toEqual(dataOf(items));
    expect(digests(await call("open", packetsOf(sealed)))).toEqual(dataOf(items));
    const ours = await call("seal", packetsOf(items));
    expect(new Set(ours.map((bytes) => hex(bytes.subarray(0, 12)))).size).toBe(items.length);
    const opened = items.map(({ index, associatedData }, i) =>
      keys[index].openSync(ours[i], { associatedData }),
    );
    expect(digests(opened)).toEqual(dataOf(items));
  }
});

test("thousands of empty items each get a nonce of their own", async () => {
  const { table } = await keysOf(xoodyak);
  const sealed = itemsIn(table.sealSync(packetsOf(itemsOf(Array(9000).fill(0)))));
  expect(new Set(sealed.map((bytes) => hex(bytes.subarray(0, 16)))).size).toBe(9000);
});

test("items on both sides of the window's size give the bytes of the single calls", () => {
  const items = itemsOf(Array.from({ length: 100 }, (_, i) => 98_170 + i));
  expect(digests(itemsIn(table.openSync(packetsOf(sealedBy(keys, items)))))).toEqual(dataOf(items));
  const sealed = table.sealSync(packetsOf(items));
  expect(digests(itemsIn(table.openSync({ ...packetsOf(items), ...sealed })))).toEqual(
    dataOf(items),
  );
});

test("no items give no results", async () => {
  const none = { data: new Uint8Array(), offsets: Uint32Array.of(0), ok: new Uint8Array() };
  expect(await table.open(packetsOf([]))).toEqual(none);
  expect(table.encryptSync(new Uint8Array(), packetsOf([]))).toEqual(none);
});

test.each([delirium, dumbo])("$name sorts mixed lengths into lanes", async (aead) => {
  const { table } = await keysOf(aead);
  // The add-on's Spongent has so many lanes that a parcel fills them only with closer lengths.
  const lengths = IS_ON_ADDON && aead === dumbo ? SHORT.map((n) => 40 + (n % 30)) : SHORT;
  const packets = packetsOf(itemsOf([...lengths, ...lengths]));
  takeTrace();
  await table.seal(packets);
  expect(takeTrace().fillings).toEqual(["packets"]);
});

test("long text and long associated data do not share lanes", () => {
  const [none, long] = [counting(0), counting(128)];
  const items = Array.from({ length: WIDEST / 2 }, (_, i) => ({
    index: 0,
    data: i % 2 ? none : long,
    associatedData: i % 2 ? long : none,
  }));
  takeTrace();
  table.sealSync(packetsOf(items));
  expect(takeTrace().fillings).toEqual(["packets"]);
});

test("the copies of tiny items are about as large as their records", async () => {
  const { table } = await keysOf(xoodyak);
  const packets = {
    data: counting(0),
    offsets: new Uint32Array(400_001),
    keyIndex: new Uint32Array(400_000),
  };
  const allocations = await allocationsDuring(() => table.open(packets));
  expect(allocations.reduce((sum, { length }) => sum + length, 0)).toBeLessThan(80 * 400_000);
});

describe.each([delirium, xoodyak])("$name", async (aead) => {
  const { table, keys } = await keysOf(aead);
  const items = itemsOf(MIXED);
  const sealed = sealedBy(keys, items);

  test.each([
    ["a flipped bit", (item) => ({ ...item, data: withBitFlipped(item.data, 209) })],
    ["a cut", (item) => ({ ...item, data: item.data.subarray(0, -1) })],
    ["less than a nonce and a tag", (item) => ({ ...item, data: item.data.subarray(0, 27) })],
    ["no bytes", (item) => ({ ...item, data: counting(0) })],
    ["other associated data", (item) => ({ ...item, associatedData: counting(21) })],
    ["another key", (item) => ({ ...item, index: (item.index + 1) % KEYS })],
    ["an empty index", (item) => ({ ...item, index: KEYS })],
    ["an index past the table", (item) => ({ ...item, index: 2 ** 32 - 32 + item.index })],
  ])("%s gives ok = 0 and zeros, and leaves the neighbours alone", async (_, damage) => {
    for (const [parity, method] of ["open", "openSync"].entries()) {
      const isDamaged = (i: number) => i % 2 === parity;
      const packets = packetsOf(sealed.map((item, i) => (isDamaged(i) ? damage(item) : item)));
      const results = await table[method](packets, { out: new Uint8Array(2e6).fill(0xee) });
      expect([...results.ok]).toEqual(items.map((_, i) => (isDamaged(i) ? 0 : 1)));
      expect(digests(itemsIn(results))).toEqual(
        digests(items.map(({ data }, i) => (isDamaged(i) ? null : data))),
      );
      for (const result of itemsIn(results)) result?.fill(0);
      expect(isZero(results.data), "the column holds nothing else").toBe(true);
    }
  });
});

test("packets that are too short or have no key reach no kernel", () => {
  const sealed = sealedBy(keys, itemsOf(MIXED));
  const packets = packetsOf(
    sealed.map((item, i) => (i % 2 ? { ...item, index: KEYS } : { ...item, data: counting(27) })),
  );
  takeTrace();
  expect(isZero(table.openSync(packets).ok)).toBe(true);
  expect(takeTrace().kernels).toEqual([]);
});

test("an item that was refused is not sealed again as if it were genuine", async () => {
  const items = itemsOf([30, 30, 200_000, 30]);
  const received = packetsOf(sealedBy(keys, items));
  received.keyIndex.set([KEYS, KEYS], 1);
  const again = await table.seal({ ...received, ...(await table.open(received)) });
  expect([...again.ok]).toEqual([1, 0, 0, 1]);
  expect(isZero(again.data.subarray(again.offsets[1], again.offsets[3]))).toBe(true);
});

test("a column of Apache Arrow goes in, and one comes out, with no copy", async () => {
  const items = itemsOf(SHORT).map(({ data }) => data);
  const [{ values, valueOffsets }] = vectorFromArray(items, new Binary()).slice(10, 200).data;
  const offsets = new Uint32Array(valueOffsets.buffer, valueOffsets.byteOffset, 191);
  const keyIndex = new Uint32Array(190);
  const sealed = await table.seal({ data: values, offsets, keyIndex });
  const column = makeData({
    type: new Binary(),
    length: 190,
    data: sealed.data,
    valueOffsets: new Int32Array(sealed.offsets.buffer),
  });
  const opened = [...makeVector(column)].map((bytes) => keys[0].openSync(bytes));
  expect(digests(opened)).toEqual(digests(items.slice(10, 200)));
});

describe.each(["seal", "sealSync"])("%s", (method) => {
  test.each([0, 9, 400_000])(
    "writes only its part of an out that begins at %i of its input",
    async (at) => {
      const items = itemsOf(MIXED);
      const packets = packetsOf(items);
      const room = new Uint8Array(2e6).fill(0xee);
      room.set(packets.data);
      const data = room.subarray(0, packets.data.length);
      const sealed = await table[method]({ ...packets, data }, { out: room.subarray(at) });
      expect([sealed.data.buffer === room.buffer, sealed.data.byteOffset]).toEqual([true, at]);
      expect(room.subarray(at + sealed.data.length).every((byte) => byte === 0xee)).toBe(true);
      expect(digests(itemsIn(table.openSync({ ...packets, ...sealed })))).toEqual(dataOf(items));
    },
  );

  test("may write over its input through another handle on shared memory", async () => {
    const items = itemsOf(Array(3000).fill(64));
    const packets = packetsOf(items);
    const data = new Uint8Array(new SharedArrayBuffer(300_000));
    data.set(packets.data);
    const out = new Uint8Array(structuredClone(data.buffer));
    const sealed = await table[method]({ ...packets, data }, { out });
    expect(digests(itemsIn(table.openSync({ ...packets, ...sealed })))).toEqual(dataOf(items));
  });
});

describe("a programming error is refused before any work", () => {
  const good = () => packetsOf(itemsOf([10, 10, 200_000, 10]));
  const numbers = (...values: number[]) => Uint32Array.from(values);
  const withAd = (offsets) => ({ associatedData: { data: counting(8), offsets } });
  const detached = (view) => structuredClone(view, { transfer: [view.buffer] }) && view;

  function shrunk() {
    const view = new Uint32Array(new ArrayBuffer(64, { maxByteLength: 64 }), 16, 5);
    view.buffer.resize(0);
    return view;
  }

  async function expectRefusal(methods, args, reason, code = "INVALID_ARGUMENT") {
    const out = new Uint8Array(300_000).fill(0xee);
    const nonces = (method) => (/crypt/.test(method) ? [args.nonces ?? counting(48)] : []);
    takeTrace();
    for (const method of methods) {
      const given = [...nonces(method), { ...good(), ...args.packets }, { out, ...args.options }];
      await expect(table[method](...given)).rejects.toEqual(lwcError(code, reason));
      expect(() => table[`${method}Sync`](...given)).toThrow(lwcError(code, reason));
    }
    expect(takeTrace().kernels).toEqual([]);
    expect(out.every((byte) => byte === 0xee)).toBe(true);
  }

  test.each([
    [{ offsets: numbers(0, 10, 9, 20, 30) }, /^Item 1: offsets fall from 10 to 9/],
    [{ offsets: numbers(0, 1, 2, 3, 300_000) }, /^Item 3: offsets reach 300000, but data has/],
    [{ offsets: numbers(0, 1, 2, 3) }, /^Item 3: keyIndex has 4 items, but offsets has 3/],
    [{ keyIndex: numbers(0, 0) }, /^Item 2: keyIndex has 2 items, but offsets has 4/],
    [withAd(numbers(0, 1, 2)), /^Item 2: .* but associatedData.offsets has 2/],
    [withAd(numbers(0, 1, 2, 1, 8)), /^Item 2: associatedData.offsets fall/],
    [withAd(numbers(9, 9, 9, 9, 9)), /^Item 0: associatedData.offsets reach 9/],
    [{ ok: counting(3) }, /^Item 3: .* but ok has 3/],
    [{ offsets: numbers() }, /^offsets is empty/],
    [{ offsets: new Int32Array(5) }, /^offsets must be a Uint32Array, not an Int32Array. View/],
    [{ keyIndex: [0, 0, 0, 0] }, /^keyIndex must be a Uint32Array, not an Array/],
    [{ keyIndex: detached(numbers(0)) }, /^keyIndex is detached/],
    [{ offsets: shrunk() }, /^offsets is detached/],
    [{ data: detached(counting(1)) }, /^data is detached/],
    [{ data: "text" }, /^data must be a Uint8Array/],
    [
      { associatedData: counting(8) },
      /^associatedData must be an object such as { data, offsets }/,
    ],
    [{ aad: counting(8) }, /^packets has the unknown property "aad"/],
  ])("columns, case %#", (packets, reason) =>
    expectRefusal(["seal", "open", "encrypt", "decrypt"], { packets }, reason),
  );

  test.each([
    [
      ["seal", "encrypt"],
      { packets: { keyIndex: numbers(0, 1, 2, KEYS) } },
      /^Item 3: .*no key at index 3/,
    ],
    [["seal"], { packets: { keyIndex: numbers(0, 1, 99, 0) } }, /^Item 2: .*no key at index 99/],
    [["encrypt", "decrypt"], { nonces: counting(47) }, /^Item 3: .* take 48; nonces has 47/],
    [["encrypt"], { nonces: Buffer.from("lwc-strm0123".padStart(48)) }, /^Item 3: .*lwc-strm/],
    [
      ["seal"],
      { options: { out: counting(200_100) } },
      /^Item 2: out needs room for 200142 bytes; it has 200100/,
    ],
    [["open"], { options: { associatedData: counting(1) } }, /unknown property "associatedData"/],
  ])("the rest, case %#", expectRefusal);

  test.each([
    ["2^24 items", () => ({ keyIndex: new Uint32Array(2 ** 24 + 1) }), /2\^24 items/],
    [
      "2 GiB in one item",
      () => ({
        data: new Uint8Array(2 ** 31 + 9),
        offsets: numbers(0, 0, 2 ** 31 + 9, 2 ** 31 + 9, 2 ** 31 + 9),
      }),
      /^Item 1: .*2 GiB/,
    ],
    [
      "4 GiB of results",
      () => ({
        data: new Uint8Array(2 ** 32 - 1),
        offsets: numbers(0, 2 ** 31, 2 ** 32 - 1, 2 ** 32 - 1, 2 ** 32 - 1),
      }),
      /^Item 1: .*4 GiB/,
    ],
  ])("more than %s", (_, packets, reason) =>
    expectRefusal(["seal"], { packets: packets() }, reason, "TOO_LARGE"),
  );

  test("a sync call takes no signal or pool, and no call an argument more", async () => {
    expect(() => table.sealSync(good(), { signal: undefined })).toThrow(
      /unknown property "signal"/,
    );
    await expect(table.seal(good(), {}, counting(1))).rejects.toThrow(/no argument after/);
    await expect(table.seal(counting(48), good())).rejects.toEqual(lwcError("INVALID_ARGUMENT"));
  });
});

describe("an async call", async () => {
  const items = itemsOf([...Array(6000).fill(4000), 300_000]);
  const received = packetsOf(sealedBy(keys, items));
  const pool = await createPool({ size: 2 });
  afterAll(() => pool.close());

  test.each([{}, { pool }])("captures its columns and keys (%#)", async (options) => {
    const { table: doomed } = await keysOf(delirium);
    const packets = structuredClone(received);
    const pending = doomed.open(packets, options);
    const { data, offsets, keyIndex, associatedData } = packets;
    for (const column of [data, offsets, keyIndex, ...Object.values(associatedData)])
      column.fill(0);
    doomed.destroy();
    expect(digests(itemsIn(await pending))).toEqual(dataOf(items));
  });

  test("lets the event loop turn", async () => {
    expect(await countTurns(table.open(received))).toBeGreaterThan(IS_ON_ADDON ? 1 : 3);
  });

  test("on a pool leaves the packets to the workers", async () => {
    const packets = packetsOf(itemsOf(Array(5000).fill(64)));
    takeTrace();
    const sealed = await table.seal(packets, { pool });
    expect(takeTrace().kernels).toEqual([]);
    expect(table.openSync({ ...packets, ...sealed }).data).toEqual(packets.data.subarray(5));
  });

  test("stops at an abort, and wipes its copies and what it wrote to out", async () => {
    const controller = new AbortController();
    const out = new Uint8Array(25e6);
    const allocations = await allocationsDuring(async () => {
      const pending = table.open(received, { out, signal: controller.signal });
      await new Promise(setImmediate);
      expect(hex(out.subarray(0, 4000))).toBe(hex(items[0].data));
      controller.abort();
      await expect(pending).rejects.toBe(controller.signal.reason);
    });
    // The smaller ones are offsets and indices.
    const copies = allocations.filter(({ length }) => length > 90_000);
    expect(copies.length).toBeGreaterThan(IS_ON_ADDON ? 138 : 200);
    expect([out, ...copies].every(isZero)).toBe(true);
  });

  test("that is aborted already does nothing", async () => {
    await expect(table.open(received, { signal: AbortSignal.abort("stop") })).rejects.toBe("stop");
  });

  test("notices that out was given away", async () => {
    const out = new Uint8Array(25e6);
    const pending = table.open(received, { out });
    structuredClone(out, { transfer: [out.buffer] });
    await expect(pending).rejects.toEqual(lwcError("INVALID_ARGUMENT", /^out is detached/));
  });
});

test("a sync call into out needs memory for offsets alone", async () => {
  const packets = packetsOf(itemsOf(Array(6000).fill(4000)));
  const out = new Uint8Array(25e6);
  const allocations = await allocationsDuring(async () => table.sealSync(packets, { out }));
  expect(allocations.reduce((sum, { length }) => sum + length, 0)).toBeLessThan(250_000);
});

test.each([300, 20_000])("a table of %i scattered keys gives each packet its own", async (size) => {
  const indexOf = (i: number) => Math.imul(i, 0x5bd1e995) >>> 8;
  const rawOf = (i: number) => new Uint8Array(Uint32Array.of(i, 1, 2, 3).buffer);
  const wide = await createKeyTable(delirium, { capacity: 2 ** 24 });
  for (let i = 0; i < size; i++) wide.set(indexOf(i), rawOf(i));
  const senders = Array.from({ length: 1000 }, (_, i) => (i * 7919) % size);
  const sealed = senders.map((i) => delirium.importKeySync(rawOf(i)).sealSync(counting(i % 9)));
  for (let i = 0; i < size; i += 5) wide.delete(indexOf(i));
  const opened = await wide.open({
    ...columnOf(sealed),
    keyIndex: Uint32Array.from(senders, indexOf),
  });
  expect(itemsIn(opened)).toEqual(senders.map((i) => (i % 5 === 0 ? null : counting(i % 9))));
});
