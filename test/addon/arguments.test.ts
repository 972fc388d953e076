/** A crash ends this file's process, and so fails it. Under ASan a stray access does too. */
import { delirium, LwcError, lightmacAes, sundaeAes, xoodyak } from "elephant-lwc";
import { createKeyTable } from "elephant-lwc/packed";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { addon, FAMILIES } from "../support/addon.js";
import { AEADS } from "../support/library.js";
import { IS_ENDURANCE } from "../support/settings.js";
import { counting, seededBytes } from "../support/vectors.js";

const [OK, ERR_STATE, ERR_ARGUMENT] = [0, 3, 10];
const RUNS = { seed: 17, numRuns: IS_ENDURANCE ? 20_000 : 500 };
const NOISE = seededBytes("noise", 4096);

describe.each(FAMILIES)("the %s family, called directly", (name) => {
  const family = addon[name];
  const most = family.data_bytes;
  const window = new ArrayBuffer(family.window_bytes);
  const state = new Uint8Array(window, family.state_address(window), family.state_bytes);
  const data = new Uint8Array(window, family.data_address(window));
  const step = (step: string, row = 0, length = 64, flags = 0) =>
    family.step(window, row, length, 64, flags, 256, family.steps.indexOf(step)) & 0xff;

  const row = fc.oneof(fc.nat(1), fc.nat(name === "ascon_options" ? 27 : 16));
  const length = fc.oneof(
    { arbitrary: fc.nat(100), weight: 8 },
    { arbitrary: fc.constantFrom(16, 256, 272, 2032, 2048, 2049, 4096, 5000), weight: 8 },
    { arbitrary: fc.constantFrom(most - 1, most, most + 1, 2 * most, 2 ** 31, -1), weight: 1 },
  );

  function detached(length: number) {
    const buffer = new ArrayBuffer(length);
    structuredClone(buffer, { transfer: [buffer] });
    return buffer;
  }

  function shrunk(length: number) {
    const buffer = new ArrayBuffer(length, { maxByteLength: length });
    buffer.resize(10);
    return buffer;
  }

  test.each([
    ["nothing", undefined],
    ["a number", 5],
    ["an array", new Uint8Array(window)],
    ["a short buffer", new ArrayBuffer(family.window_bytes - 1)],
    ["a detached buffer", detached(family.window_bytes)],
    ["a shrunk buffer", shrunk(family.window_bytes)],
    ["a shared buffer", new SharedArrayBuffer(family.window_bytes)],
  ])("refuses %s as its window", (_, given) => {
    const counts = {
      state_address: 0,
      data_address: 0,
      step: 6,
      run_whole: 4,
      run_many: 6,
      add_records: 10,
    };
    for (const [call, count] of Object.entries(counts)) {
      const numbers = Array(count).fill(0);
      expect(family[call](window, ...numbers)).toBeTypeOf("number");
      expect(() => family[call](given, ...numbers)).toThrow(TypeError);
    }
  });

  test("refuses what is no number or no parcel, and runs no code of the caller's", () => {
    const trap = { valueOf: () => expect.unreachable() };
    for (const given of [undefined, "0", 0n, trap])
      expect(() => family.run_whole(window, 0, 0, given, 0)).toThrow(TypeError);
    for (const parcel of [undefined, window, new SharedArrayBuffer(999)])
      expect(() => family.run_many(window, 0, 0, 0, 1, 999, 99, parcel)).toThrow(TypeError);
    for (const parcel of [detached(999), shrunk(999)])
      expect(family.run_many(window, 0, 0, 0, 1, 999, 99, parcel)).toBe(ERR_ARGUMENT);
  });

  test("refuses a state that is wiped, changed in any byte, another row's or of another kind", () => {
    expect(step("start")).toBe(OK);
    const genuine = state.slice();
    const refusals = Array.from(genuine, (byte, at) => {
      state.set(genuine);
      state[at] = byte ^ (1 << (at % 8));
      return step("add_ad");
    });
    expect(new Set(refusals)).toEqual(new Set([ERR_STATE]));
    state.set(genuine);
    expect(step("add_ad", 1)).toBe(ERR_STATE);
    // Ascon's options have one kind of state.
    if (name !== "ascon_options")
      expect(step(name === "block" ? "mac_update" : "run_chunks")).toBe(ERR_STATE);
    expect(step("add_ad")).toBe(OK);
    state.fill(0);
    expect(step("add_ad")).toBe(ERR_STATE);
  });

  test("survives any order of steps, with any lengths", () => {
    const { steps } = family;
    const starts = steps.flatMap((each, i) => (/start|header/.test(each) ? [i] : []));
    const argument = fc.constantFrom(0, 1, 256, 65536, 2 ** 31, -1);
    const call = (index) => fc.tuple(length, length, fc.nat(31), argument, index, fc.nat(99));
    const later = fc.array(call(fc.nat(steps.length)), { minLength: 8, maxLength: 30 });
    const succeeded = new Set();
    fc.assert(
      fc.property(row, call(fc.constantFrom(...starts)), later, (row, first, later) => {
        for (const [inputLength, room, flags, argument, index, at] of [first, ...later]) {
          // A state as input, or a Cyclist's two lengths, reach what noise never would.
          data.set(at % 3 ? NOISE.subarray(at) : steps[index] === "merge" ? state : [16, 3]);
          const given = at % 3 || steps[index] !== "merge" ? inputLength : state.length;
          const result = family.step(window, row, given, room, flags, argument, index);
          expect(result >>> 8).toBeLessThan(1.1 * most);
          if ((result & 0xff) === OK) succeeded.add(steps[index]);
        }
      }),
      RUNS,
    );
    // No noise is a genuine header or tag.
    expect(steps.filter((each) => !succeeded.has(each))).toEqual(
      { block: ["mac_verify"], ascon_options: [] }[name] ?? ["read_header"],
    );
  });

  test("survives any whole message", () => {
    const statuses = fc
      .sample(fc.tuple(row, fc.nat(1), length, length), RUNS)
      .map((numbers) => family.run_whole(window, ...numbers));
    expect(statuses).toEqual(expect.arrayContaining([OK, 1, ERR_ARGUMENT]));
    expect(family.run_whole(window, 0, 0, most, most)).toBe(OK);
  });

  test("survives any parcel", () => {
    const size = 4 * 7 + 16 * Math.ceil(family.key_bytes / 16);
    const place = fc.oneof({ arbitrary: fc.nat(200), weight: 30 }, length);
    const records = fc.array(fc.tuple(...Array(6).fill(place)), { minLength: 1, maxLength: 4 });
    const shape = fc.tuple(row, fc.nat(1), fc.nat(1));
    const statuses = fc.sample(fc.tuple(shape, records, fc.nat(9), length), RUNS).map((sample) => {
      const [numbers, records, fault, wild] = sample;
      const words = new Int32Array((400 + size * records.length) / 4);
      for (const [i, places] of records.entries())
        words.set([fault === 0 ? wild : 400 + size * i, ...places], (400 + size * i) / 4);
      const lengths = [records.length, words.byteLength, 500];
      if (fault > 6) lengths[fault - 7] = wild;
      return family.run_many(window, ...numbers, ...lengths, words.buffer);
    });
    expect(new Set(statuses)).toEqual(new Set([OK, ERR_ARGUMENT]));
  });

  test("survives any run of columns, and any table", () => {
    const pageBytes = 128 * (4 + 16 * Math.ceil(family.key_bytes / 16));
    const mostly = (usual) => fc.oneof({ arbitrary: usual, weight: 20 }, length);
    const numbers = fc.tuple(...Array(9).fill(mostly(fc.constantFrom(0, 4, 8, 20))));
    const sizes = [20_000, 200, 200, 200, 200, 64, pageBytes, pageBytes].map((usual) =>
      mostly(fc.constant(usual)).map((size) => Math.min(size >>> 0, 60_000)),
    );
    const samples = fc.sample(fc.tuple(numbers, fc.tuple(...sizes), fc.nat(40), fc.nat(300)), RUNS);
    const statuses = samples.map(([numbers, sizes, count, most]) => {
      // Small numbers are slots and indices that exist, and leave no bucket empty.
      const buffers = sizes.map((size) => {
        const bytes = new Uint8Array(size);
        for (let at = 0; at < size; at += 4) bytes[at] = 1 + (NOISE[at % 4096] % (most + 1));
        return bytes.buffer;
      });
      return family.add_records(window, 0, ...numbers, ...buffers.slice(0, count));
    });
    expect(new Set(statuses)).toEqual(new Set([OK, ERR_ARGUMENT]));
    const tooMany = Array(129).fill(new ArrayBuffer(pageBytes));
    expect(() => family.add_records(window, ...Array(10).fill(0), ...tooMany)).toThrow(TypeError);
  });
});

