import * as wasm from "elephant-lwc";
import { afterEach, describe, expect, test } from "vitest";
import { cxof128, hash256, xof128 } from "../model/ascon-hash.js";
import { testAsconHashes } from "../support/ascon-hash.js";
import { expectMemoryWiped, takeTrace } from "../support/instances.js";
import { countTurns, entriesOf, refusal } from "../support/library.js";
import { counting } from "../support/vectors.js";

const { asconHash256, asconXof128, asconCxof128, xoodyakHash } = wasm;
const EXPORTS = { hash256: "asconHash256", xof128: "asconXof128", cxof128: "asconCxof128" };
const data = counting(21);

afterEach(expectMemoryWiped);

describe.each(entriesOf("ascon"))("on $backend", ({ entry, backend, file }) => {
  async function run(hash, { message, length, updates, reads, ...options }) {
    if (!updates) return hash.digest(message, { ...options, length, backend });
    const hasher = await hash.create({ ...options, backend });
    for (const piece of updates) hasher.update(piece);
    return Buffer.concat(reads.map((count) => hasher.squeeze(count)));
  }

  testAsconHashes(async (name, cases) => {
    takeTrace();
    const outputs = await Promise.all(cases.map((each) => run(entry[EXPORTS[name]], each)));
    expect(takeTrace().files).toEqual([file]);
    return outputs;
  });
});

test("each gives 32 bytes by default, and a digest does not end the input", async () => {
  for (const [hash, model] of [
    [asconHash256, hash256],
    [asconXof128, (message) => xof128(message, 32)],
    [asconCxof128, (message) => cxof128(message, counting(0), 32)],
  ]) {
    const hasher = (await hash.create()).update(data.subarray(0, 5));
    expect(hasher.digest()).toEqual(model(counting(5)));
    expect(hasher.update(data.subarray(5)).digest()).toEqual(model(data));
    expect(await hash.digest(data)).toEqual(model(data));
  }
});

test("Hash256 has 32 bytes and no other number, and a refusal changes nothing", async () => {
  const hasher = (await asconHash256.create()).update(data);
  for (const length of [0, 31, 33]) {
    await expect(asconHash256.digest(data, { length })).rejects.toEqual(refusal(/asconXof128/));
    expect(() => hasher.digest({ length })).toThrow(refusal(/gives 32 bytes/));
  }
  expect(() => hasher.squeeze(33)).toThrow(refusal(/not 33/));
  expect(hasher.squeeze(30)).toEqual(hash256(data).slice(0, 30));
  expect(() => hasher.squeeze(3)).toThrow(refusal(/not 33/));
  expect(hasher.squeeze(2)).toEqual(hash256(data).slice(30));
});

test("only CXOF128 takes a customization string, of up to 256 bytes", async () => {
  for (const [hash, length, cause] of [
    [asconHash256, 1, /unknown property "customization"/],
    [asconXof128, 1, /unknown property "customization"/],
    [xoodyakHash, 1, /unknown property "customization"/],
    [asconCxof128, 257, /up to 256 bytes; this one has 257/],
  ]) {
    const options = { customization: counting(length) };
    await expect(hash.digest(data, options)).rejects.toEqual(refusal(cause));
    await expect(hash.create(options)).rejects.toEqual(refusal(cause));
  }
});

test("long work captures the customization string, and yields", async () => {
  const [long, customization] = [new Uint8Array(8e6), counting(9)];
  const expected = (await asconCxof128.create({ customization })).update(long).digest();
  const pending = asconCxof128.digest(long, { customization });
  customization.fill(0);
  expect(await countTurns(pending)).toBeGreaterThan(1);
  expect(await pending).toEqual(expected);
});
