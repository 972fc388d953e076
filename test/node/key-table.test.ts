import { inspect } from "node:util";
import { delirium, lightmacAes, xoodyak } from "elephant-lwc";
import { createKeyTable } from "elephant-lwc/packed";
import { expect, test } from "vitest";
import { columnOf } from "../support/columns.js";
import { allocationsDuring, isZero, lwcError, runScript } from "../support/library.js";
import { counting, hex, seededBytes } from "../support/vectors.js";

const [first, second] = [seededBytes("first", 16), seededBytes("second", 16)];
const sealed = (await delirium.importKey(first)).sealSync(counting(40));

function opensAt(table, ...indices: number[]) {
  const packets = { ...columnOf(indices.map(() => sealed)), keyIndex: Uint32Array.from(indices) };
  return [...table.openSync(packets).ok];
}

test("set, set again and delete each change one index", async () => {
  const table = await createKeyTable(delirium, { capacity: 100 });
  const indices = [0, 30, 31, 32, 33, 99];
  for (const index of indices) table.set(index, first);
  expect(opensAt(table, ...indices, 1, 63, 64, 100)).toEqual([1, 1, 1, 1, 1, 1, 0, 0, 0, 0]);
  table.set(30, second.buffer.slice(second.byteOffset, second.byteOffset + 16));
  for (const index of [31, 32, 99, 99, 70]) table.delete(index);
  expect(opensAt(table, ...indices)).toEqual([1, 0, 0, 0, 1, 0]);
  table.set(99, first);
  expect(opensAt(table, 98, 99)).toEqual([0, 1]);
});

test("an empty index is not a key of zeros", async () => {
  const table = await createKeyTable(xoodyak, { capacity: 2 });
  table.set(0, new Uint8Array(16));
  const packets = { ...columnOf([counting(9)]), keyIndex: Uint32Array.of(0) };
  const underZeros = { ...table.sealSync(packets), keyIndex: Uint32Array.of(1) };
  expect([...table.openSync(underZeros).ok]).toEqual([0]);
});

test("any sequence of changes leaves the keys that a Map would have", async () => {
  const table = await createKeyTable(xoodyak, { capacity: 2 ** 24 });
  const keys = await Promise.all([first, second].map((raw) => xoodyak.importKey(raw)));
  const [underFirst, underSecond] = keys.map((key) => key.sealSync(counting(1)));
  // Neighbours, strides and scattered ones, so that they collide in the table's hash.
  const noise = new Uint32Array(Uint8Array.from(seededBytes("indices", 48_000)).buffer);
  const keyIndex = Uint32Array.from(
    { length: 600 },
    (_, i) => [i, 4096 * i, noise[i] >>> 8][i % 3],
  );
  const model = new Map();
  for (const [step, choice] of noise.entries()) {
    const index = keyIndex[choice % keyIndex.length];
    // It fills and empties by turns.
    const sets = (choice >>> 12) % 8 < (step % 6000 < 3000 ? 6 : 1);
    const which = choice >>> 31;
    if (sets) table.set(index, [first, second][which]);
    else table.delete(index);
    model.set(index, sets ? which : undefined);
    if (step % 100 !== 99) continue;
    for (const [which, sealed] of [underFirst, underSecond].entries()) {
      const { ok } = table.openSync({ ...columnOf(Array(600).fill(sealed)), keyIndex });
      expect(ok).toEqual(Uint8Array.from(keyIndex, (index) => Number(model.get(index) === which)));
    }
  }
});

test("set, delete and destroy wipe", async () => {
  // Xoodyak's keys are kept as they come, and so can be looked for.
  const table = await createKeyTable(xoodyak, { capacity: 5000 });
  const raws = [0, 1, 2, 3].map((i) => seededBytes(`wiped ${i}`, 16));
  const [page] = await allocationsDuring(async () => {
    for (const index of [0, 1, 2]) table.set(index, raws[index]);
  });
  const copies = () => raws.map((raw) => hex(page).split(hex(raw)).length - 1);
  expect(copies()).toEqual([1, 1, 1, 0]);
  table.set(1, raws[3]);
  expect(copies()).toEqual([1, 0, 1, 1]);
  table.delete(0);
  expect(copies()).toEqual([0, 0, 1, 1]);
  table.delete(1);
  expect(copies()).toEqual([0, 0, 1, 0]);
  table[Symbol.dispose]();
  expect(isZero(page)).toBe(true);
});

test("a destroyed table refuses every call, even one whose getter destroys it", async () => {
  const table = await createKeyTable(delirium, { capacity: 1 });
  table.set(0, first);
  const packets = {
    ...columnOf([counting(3)]),
    get keyIndex() {
      table.destroy();
      return Uint32Array.of(0);
    },
  };
  const destroyed = lwcError("KEY_DESTROYED");
  await expect(table.seal(packets)).rejects.toEqual(destroyed);
  for (const call of [
    () => table.openSync(packets),
    () => table.set(0, first),
    () => table.delete(0),
  ])
    expect(call).toThrow(destroyed);
});

