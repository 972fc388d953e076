import { getEventListeners } from "node:events";
import { delirium } from "elephant-lwc";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { expectMemoryWiped } from "../support/instances.js";
import {
  allocationsDuring,
  BACKENDS,
  countTurns,
  expectSameBytes,
  isZero,
  PATHS,
  runScript,
} from "../support/library.js";
import { IS_ENDURANCE } from "../support/settings.js";
import { counting, seededBytes } from "../support/vectors.js";

const key = await delirium.importKey(counting(16));
const nonce = counting(12);
/** A turn covers at most 5 MB, however fast the machine is. */
const message = seededBytes("long", 24_000_000);
const ciphertext = key.encryptSync(nonce, message);
const DIRECTIONS = [
  { method: "encrypt", input: message, output: ciphertext },
  { method: "decrypt", input: ciphertext, output: message },
];

describe.each(DIRECTIONS)("a long $method", ({ method, input, output }) => {
  test("lets the event loop turn, and leaves the window wiped in between", async () => {
    const pending = key[method](nonce, input, { onProgress: expectMemoryWiped });
    expect(await countTurns(pending)).toBeGreaterThan(3);
    expectSameBytes(await pending, output);
  });

  test("reports progress that rises to the total", async () => {
    const reports = [];
    await key[method](nonce, input, { onProgress: (done, total) => reports.push({ done, total }) });
    const done = reports.map((report) => report.done);
    expect(done.length).toBeGreaterThan(3);
    expect(done).toEqual(done.map(Math.floor).sort((a, b) => a - b));
    expect(done.at(-1)).toBe(message.length);
    expect(reports.every(({ total }) => total === message.length)).toBe(true);
  });

  test.each(["an abort", "an error from onProgress"])(
    "stops at %s and wipes its copy",
    async (cause) => {
      const controller = new AbortController();
      const reason = new Error("enough");
      let reportsSinceStop = 0;
      function onProgress(done, total) {
        if (done < 0.6 * total) return;
        reportsSinceStop++;
        if (cause === "an abort") controller.abort(reason);
        else throw reason;
      }
      const allocations = await allocationsDuring(() =>
        expect(key[method](nonce, input, { signal: controller.signal, onProgress })).rejects.toBe(
          reason,
        ),
      );
      expect(reportsSinceStop).toBe(1);
      const secrets = allocations.filter((array) => array.length > 16);
      expect(secrets.map((array) => array.length)).toContain(output.length);
      expect(secrets.every(isZero)).toBe(true);
    },
  );

  test("finishes although its key is destroyed meanwhile", async () => {
    const shortLived = await delirium.importKey(counting(16));
    const pending = shortLived[method](nonce, input);
    shortLived.destroy();
    expectSameBytes(await pending, output);
  });
});

test.each(PATHS)("$path honours a signal that is already aborted", async ({ length }) => {
  const signal = AbortSignal.abort();
  await expect(key.seal(counting(length), { signal })).rejects.toBe(signal.reason);
});

test("a short message reports once, and counts its associated data", async () => {
  const onProgress = vi.fn();
  await key.seal(counting(30), { associatedData: counting(5), onProgress });
  expect(onProgress.mock.calls).toEqual([[35, 35]]);
});

test("many calls share one listener on a signal, and remove it", async () => {
  const { signal } = new AbortController();
  const calls = Array.from({ length: 20 }, () =>
    key.seal(message.subarray(0, 200_000), { signal }),
  );
  expect(getEventListeners(signal, "abort")).toHaveLength(1);
  await Promise.all(calls);
  expect(getEventListeners(signal, "abort")).toHaveLength(0);
});

test("operations interleave on one window without mixing", async () => {
  const other = await delirium.importKey(seededBytes("other", 16));
  const onProgress = () => other.sealSync(counting(100));
  const [first, second, opened] = await Promise.all([
    key.encrypt(nonce, message, { onProgress }),
    other.encrypt(nonce, message),
    key.decrypt(nonce, ciphertext),
  ]);
  expectSameBytes(first, ciphertext);
  expectSameBytes(second, other.encryptSync(nonce, message));
  expectSameBytes(opened, message);
});

test.each([[["setImmediate"]], [["setImmediate", "MessageChannel"]]])(
  "work goes on without %s",
  async (missing) => {
    onTestFinished(vi.unstubAllGlobals);
    for (const name of missing) vi.stubGlobal(name, undefined);
    expectSameBytes(await key.encrypt(nonce, message), ciphertext);
  },
);

test.each(BACKENDS)(
  "$name on $backend leaves nothing in WebAssembly memory",
  async ({ aead, backend }) => {
    const key = await aead.importKey(seededBytes("wipe", 16), { backend });
    expectMemoryWiped();
    for (const length of [0, 1, 100, 3000, 70_000, 200_000]) {
      const options = { associatedData: message.subarray(0, length >> 2) };
      const sealed = await key.seal(message.subarray(0, length), options);
      expectMemoryWiped();
      await key.open(sealed, options);
      expectMemoryWiped();
    }
  },
);

const MIB = IS_ENDURANCE ? 1024 : 192;

test(`${MIB} MiB go through a small window, with one copy and a live event loop`, () => {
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
    const message = Buffer.alloc(${MIB} * 2 ** 20, "a pattern of 23 letters");
    const peak = () => 1024 * process.resourceUsage().maxRSS;
    let turns = 0;
    (function tick() { turns++; setImmediate(tick).unref(); })();

    const before = peak();
    const sealed = await key.seal(message);
    const afterSeal = peak();
    const opened = await key.open(sealed);
    console.log(JSON.stringify({
      growth: [afterSeal - before, peak() - afterSeal],
      isSame: message.equals(opened),
      wasmBytes: memory.buffer.byteLength,
      turns,
    }));
  `);
  expect(report.isSame).toBe(true);
  expect(report.wasmBytes).toBeLessThanOrEqual(2 * 2 ** 20);
  expect(Math.max(...report.growth)).toBeLessThan((MIB + 50) * 2 ** 20);
  expect(report.turns).toBeGreaterThan(0.58 * MIB);
});
