import { existsSync } from "node:fs";
import { Worker } from "node:worker_threads";
import { delirium, dumbo } from "elephant-lwc";
import { createPool } from "elephant-lwc/pool";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { modelEncrypt } from "../model/aead.js";
import { withBitFlipped } from "../support/conformance.js";
import { expectMemoryWiped } from "../support/instances.js";
import {
  allocationsDuring,
  BACKENDS,
  expectSameBytes,
  isZero,
  lwcError,
  runScript,
} from "../support/library.js";
import { FASTEST, hasLongVectors, longVectors } from "../support/settings.js";
import {
  BLOCK_LENGTH,
  counting,
  isElephant,
  isV1,
  oncePerName,
  seededBytes,
  seededCase,
  sha256,
} from "../support/vectors.js";

const SCRIPT = new URL("../../dist/worker.js", import.meta.url);

/** A pool that lets the test see its workers and what they are sent. */
async function watchedPool(size = 2, create = () => new Worker(SCRIPT)) {
  const workers = [];
  const orders = [];
  function createWorker() {
    const worker = create();
    const post = worker.postMessage.bind(worker);
    worker.postMessage = (order, transfer) => {
      if (order.kind !== "greeting") orders.push({ worker, ...order });
      post(order, transfer);
    };
    workers.push(worker);
    return worker;
  }
  return { pool: await createPool({ size, createWorker }), workers, orders };
}

async function ownPool(...args) {
  const watched = await watchedPool(...args);
  onTestFinished(() => watched.pool.close());
  return watched;
}

/** Runs `source` in a worker, and then the real script. */
function workerAfter(source: string) {
  const port = 'const { parentPort } = require("node:worker_threads");';
  return new Worker(`${port} ${source}; import(${JSON.stringify(SCRIPT)})`, { eval: true });
}

const { pool, orders } = await watchedPool(3);
afterAll(() => pool.close());

const key = await dumbo.importKey(counting(16));
const nonce = counting(12);
const message = seededBytes("pool", 24_000_011);
const ciphertext = key.encryptSync(nonce, message);

/** One back end is enough for v1, whose kernels are v2's, and for the others, which are never split. */
const POOLED = BACKENDS.filter(({ name }) => !/^(sundae-gift-(0|64|128)|colm0)$/.test(name)).filter(
  ({ name, backend }) => backend === FASTEST || (isElephant(name) && !isV1(name)),
);

const splitCase = oncePerName((name) => {
  const inputs = seededCase("split", 33, 100_003, name);
  return { inputs, answer: modelEncrypt(name, inputs) };
});

describe.each(POOLED)("$name on $backend", ({ aead, name, backend }) => {
  /** Encrypts and decrypts on the pool, and sees that workers did it. */
  async function roundTrip({ key: raw, nonce, ad: associatedData, message }) {
    const key = await aead.importKey(raw, { backend });
    orders.length = 0;
    const output = await key.encrypt(nonce, message, { associatedData, pool });
    expectSameBytes(await key.decrypt(nonce, output, { associatedData, pool }), message);
    // Shares are counted, since a quick worker may rightly be given all of them.
    if (!isElephant(name)) expect(orders).toEqual([]);
    else if (message.length > 100_000)
      expect(new Set(orders.map(({ forkAt }) => forkAt)).size).toBeGreaterThan(1);
    expectMemoryWiped();
    return output;
  }

  test("a split message agrees with the model", async () => {
    const { inputs, answer } = splitCase(name);
    expectSameBytes(await roundTrip(inputs), answer);
  });

  test("lengths around the edges of pieces give the bytes of one thread", async () => {
    const slice = 3072 * BLOCK_LENGTH[name];
    const lengths = [2, 3, 13].flatMap((n) => [-1, 0, 1, 25].map((by) => n * slice + by));
    for (const [adLength, length] of [
      ...lengths.map((each) => [each % 50, each]),
      [200_000, 0],
      [200_000, 7],
    ]) {
      const inputs = seededCase("edges", adLength, length, name);
      const key = await aead.importKey(inputs.key, { backend });
      const alone = key.encryptSync(inputs.nonce, inputs.message, { associatedData: inputs.ad });
      expectSameBytes(await roundTrip(inputs), alone);
    }
  });

  test("a split batch gives the bytes of one thread, and null for forgeries", async () => {
    const key = await aead.importKey(counting(16), { backend });
    const items = Array.from({ length: 3000 }, (_, i) => ({
      key,
      nonce: seededBytes(`${i}`, aead.nonceLength),
      data: message.subarray(i, i + (i === 1500 ? 300_000 : i % 400)),
    }));
    orders.length = 0;
    const outputs = await aead.encryptMany(items, { pool });
    expect(new Set(orders.map(({ kind }) => kind))).toEqual(
      new Set(!isElephant(name) ? ["batch"] : ["batch", "pass"]),
    );
    expect(sha256(...outputs)).toBe(
      sha256(...items.map(({ nonce, data }) => key.encryptSync(nonce, data))),
    );

    const received = items.map((item, i) => ({
      ...item,
      data: i % 9 === 0 ? withBitFlipped(outputs[i], i) : outputs[i],
    }));
    const opened = await aead.decryptMany(received, { pool, out: new Uint8Array(1e6) });
    expect(opened.map((bytes) => bytes && sha256(bytes))).toEqual(
      items.map(({ data }, i) => (i % 9 === 0 ? null : sha256(data))),
    );
  });

  if (!hasLongVectors(name)) return;

  test("the longest vectors in LWC_VECTORS hold", async () => {
    for (const { seed, adLength, messageLength, sha256: digest } of longVectors(name)) {
      // The rest never reach a worker.
      if (adLength + messageLength < 90_000) continue;
      expect(sha256(await roundTrip(seededCase(seed, adLength, messageLength, name)))).toBe(digest);
    }
  });
});

