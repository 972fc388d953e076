import { setTimeout as sleep } from "node:timers/promises";
import { createPassphraseKey, readEnvelope } from "elephant-lwc/passphrase";
import { afterEach, describe, expect, test, vi } from "vitest";
import { BODIES, PASSPHRASE, passphraseWith, readWhole, whole } from "../support/envelopes.js";
import { expectMemoryWiped } from "../support/instances.js";
import { countTurns, expectSameBytes, isZero, lwcError, runScript } from "../support/library.js";
import { counting, seededBytes } from "../support/vectors.js";

const key = await passphraseWith();
const data = counting(70);
const [message, stream] = [await key.seal(data), await BODIES.stream.seal(key, data)];
const withCost = (envelope: Uint8Array, cost: number) => envelope.with(4, cost);

afterEach(() => {
  vi.unstubAllGlobals();
  expectMemoryWiped();
});

/** The tables that scrypt allocates from now on, which `check` may refuse. */
function watchTables(check = (_tables) => {}) {
  const tables = [];
  const construct = (target, args) => {
    const isTable = args[0] >= 2 ** 18;
    if (isTable) check(tables);
    const array = new target(...args);
    if (isTable) tables.push(array);
    return array;
  };
  vi.stubGlobal("Int32Array", new Proxy(Int32Array, { construct }));
  return tables;
}

const isWiped = (table) => Buffer.from(table.buffer).equals(Buffer.alloc(table.byteLength));

test("by default it costs 128 MiB, and lets the event loop turn", async () => {
  const tables = watchTables();
  const pending = (await createPassphraseKey(PASSPHRASE)).seal(data);
  expect(await countTurns(pending)).toBeGreaterThan(5);
  expect(readEnvelope(await pending)).toStrictEqual({
    algorithm: "delirium",
    body: "message",
    cost: 17,
  });
  expect(tables.map(({ byteLength }) => byteLength)).toEqual([2 ** 27]);
});

test("a wrong passphrase is a wrong key, by every way in", async () => {
  const other = await passphraseWith({}, `${PASSPHRASE} `);
  const wrong = lwcError("WRONG_KEY", /another passphrase/);
  await expect(other.open(message)).rejects.toEqual(wrong);
  await expect(other.openText(await key.sealText("a"))).rejects.toEqual(wrong);
  await expect(whole(other.decryptStream(), stream)).rejects.toEqual(wrong);
  await expect(other.openStream(stream)).rejects.toEqual(wrong);
});

test("an accent may be composed either way, and the envelope brings its own cost", async () => {
  const sealed = await (await passphraseWith({ cost: 11 }, "caf\u00e9")).seal(data);
  expect(await (await createPassphraseKey("cafe\u0301")).open(sealed)).toEqual(data);
});

test.each([
  [{}, 19, 18],
  [{ cost: 19 }, 20, 19],
  [{ maxCost: 10 }, 11, 10],
])("with %o, a cost of %i is refused before any allocation", async (options, cost, limit) => {
  const reader = await createPassphraseKey(PASSPHRASE, options);
  const tables = watchTables();
  const refusal = lwcError("TOO_LARGE", new RegExp(`cost of ${cost} .* maxCost is ${limit}`));
  await expect(reader.open(withCost(message, cost))).rejects.toEqual(refusal);
  await expect(whole(reader.decryptStream(), withCost(stream, cost))).rejects.toEqual(refusal);
  await expect(reader.openStream(withCost(stream, cost))).rejects.toEqual(refusal);
  expect(tables).toEqual([]);
  await reader.open(message);
  expect(tables).toHaveLength(1);
});

test("it seals nothing that it would refuse to open", async () => {
  const reader = await createPassphraseKey(PASSPHRASE, { maxCost: 12 });
  await expect(reader.seal(data)).rejects.toEqual(lwcError("TOO_LARGE", /cost of 17/));
});

test("many calls at once hold one table at a time", async () => {
  const tables = watchTables((earlier) => expect(earlier.every(isWiped)).toBe(true));
  const slow = await passphraseWith({ cost: 13 });
  const sealed = await Promise.all([1, 2, 3].map((length) => slow.seal(counting(length))));
  expect(sealed.map(({ length }) => length)).toEqual([81, 82, 83]);
  expect(tables).toHaveLength(3);
});

