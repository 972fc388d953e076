/** A pool of one watched-worker.js. */
import { Worker } from "node:worker_threads";
import { createPool } from "elephant-lwc/pool";

const SCRIPT = new URL("./watched-worker.js", import.meta.url);

/** The first worker has `fault`, and any that replace it are sound. */
export async function poolOfWatchedWorker(fault?: string) {
  const counts = new Int32Array(new SharedArrayBuffer(8));
  const faults = [fault];
  const createWorker = () => new Worker(SCRIPT, { workerData: { counts, fault: faults.pop() } });
  return {
    pool: await createPool({ size: 1, createWorker }),
    replies: () => Atomics.load(counts, 0),
    dirtyMemories: () => Atomics.load(counts, 1),
  };
}
