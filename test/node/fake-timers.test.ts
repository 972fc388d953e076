import { Worker } from "node:worker_threads";
import { delirium, lightmacAes, xoodyak, xoodyakHash } from "elephant-lwc";
import { createPool } from "elephant-lwc/pool";
import { decryptRange, decryptStream, encryptStream } from "elephant-lwc/stream";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { countTurns, expectSameBytes, through } from "../support/library.js";
import { counting, seededBytes } from "../support/vectors.js";

const key = await delirium.importKey(counting(16));
const serialKey = await xoodyak.importKey(counting(16));
const macKey = await lightmacAes.importKey(counting(32));
/** More slices than a turn takes, even while the clock stands still. */
const LONG = seededBytes("fake timers", 6 << 20);

async function streamBack(key, options = {}) {
  const stream = Buffer.concat((await through(encryptStream(key, options), LONG)).parts);
  expectSameBytes(await decryptRange(key, stream, 0, Infinity, options), LONG);
  return Buffer.concat((await through(decryptStream(key, options), stream)).parts);
}

/** Each gives LONG back. */
const CALLS = {
  "a long message": async (options) => key.open(await key.seal(LONG, options), options),
  "a stream": (options) => streamBack(key, options),
  "a stream in lanes": (options) => streamBack(serialKey, options),
  async "a batch"(options) {
    const items = Array.from({ length: 96 }, (_, i) => ({
      key,
      data: LONG.subarray(i << 16, (i + 1) << 16),
    }));
    const sealed = await delirium.sealMany(items, options);
    return Buffer.concat(
      await delirium.openMany(
        sealed.map((data) => ({ key, data })),
        options,
      ),
    );
  },
};

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

describe.each([
  ["Vitest's default fakes", () => vi.useFakeTimers()],
  [
    "fake timers and a fake clock",
    () =>
      vi.useFakeTimers({
        toFake: ["setTimeout", "setInterval", "setImmediate", "Date", "performance"],
      }),
  ],
  ["a spy that never fires", () => vi.spyOn(globalThis, "setImmediate").mockReturnValue({})],
  ["a stub that never fires", () => vi.stubGlobal("setImmediate", () => ({}))],
])("under %s", (_, fake) => {
  test.each(Object.entries(CALLS))("%s finishes with no time advanced", async (_, call) => {
    fake();
    expectSameBytes(await call({}), LONG);
  });

  test("so do a hash and a MAC", async () => {
    const expected = [(await xoodyakHash.create()).update(LONG).digest(), macKey.signSync(LONG)];
    fake();
    expect(await Promise.all([xoodyakHash.digest(LONG), macKey.sign(LONG)])).toEqual(expected);
  });

  test("an abort rejects", async () => {
    fake();
    const controller = new AbortController();
    const call = key.seal(LONG, { signal: controller.signal });
    controller.abort("stop");
    await expect(call).rejects.toBe("stop");
  });

  test("a call that began then ends after they are gone, and later ones still yield", async () => {
    fake();
    const early = key.seal(LONG);
    vi.useRealTimers();
    vi.unstubAllGlobals();
    vi.restoreAllMocks();
    expectSameBytes(key.openSync(await early), LONG);
    expect(await countTurns(key.seal(LONG))).toBeGreaterThan(0);
  });
});

test("a pool works under fake timers, and leaves none of them pending", async () => {
  const script = new URL("../../dist/worker.js", import.meta.url);
  vi.useFakeTimers();
  const pool = await createPool({ size: 1, createWorker: () => new Worker(script) });
  onTestFinished(() => pool.close());
  for (const call of Object.values(CALLS)) expectSameBytes(await call({ pool }), LONG);
  expect(vi.getTimerCount()).toBe(0);
});