test("a lack of memory for the table is named, and later calls work", async () => {
  watchTables(() => new ArrayBuffer(2 ** 53));
  await expect(key.open(message)).rejects.toEqual(lwcError("OUT_OF_MEMORY", /scrypt's 1 MiB/));
  vi.unstubAllGlobals();
  expect(await key.open(message)).toEqual(data);
});

describe.each([
  ["a message", (signal) => key.open(withCost(message, 16), { signal })],
  ["a file", (signal) => key.openStream(withCost(stream, 16), { signal })],
  [
    "a stream",
    (signal) =>
      new Blob([withCost(stream, 16)])
        .stream()
        .pipeThrough(key.decryptStream())
        .pipeTo(new WritableStream(), { signal }),
  ],
])("an abort of %s", (_, start) => {
  test("stops scrypt early and wipes its table, and one in line never begins", async () => {
    const tables = watchTables();
    const controller = new AbortController();
    const calls = Promise.allSettled([start(controller.signal), start(controller.signal)]);
    await vi.waitUntil(() => tables.length > 0, { interval: 1 });
    const [table] = tables;
    // How far it came, as seen when it wipes.
    let wasFull = true;
    table.fill = (zero) => {
      wasFull = table.at(-1) !== 0;
      return Object.getPrototypeOf(table).fill.call(table, zero);
    };
    controller.abort("stop");
    expect((await calls).map(({ reason }) => reason)).toEqual(["stop", "stop"]);
    await vi.waitUntil(() => table[0] === 0, 5000);
    await sleep(20);
    expect([wasFull, isWiped(table), tables.length]).toEqual([false, true, 1]);
    expect(await key.open(message)).toEqual(data);
  });
});

test("a call captures its inputs, and outlives its key", async () => {
  const doomed = await passphraseWith();
  const long = seededBytes("passphrase", 200_000);
  const [input, associatedData] = [long.slice(), data.slice()];
  const [pending, text] = [doomed.seal(input, { associatedData }), doomed.sealText("\ufeffa")];
  const transform = doomed.decryptStream();
  for (const bytes of [input, associatedData]) bytes.fill(0);
  doomed.destroy();
  const sealed = await pending;
  const opening = key.open(sealed, { associatedData: data });
  expect(isZero(sealed.fill(0))).toBe(true);
  expectSameBytes(await opening, long);
  expect(await key.openText(await text)).toBe("\ufeffa");
  expect(await whole(transform, stream)).toEqual(data);
  await expect(doomed.open(message)).rejects.toEqual(lwcError("KEY_DESTROYED"));
  await expect(readWhole(doomed, stream)).rejects.toEqual(lwcError("KEY_DESTROYED"));
});

test("a file costs one scrypt, however often it is read", async () => {
  const tables = watchTables();
  const file = await key.openStream(stream);
  for (const at of [0, 9, 60]) expect(await file.read(at, at + 2)).toEqual(data.slice(at, at + 2));
  expect(tables).toHaveLength(1);
});

test("a run that waits for a fake timer does not hold up later ones for good", () => {
  const text = runScript(`
    import { createPassphraseKey } from "elephant-lwc/passphrase";
    const [slow, quick] = await Promise.all([16, 10].map((cost) => createPassphraseKey("a", { cost })));
    const real = setTimeout;
    const stalled = new Promise((resolve) => (globalThis.setTimeout = resolve));
    slow.sealText("a");
    await stalled;
    globalThis.setTimeout = real;
    console.log(JSON.stringify(await quick.openText(await quick.sealText("b"))));
  `);
  expect(text).toBe("b");
});

test("an aborted call does not keep the process alive, nor leave a rejection", () => {
  const outcome = runScript(`
    import { createPassphraseKey } from "elephant-lwc/passphrase";
    const key = await createPassphraseKey("a", { cost: 15 });
    const error = await key.sealText("a", { signal: AbortSignal.timeout(1) }).catch((error) => error);
    console.log(JSON.stringify(error.name));
  `);
  expect(outcome).toBe("TimeoutError");
});

test.each([
  ["", {}, "INVALID_ARGUMENT", /^passphrase is empty/],
  ["a\udc00", {}, "INVALID_ARGUMENT", /^passphrase has a lone surrogate/],
  [data, {}, "INVALID_ARGUMENT", /^passphrase must be a string/],
  ["a".repeat(65537), {}, "TOO_LARGE", /^passphrase takes up to 65536/],
  ["a", { cost: 9 }, "INVALID_ARGUMENT", /^cost .* 10 to 20, not 9/],
  ["a", { cost: 21 }, "INVALID_ARGUMENT", /^cost .* not 21/],
  ["a", { cost: "12" }, "INVALID_ARGUMENT", /^cost .* not a string/],
  ["a", { maxCost: 21 }, "INVALID_ARGUMENT", /^maxCost .* not 21/],
  ["a", { cost: 15, maxCost: 14 }, "INVALID_ARGUMENT", /^maxCost .* 15 to 20, not 14/],
  ["a", { N: 1024 }, "INVALID_ARGUMENT", /unknown property "N"/],
])("bad argument number %# is named", async (passphrase, options, code, cause) => {
  await expect(createPassphraseKey(passphrase, options)).rejects.toEqual(lwcError(code, cause));
});