describe("through the public API", () => {
  /** It has `real` bytes, and gives each of `claims` in turn as its length. */
  function liar(real: number, claims: number[]) {
    let asked = 0;
    const length = { get: () => claims[asked++ % claims.length] };
    return Object.defineProperty(new Uint8Array(real), "length", length);
  }

  const size = fc.constantFrom(0, 16, 50, 3000, 150_000);
  const claim = fc.oneof(size, fc.constantFrom(-1, -1e5, 0.5, Number.NaN, 2 ** 32 + 40));
  const bytes = fc.tuple(size, fc.array(claim, { minLength: 1, maxLength: 3 }));

  test.each(AEADS)("arrays that lie about their length do $name no harm", async (aead) => {
    const key = await aead.importKey(counting(16));
    const nonce = counting(aead.nonceLength);
    const expected = key.encryptSync(nonce, NOISE);
    for (const [data, ad] of fc.sample(fc.tuple(bytes, bytes), {
      ...RUNS,
      numRuns: RUNS.numRuns / 25,
    })) {
      const item = () => ({ key, data: liar(...data), associatedData: liar(...ad) });
      await Promise.allSettled(
        ["seal", "open"].flatMap((method) => [
          key[method](liar(...data), { associatedData: liar(...ad) }),
          aead[`${method}Many`]([item(), item()]),
        ]),
      );
    }
    expect(key.encryptSync(nonce, NOISE)).toEqual(expected);
  });

  test.each([delirium, xoodyak, sundaeAes])(
    "a buffer that shrinks, or a key that is destroyed, while $name runs changes nothing",
    async (aead) => {
      const key = await aead.importKey(counting(16));
      const table = await createKeyTable(aead, { capacity: 1 });
      table.set(0, counting(16));
      const data = new Uint8Array(new ArrayBuffer(9e6, { maxByteLength: 9e6 })).fill(7);
      const offsets = Uint32Array.from({ length: 901 }, (_, i) => 1e4 * i);
      const pending = [
        key.seal(data),
        table.seal({ data, offsets, keyIndex: new Uint32Array(900) }),
      ];
      data.buffer.resize(0);
      for (const each of [key, table]) each.destroy();
      const [sealed, column] = await Promise.all(pending);
      const again = await aead.importKey(counting(16));
      const last = column.data.subarray(column.offsets[899]);
      expect(Buffer.alloc(9e6, 7).equals(again.openSync(sealed))).toBe(true);
      expect(Buffer.alloc(1e4, 7).equals(again.openSync(last))).toBe(true);
      expect(() => key.sealSync(NOISE)).toThrow(LwcError);
    },
  );

  test("a key that is destroyed by a getter in the middle of its call is refused", async () => {
    const key = await lightmacAes.importKey(counting(32));
    const data = Object.defineProperty(new Uint8Array(9), "length", {
      get: () => key.destroy() ?? 9,
    });
    expect(() => key.signSync(data)).toThrow(LwcError);
  });
});