test("calls of several algorithms share a pool at once", async () => {
  const other = await delirium.importKey(counting(16));
  const [first, sealed, opened] = await Promise.all([
    key.encrypt(nonce, message, { pool }),
    other.seal(message, { pool }),
    key.decrypt(nonce, ciphertext, { pool }),
  ]);
  expectSameBytes(first, ciphertext);
  expectSameBytes(other.openSync(sealed), message);
  expectSameBytes(opened, message);
});

test("each key of a batch is sent with its own back end", async () => {
  const keys = await Promise.all(
    delirium.backends.map((backend) => delirium.importKey(counting(16), { backend })),
  );
  const items = Array.from({ length: 900 }, (_, i) => ({
    key: keys[i % keys.length],
    nonce,
    data: message.subarray(i, i + 2000),
  }));
  orders.length = 0;
  expect(sha256(...(await delirium.encryptMany(items, { pool })))).toBe(
    sha256(...items.map(({ key, data }) => key.encryptSync(nonce, data))),
  );
  expect(new Set(orders.map(({ recipe }) => `${recipe.id} ${recipe.row}`)).size).toBe(keys.length);
});

test("the caller's buffers are neither detached nor needed after the call", async () => {
  const input = message.slice(0, 1_000_000);
  const pending = key.encrypt(nonce, input, { pool });
  input.fill(7);
  expectSameBytes(await pending, key.encryptSync(nonce, message.subarray(0, 1_000_000)));
  expectSameBytes(input, new Uint8Array(1_000_000).fill(7));
});

test("no worker is asked to decrypt a forgery", async () => {
  orders.length = 0;
  await expect(key.decrypt(nonce, withBitFlipped(ciphertext, 8e7), { pool })).rejects.toEqual(
    lwcError("AUTHENTICATION_FAILED"),
  );
  expect(new Set(orders.map(({ hasOutput }) => hasOutput))).toEqual(new Set([false]));
});

test("progress rises to the total", async () => {
  const done = [];
  await key.decrypt(nonce, ciphertext, { pool, onProgress: (bytes) => done.push(bytes) });
  expect(done.length).toBeGreaterThan(3);
  expect(done).toEqual(done.toSorted((a, b) => a - b));
  expect(done.at(-1)).toBe(message.length);
});

test("an abort stops the work, wipes what comes back, and leaves the pool usable", async () => {
  const { pool, workers, orders } = await ownPool();
  const returned = [];
  for (const worker of workers) worker.on("message", ({ buffers }) => returned.push(...buffers));
  const controller = new AbortController();
  const onProgress = (done) => done > 0 && controller.abort();
  const allocations = await allocationsDuring(() =>
    expect(
      key.encrypt(nonce, message, { pool, signal: controller.signal, onProgress }),
    ).rejects.toThrow(/abort/),
  );
  await expect.poll(() => returned).toHaveLength(2 * orders.length);
  expect(orders.reduce((sum, { inputLength }) => sum + inputLength, 0)).toBeLessThan(
    message.length / 2,
  );
  const held = returned
    .filter(({ byteLength }) => byteLength > 0)
    .map((each) => new Uint8Array(each));
  expect([...held, ...allocations.filter(({ length }) => length > 16)].every(isZero)).toBe(true);
  expectSameBytes(await key.encrypt(nonce, message, { pool }), ciphertext);
});

