import { AsyncLocalStorage } from "node:async_hooks";
import { Worker } from "node:worker_threads";
import { delirium } from "elephant-lwc";
import { createPool } from "elephant-lwc/pool";
import { decryptRange, decryptStream, encryptStream } from "elephant-lwc/stream";
import { describe, expect, onTestFinished, test } from "vitest";
import { runScript, runScriptAsItIs, through } from "../support/library.js";
import { counting, seededBytes } from "../support/vectors.js";

const key = await delirium.importKey(counting(16));
const LONG = seededBytes("scheduler", 3 << 20);
const STREAM = Buffer.concat((await through(encryptStream(key), LONG)).parts);

const nextTurn = () => new Promise(setImmediate);

/** What `promise` gives before the event loop turns. */
const atOnce = (promise) => Promise.race([promise.catch((reason) => reason), nextTurn()]);

/** `asked` resolves when its worker has been sent an order, which it never answers. */
async function silentPool() {
  let notify: () => void;
  const asked = new Promise((resolve) => {
    notify = resolve;
  });
  function createWorker() {
    const worker = new Worker(new URL("../../dist/worker.js", import.meta.url));
    const post = worker.postMessage.bind(worker);
    worker.postMessage = (order, transfer) =>
      order.kind === "greeting" ? post(order, transfer) : notify();
    return worker;
  }
  const pool = await createPool({ size: 1, createWorker });
  onTestFinished(() => pool.close());
  return { pool, asked };
}

describe("an abort rejects before the event loop turns", () => {
  const items = Array(100).fill({ key, data: LONG.subarray(0, 30_000) });
  const CALLS = Object.entries({
    seal: (options) => key.seal(LONG, options),
    sealMany: (options) => delirium.sealMany(items, options),
    decryptRange: (options) => decryptRange(key, STREAM, 0, Infinity, options),
  });

  test.each(CALLS)("when %s waits for a turn", async (_, call) => {
    const controller = new AbortController();
    const pending = call({ signal: controller.signal });
    controller.abort("stop");
    expect(await atOnce(pending)).toBe("stop");
  });

  test.each(CALLS)("when %s waits for a pool", async (_, call) => {
    const { pool, asked } = await silentPool();
    const controller = new AbortController();
    const pending = call({ pool, signal: controller.signal });
    await asked;
    await nextTurn();
    controller.abort("stop");
    expect(await atOnce(pending)).toBe("stop");
  });

  test("when both ends of a stream wait for a pool", async () => {
    const { pool, asked } = await silentPool();
    const { readable, writable } = decryptStream(key, { pool });
    const writer = writable.getWriter();
    const ends = [writer.write(STREAM.subarray(0, 200_000)).then(() => writer.close())];
    ends.push(readable.getReader().read());
    await asked;
    await nextTurn();
    writer.abort("stop").catch(() => {});
    expect(await Promise.all(ends.map(atOnce))).toEqual(["stop", "stop"]);
  });

  test.each([
    ["later", (abort) => setImmediate(abort)],
    ["from within its read", (abort) => abort()],
  ])("when a range waits for a source, and is aborted %s", async (_, when) => {
    const controller = new AbortController();
    const aborted = new Promise((resolve) => controller.signal.addEventListener("abort", resolve));
    const read = () => new Promise(() => when(() => controller.abort("stop")));
    const pending = decryptRange(key, { size: 999, read }, 0, 1, { signal: controller.signal });
    pending.catch(() => {});
    await aborted;
    expect(await atOnce(pending)).toBe("stop");
  });

  test("when a hash waits for its module", () => {
    const reason = runScriptAsItIs(`
      import { xoodyakHash } from "elephant-lwc";
      WebAssembly.instantiate = () => new Promise(() => {});
      const controller = new AbortController();
      const pending = xoodyakHash.digest(new Uint8Array(1), { signal: controller.signal });
      setImmediate(() => setImmediate(() => controller.abort("stop")));
      console.log(JSON.stringify(await pending.catch((reason) => reason)));
    `);
    expect(reason).toBe("stop");
  });
});

