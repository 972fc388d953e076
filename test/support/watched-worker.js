/**
 * A pool's worker that compares its windows with their first images before each
 * reply. It counts replies and dirty memories in `workerData.counts`. As a control, it can be
 * given a `fault`: "no wipe", or "no memory" for an instance.
 */
import { parentPort, workerData } from "node:worker_threads";
import { watchAddon } from "./addon.js";

const { counts, fault } = workerData;
const watched = [];

const { Instance } = WebAssembly;
WebAssembly.Instance = class {
  constructor(module) {
    if (fault === "no memory") throw new RangeError("Out of memory: wasm memory");
    const { exports } = new Instance(module);
    watched.push({ exports, pristine: Buffer.from(exports.memory.buffer.slice()) });
    this.exports = fault === "no wipe" ? { ...exports, wipe() {} } : exports;
  }
};

watchAddon((exports) => {
  if (fault === "no memory") throw new RangeError("Out of memory");
  watched.push({ exports, pristine: Buffer.from(exports.memory.buffer.slice()) });
  if (fault === "no wipe") Uint8Array.prototype.fill = () => {};
});

const post = parentPort.postMessage.bind(parentPort);
parentPort.postMessage = (...reply) => {
  for (const { exports, pristine } of watched) {
    exports.take_kernels_run();
    if (!pristine.equals(new Uint8Array(exports.memory.buffer))) Atomics.add(counts, 1, 1);
  }
  Atomics.add(counts, 0, 1);
  post(...reply);
};

await import("../../dist/worker.js");
