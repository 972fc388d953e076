import * as wasm from "elephant-lwc";
import { afterEach, describe, expect, test } from "vitest";
import { modelHash } from "../model/cyclist.js";
import { testCyclist } from "../support/cyclist.js";
import { expectMemoryWiped, takeTrace } from "../support/instances.js";
import {
  allocationsDuring,
  countTurns,
  entriesOf,
  isZero,
  lwcError,
  refusal,
} from "../support/library.js";
import { FASTEST } from "../support/settings.js";
import { counting, hex, seededBytes } from "../support/vectors.js";

const { createCyclist, xoodyakHash } = wasm;
const key = counting(16);

afterEach(expectMemoryWiped);

describe.each(entriesOf("xoodoo"))("on $backend", ({ entry, backend, file }) => {
  async function run({ calls, ...options }) {
    const cyclist = await entry.createCyclist({ ...options, backend });
    const hasher = await entry.xoodyakHash.create({ backend });
    const outputs = [];
    for (const { op, input, length } of calls) {
      if (op === "hash") outputs.push(await entry.xoodyakHash.digest(input, { length, backend }));
      else if (op === "update") hasher.update(input);
      else if (op === "read") outputs.push(hasher.squeeze(length));
      else outputs.push(cyclist[op](input ?? length));
    }
    return Buffer.concat(outputs.filter((output) => output !== cyclist));
  }

  testCyclist(async (scripts) => {
    takeTrace();
    const outputs = await Promise.all(scripts.map(run));
    expect(takeTrace().files).toEqual([file]);
    return outputs;
  });
});

describe("the hash", () => {
  const long = seededBytes("hash", 20_000_000);

  test("gives 32 bytes by default, and a digest does not end the input", async () => {
    const hasher = (await xoodyakHash.create()).update(counting(5));
    expect(hasher.digest()).toEqual(modelHash(counting(5)));
    expect(hasher.update(counting(9).subarray(5)).digest({ length: 50 })).toEqual(
      modelHash(counting(9), 50),
    );
    expect(await xoodyakHash.digest(counting(9).buffer)).toEqual(modelHash(counting(9)));
    expect(xoodyakHash.backends).toEqual([...new Set([FASTEST, "simd128", "scalar"])]);
  });

  test("captures long input at the call, yields, and reports its progress", async () => {
    const [input, reports] = [long.slice(), []];
    const pending = xoodyakHash.digest(input, { onProgress: (...report) => reports.push(report) });
    input.fill(0);
    expect(await countTurns(pending)).toBeGreaterThan(3);
    expect(await pending).toEqual((await xoodyakHash.create()).update(long).digest());
    expect(reports.length).toBeGreaterThan(3);
    expect(reports.at(-1)).toEqual([long.length + 32, long.length + 32]);
  });

  test("stops when aborted, and wipes its copies", async () => {
    const controller = new AbortController();
    const options = { signal: controller.signal, onProgress: () => controller.abort("enough") };
    const allocations = await allocationsDuring(() =>
      expect(xoodyakHash.digest(long, options)).rejects.toBe("enough"),
    );
    expect(allocations.some(({ length }) => length === long.length)).toBe(true);
    expect(allocations.every(isZero)).toBe(true);
    await expect(xoodyakHash.digest(key, options)).rejects.toBe("enough");
  });

  test.each([
    [["text"], /data must be a Uint8Array/],
    [[key, { length: -1 }], /length must be a whole number/],
    [[key, { length: "32" }], /not a string/],
    [[key, { outputLength: 5 }], /unknown property "outputLength"/],
  ])("refuses bad arguments by name: %#", async (args, message) => {
    await expect(xoodyakHash.digest(...args)).rejects.toEqual(refusal(message));
  });

  test("after an error it gives a fresh object's results", async () => {
    const hasher = (await xoodyakHash.create()).update(key);
    expect(() => hasher.update("text")).toThrow(refusal(/not a string/));
    expect(() => hasher.digest({ length: 1.5 })).toThrow(refusal(/1\.5/));
    expect(() => hasher.squeeze(2 ** 31 + 1)).toThrow(lwcError("TOO_LARGE"));
    const start = hasher.update(key).squeeze(10);
    expect(() => hasher.update(key)).toThrow(refusal(/cannot follow squeeze/));
    expect(() => hasher.digest()).toThrow(refusal(/cannot follow squeeze/));
    expect(hex(start) + hex(hasher.squeeze(22))).toBe(hex(modelHash(Buffer.concat([key, key]))));
    hasher.destroy();
    expect(() => hasher.squeeze(1)).toThrow(lwcError("KEY_DESTROYED"));
  });
});

describe("the Cyclist object", () => {
  test.each([
    [{ key: counting(0) }, /key is empty/],
    [{ key: undefined }, /key must be a Uint8Array or an ArrayBuffer, not undefined/],
    [{ id: key }, /id needs a key/],
    [{ counter: key }, /counter needs a key/],
    [{ key, id: counting(28) }, /43 bytes together; these have 44/],
    [{ key, counter: 7 }, /counter must be a Uint8Array/],
    [{ key, counter: counting(1025) }, /1024 bytes; this one has 1025/],
    [{ key: "password" }, /key must be a Uint8Array/],
    [{ key, nonce: key }, /unknown property "nonce"/],
  ])("refuses bad options: %#", async (options, message) => {
    await expect(createCyclist(options)).rejects.toEqual(refusal(message));
  });

  test.each([{}, { key }])(
    "after an error it gives a fresh object's results: %#",
    async (options) => {
      const [used, fresh] = [await createCyclist(options), await createCyclist(options)];
      expect(() => used.absorb("text")).toThrow(refusal(/not a string/));
      expect(() => used.encrypt(null)).toThrow(refusal(/not null/));
      expect(() => used.encrypt(key, { associatedData: key })).toThrow(refusal(/one argument/));
      expect(() => used.squeeze()).toThrow(refusal(/not undefined/));
      expect(() => used.squeeze(2 ** 31 + 1)).toThrow(lwcError("TOO_LARGE"));
      for (const method of options.key ? [] : ["encrypt", "decrypt", "squeezeKey", "ratchet"])
        expect(() => used[method](key)).toThrow(refusal(new RegExp(`^${method} needs a key`)));
      expect(used.absorb(key).squeeze(40)).toEqual(fresh.absorb(key).squeeze(40));
    },
  );

  test("captures its key at the call, shows none of it, and can be destroyed", async () => {
    const given = key.slice();
    const pending = createCyclist({ key: given });
    given.fill(0);
    const cyclist = await pending;
    expect(cyclist.squeeze(16)).toEqual((await createCyclist({ key })).squeeze(16));
    expect(JSON.stringify(cyclist)).toBe(`{"backend":"${FASTEST}"}`);
    cyclist[Symbol.dispose]();
    expect(() => cyclist.absorb(key)).toThrow(lwcError("KEY_DESTROYED"));
  });
});
