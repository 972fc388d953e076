import { expect, test } from "vitest";
import { runScript, runScriptAsItIs } from "../support/library.js";

/** `inWorker(source)` resolves to the first thing that it posts. */
const PRELUDE = `
  import { once } from "node:events";
  import { Worker } from "node:worker_threads";
  const start = (source) => new Worker(
    \`const post = (value) => process.getBuiltinModule("worker_threads").parentPort.postMessage(value);
     import("elephant-lwc/native").then(async (lwc) => { \${source} });\`, { eval: true, execArgv: [] });
  const inWorker = async (source) => (await once(start(source), "message"))[0];
`;

const DIGESTS = `
  const digests = [];
  for (const aead of [lwc.delirium, lwc.dumbo, lwc.asconAead128, lwc.colm127]) {
    const key = await aead.importKey(new Uint8Array(16), { backend: BACKEND });
    const nonce = new Uint8Array(aead.nonceLength);
    let data = new Uint8Array(200000);
    for (let i = 0; i < 20; i++) data = await key.encrypt(nonce, data);
    digests.push(data.subarray(-8).join());
  }
  post(digests.join());
`;

test("workers load it at once, though the main thread never does, and again after all have ended", () => {
  const [expected, ...digests] = runScriptAsItIs(`${PRELUDE}
    const on = (backend) => inWorker(${JSON.stringify(DIGESTS)}.replace("BACKEND", JSON.stringify(backend)));
    const digests = [await on("scalar")];
    for (let round = 0; round < 2; round++) {
      digests.push(...(await Promise.all(Array(4).fill("native").map(on))));
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
    console.log(JSON.stringify(digests));
  `);
  expect(digests).toEqual(Array(8).fill(expected));
});

test("a worker that is ended in the middle of its calls harms no other thread", () => {
  const length = runScript(`${PRELUDE}
    import { dumbo } from "elephant-lwc";
    const key = await dumbo.importKey(new Uint8Array(16));
    for (let i = 0; i < 6; i++) {
      const worker = start(\`const key = lwc.dumbo.importKeySync(new Uint8Array(16));
        for (post(); ; ) key.sealSync(new Uint8Array(1e6));\`);
      await once(worker, "message");
      await key.seal(new Uint8Array(i * 1e6));
      await worker.terminate();
    }
    console.log(key.openSync(key.sealSync(new Uint8Array(1e6))).length);
  `);
  expect(length).toBe(1e6);
});

test("its deepest calls fit in what a worker has left when its JavaScript stack is full", () => {
  const overflows = runScriptAsItIs(`${PRELUDE}
    console.log(await inWorker(\`
      const { createKeyTable } = await import("elephant-lwc/packed");
      const key = await lwc.jumbo.importKey(new Uint8Array(16), { backend: "native" });
      const table = await createKeyTable(lwc.jumbo, { capacity: 1 });
      table.set(0, new Uint8Array(16));
      const data = new Uint8Array(60000);
      const packets = { data, offsets: Uint32Array.from({ length: 601 }, (_, i) => 40 * i), keyIndex: new Uint32Array(600) };
      const work = () => [key.sealSync(data), table.sealSync(packets)];
      work();
      let overflows = 0;
      (function descend() { try { descend(); } catch { overflows++; work(); } })();
      post(overflows);
    \`));
  `);
  expect(overflows).toBeGreaterThan(1);
});