describe("a worker", () => {
  const onFirstOrder = (action: string) => `
    const on = parentPort.on.bind(parentPort);
    parentPort.on = (event, listener) => on(event, (order) => order.kind === "greeting" ? listener(order) : ${action})`;

  test.each([
    ["exits", "process.exit(3)", /exited with code 3/],
    ["throws", "JSON.parse('{')", /failed \(SyntaxError/],
    ["talks nonsense", "parentPort.postMessage(null)", /something other/],
  ])("that %s gives WORKER_FAILED and is replaced", async (_, action, reason) => {
    let count = 0;
    const { pool } = await ownPool(2, () => workerAfter(count++ === 0 ? onFirstOrder(action) : ""));
    await expect(key.encrypt(nonce, message, { pool })).rejects.toEqual(
      lwcError("WORKER_FAILED", reason),
    );
    expectSameBytes(await key.encrypt(nonce, message, { pool }), ciphertext);
  });

  test("that falls silent gives WORKER_FAILED", async () => {
    const { pool, orders } = await ownPool(1, () => workerAfter(onFirstOrder("0")));
    vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
    onTestFinished(() => void vi.useRealTimers());
    const outcome = key.encrypt(nonce, message, { pool }).catch((error) => error);
    while (orders.length === 0) await new Promise(setImmediate);
    vi.advanceTimersByTime(20_000);
    expect(await outcome).toEqual(lwcError("WORKER_FAILED", /did not answer/));
  });

  test("that is busy leaves the next share to another", async () => {
    const { pool, workers, orders } = await ownPool(3, () => workerAfter(onFirstOrder("0")));
    const outcome = key.encrypt(nonce, message, { pool }).catch((error) => error);
    await expect.poll(() => orders.length).toBeGreaterThanOrEqual(3);
    expect(orders.slice(0, 3).map(({ worker }) => workers.indexOf(worker))).toEqual([0, 1, 2]);
    await pool.close();
    expect(await outcome).toEqual(lwcError("POOL_CLOSED"));
  });

  test("that dies while idle harms no call", async () => {
    const { pool, workers } = await ownPool();
    await workers[0].terminate();
    expectSameBytes(await key.encrypt(nonce, message, { pool }), ciphertext);
    expect(workers).toHaveLength(3);
  });

  test("that cannot start fails createPool", async () => {
    const missing = new URL("missing.js", SCRIPT);
    expect(existsSync(missing)).toBe(false);
    await expect(createPool({ createWorker: () => new Worker(missing) })).rejects.toEqual(
      lwcError("WORKER_FAILED", /missing\.js/),
    );
  });

  test("may have the interface of a Web Worker, on both sides", async () => {
    const scope = `
      globalThis.WorkerGlobalScope = class {};
      globalThis.addEventListener = (event, listener) => parentPort.on(event, (data) => listener({ data }));
      globalThis.postMessage = (reply, transfer) => parentPort.postMessage(reply, transfer);
      const { getBuiltinModule } = process;
      process.getBuiltinModule = (name) => (name === "worker_threads" ? undefined : getBuiltinModule(name))`;
    const { pool } = await ownPool(2, () => {
      const worker = workerAfter(scope);
      return {
        postMessage: (order, transfer) => worker.postMessage(order, transfer),
        addEventListener: (event, listener) => worker.on(event, (data) => listener({ data })),
        terminate: () => void worker.terminate(),
      };
    });
    expectSameBytes(await key.encrypt(nonce, message, { pool }), ciphertext);
  });
});

test("closing fails the calls under way and all later ones, and ends the workers", async () => {
  const { pool, workers } = await ownPool();
  const closed = lwcError("POOL_CLOSED");
  const onProgress = (done) => done > 0 && pool.close();
  await expect(key.encrypt(nonce, message, { pool, onProgress })).rejects.toEqual(closed);
  await pool.close();
  expect(workers.map(({ threadId }) => threadId)).toEqual([-1, -1]);
  await expect(key.seal(counting(1), { pool })).rejects.toEqual(closed);
  await expect(dumbo.sealMany([], { pool })).rejects.toEqual(closed);
});

test("a busy pool keeps Node alive, and an idle one does not", () => {
  const length = runScript(`
    import { dumbo } from "elephant-lwc";
    import { createPool } from "elephant-lwc/pool";
    const pool = await createPool();
    const key = await dumbo.importKey(dumbo.generateKey());
    console.log((await key.seal(new Uint8Array(5e6), { pool })).length);
  `);
  expect(length).toBe(5e6 + 20);
});

test.each([
  [{ size: 0 }, /^size .* not 0/],
  [{ size: 1.5 }, /^size/],
  [{ size: "2" }, /^size .* not a string/],
  [{ workers: 2 }, /unknown property "workers"/],
  [{ createWorker: "worker.js" }, /^createWorker must be a function/],
  [{ createWorker: () => ({}) }, /^createWorker must return a Worker/],
])("misshapen options are refused (%#)", async (options, reason) => {
  await expect(createPool(options)).rejects.toEqual(lwcError("INVALID_ARGUMENT", reason));
});