test("a table shows no key, and cannot be cloned or changed", async () => {
  const [empty, full] = await Promise.all(
    [1, 2].map(() => createKeyTable(delirium, { capacity: 1 })),
  );
  full.set(0, first);
  const shown = (table) => inspect(table, { showHidden: true, depth: 9 });
  expect(shown(full)).toBe(shown(empty));
  expect(() => structuredClone(full)).toThrow(/could not be cloned/);
  expect(Object.isFrozen(full)).toBe(true);
});

test.each([
  [[delirium], /^capacity must be a whole number from 1 to 16777216, not undefined/],
  [[delirium, { capacity: 0 }], /not 0/],
  [[delirium, { capacity: 2 ** 24 + 1 }], /not 16777217/],
  [[delirium, { capacity: "9" }], /not a string/],
  [[delirium, { capacity: 1, size: 1 }], /unknown property "size"/],
  [[delirium, { capacity: 1 }, 1], /no argument after/],
  [[lightmacAes, { capacity: 1 }], /^aead must be an AEAD/],
  [["delirium", { capacity: 1 }], /^aead must be an AEAD .* not a string/],
  [[undefined, { capacity: 1 }], /not undefined/],
  [[{ sealMany() {} }, { capacity: 1 }], /^aead must be an AEAD/],
  [[{ ...delirium, importKey: async () => ({}) }, { capacity: 1 }], /another copy/],
  [[delirium, { capacity: 1, backend: "avx2" }], /no back end "avx2"/, "BACKEND_UNAVAILABLE"],
])(
  "createKeyTable refuses misshapen arguments (%#)",
  async (args, reason, code = "INVALID_ARGUMENT") => {
    await expect(createKeyTable(...args)).rejects.toEqual(lwcError(code, reason));
  },
);

test.each([
  [(table) => table.set(2, first), /^index must be a whole number from 0 to 1, not 2/],
  [(table) => table.set(-1, first), /not -1/],
  [(table) => table.delete(0.5), /not 0.5/],
  [(table) => table.delete("0"), /not a string/],
  [(table) => table.delete(0, 1), /one argument too many/],
  [(table) => table.set(0, counting(32)), /16-byte key; this one has 32/],
  [(table) => table.set(0, "0123456789abcdef"), /^key must be a Uint8Array/],
  [(table) => table.set.call({}, 0, second), /on the table itself/],
])("a refused change leaves the key as it was (%#)", async (change, reason) => {
  const table = await createKeyTable(delirium, { capacity: 2 });
  table.set(0, first);
  expect(() => change(table)).toThrow(lwcError("INVALID_ARGUMENT", reason));
  expect(opensAt(table, 0, 1)).toEqual([1, 0]);
});

test("a million scattered keys work, in memory that follows the keys and not the capacity", () => {
  const source = `
    import { delirium } from "elephant-lwc";
    import { createKeyTable } from "elephant-lwc/packed";
    const used = async () => {
      for (let i = 0; i < 3; i++) gc(), await new Promise((resolve) => setTimeout(resolve, 20));
      return process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers;
    };
    const raw = (index) => new Uint8Array(Uint32Array.of(index, 1, 2, 3).buffer);
    const scattered = (i) => (i * 7_654_321) % 2 ** 24;
    const last = await delirium.importKey(raw(999_999));
    const before = await used();
    const table = await createKeyTable(delirium, { capacity: 2 ** 24 });
    const empty = await used() - before;
    for (let index = 0; index < 1e6; index++) table.set(scattered(index), raw(index));
    const full = await used() - before;
    function roundTrip() {
      const keyIndex = new Uint32Array(1e6).map((_, i) => scattered(i));
      const offsets = new Uint32Array(1e6 + 1).map((_, i) => 4 * i);
      const sealed = table.sealSync({ data: new Uint8Array(keyIndex.buffer), offsets, keyIndex });
      const { data } = table.openSync({ ...sealed, keyIndex });
      return {
        isSame: Buffer.from(keyIndex.buffer).equals(data),
        last: Buffer.from(last.openSync(sealed.data.subarray(-32))).equals(data.subarray(-4)),
        underOthers: table.openSync({ ...sealed, keyIndex: keyIndex.reverse() }).ok.includes(1),
      };
    }
    const report = roundTrip();
    for (let index = 0; index < 1e6; index++) table.delete(scattered(index));
    console.log(JSON.stringify({ ...report, empty, full, emptied: await used() - before }));
  `;
  const report = runScript(source, ["--expose-gc"]);
  expect(report).toMatchObject({ isSame: true, last: true, underOthers: false });
  expect(report.full).toBeGreaterThan(27e6);
  expect(report.full).toBeLessThan(55e6);
  expect(report.empty).toBeLessThan(1e6);
  // The hash table stays as large as it was.
  expect(report.emptied).toBeLessThan(10e6);
});