test("callbacks run in the async context of their own call", async () => {
  const storage = new AsyncLocalStorage();
  const seen = await Promise.all(
    ["first", "second"].map((name) =>
      storage.run(name, async () => {
        const stores = new Set();
        const note = () => stores.add(storage.getStore());
        const read = (at, length) => note() && STREAM.subarray(at, at + length);
        await key.seal(LONG, { onProgress: note });
        await decryptRange(key, { size: STREAM.length, read }, 0, Infinity);
        return [...stores];
      }),
    ),
  );
  expect(seen).toEqual([["first"], ["second"]]);
});

/**
 * Makes `count` calls at once, and counts rather than times: the promises that they make, and the
 * most slices between two turns of the event loop. The clock stands still, so only slices count.
 */
function load(call: string, count: number) {
  return runScript(`
    import { promiseHooks } from "node:v8";
    const { delirium } = await import("elephant-lwc");
    const { decryptRange, encryptStream } = await import("elephant-lwc/stream");
    let [promises, slices, mostSlices] = [0, 0, 0];
    const { addon, watchAddon } = await import("./test/support/addon.js");
    watchAddon(() => {}, (name, length) => length > 0 && /take_text|run_chunks/.test(name) && slices++);
    const { instantiate } = WebAssembly;
    if (!addon) WebAssembly.instantiate = async (bytes) => {
      WebAssembly.instantiate = instantiate;
      const { module, instance: { exports } } = await instantiate(bytes);
      const counted = (name) => (...args) => (args[1] > 0 && slices++, exports[name](...args));
      const steps = { take_text: counted("take_text"), run_chunks: counted("run_chunks") };
      return { module, instance: { exports: { ...exports, ...steps } } };
    };
    const key = await delirium.importKey(new Uint8Array(16));
    const encrypt = (bytes) => new Response(new Blob([bytes]).stream().pipeThrough(encryptStream(key))).arrayBuffer();
    const [short, long] = [new Uint8Array(1000), new Uint8Array(100_000)];
    const stream = await encrypt(short);
    performance.now = () => 0;
    (function tick() {
      [mostSlices, slices] = [Math.max(mostSlices, slices), 0];
      setImmediate(tick).unref();
    })();
    promiseHooks.onInit(() => promises++);
    await Promise.all(Array.from({ length: ${count} }, () => ${call}));
    console.log(JSON.stringify({ promises: promises / ${count}, mostSlices: Math.max(mostSlices, slices) }));
  `);
}

test.each(["decryptRange(key, stream, 0, 10)", "encrypt(short)", "key.seal(long)"])(
  "ten times as many of %s cost ten times as much, and block no longer",
  (call) => {
    const [few, many] = [200, 2000].map((count) => load(call, count));
    expect(many.promises).toBeLessThan(1.25 * few.promises);
    expect(many.mostSlices).toBeGreaterThan(0);
    // The counter may see the end of one turn and the start of the next.
    expect(many.mostSlices).toBeLessThanOrEqual(2 * 64);
  },
);

test("where each request has its own timers, long calls take turns and a dead one holds up none", () => {
  const { firstEnd, starts } = runScript(`
    globalThis.WebSocketPair = class {};
    const real = setTimeout;
    let isDead = false;
    globalThis.setTimeout = (callback, delay) => (isDead ? 1 : real(callback, delay));
    const { delirium } = await import("elephant-lwc");
    const key = await delirium.importKey(new Uint8Array(16));
    const long = new Uint8Array(4e7);
    isDead = true;
    key.seal(long);
    isDead = false;
    const events = [];
    await Promise.all([0, 1, 2].map((i) =>
      key.seal(long, { onProgress: (done, total) => events.push(done === total ? "end" : i) })));
    console.log(JSON.stringify({ firstEnd: events.indexOf("end"), starts: [0, 1, 2].map((i) => events.indexOf(i)) }));
  `);
  expect(Math.min(...starts)).toBe(0);
  expect(Math.max(...starts)).toBeLessThan(firstEnd);
});
