/** `elephant-lwc/pool`: worker threads for long messages and large batches. */

import { builtin } from "./base/host/node.js";
import { asOptions, asWholeNumber } from "./base/options.js";
import { describe, invalidArgument, LwcError } from "./errors.js";
import type { Pool } from "./types.js";
import { Dispatcher } from "./workers/dispatcher.js";
import { offloadOfPool } from "./workers/offload.js";
import { offloadTo } from "./workers/split.js";
import type { PoolWorker } from "./workers/thread.js";

export type { Pool, PoolWorker };

export interface PoolOptions {
  /** How many workers. The default is one for each processor, up to 8. */
  size?: number | undefined;
  /** Starts a worker that runs `elephant-lwc/worker`, where the default cannot find it. */
  createWorker?: (() => PoolWorker) | undefined;
}

/** Beyond this, the calling thread's copying is the limit. */
const MAX_DEFAULT_SIZE = 8;
const MAX_SIZE = 256;

function defaultSize(): number {
  const processors =
    builtin("os")?.availableParallelism() ?? globalThis.navigator?.hardwareConcurrency;
  return Math.min(processors || 2, MAX_DEFAULT_SIZE);
}

function defaultWorker(): PoolWorker {
  const threads = builtin("worker_threads");
  if (threads !== undefined) {
    // Not `new URL(name, base)`, which bundlers would take for an asset.
    const script = new URL(import.meta.url.replace(/[^/]*$/, "worker.js"));
    // Flags meant for the main script, such as --input-type, would stop the worker.
    return new threads.Worker(script, { execArgv: [] }) as PoolWorker;
  }
  if (typeof Worker !== "function")
    throw new LwcError("BACKEND_UNAVAILABLE", "This runtime has no workers.");
  // Bundlers look for exactly this form.
  return new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
}

/** Resolves when every worker is running. An idle pool does not keep Node alive. */
export function createPool(options?: PoolOptions): Promise<Pool>;
export async function createPool(options?: PoolOptions, ...extra: unknown[]): Promise<Pool> {
  const { size: wanted = defaultSize(), createWorker = defaultWorker } = asOptions<PoolOptions>(
    options,
    ["size", "createWorker"],
    extra,
  );
  const size = asWholeNumber(wanted, "size", 1, MAX_SIZE);
  if (typeof createWorker !== "function") {
    throw invalidArgument(`createWorker must be a function, not ${describe(createWorker)}.`);
  }
  const dispatcher = new Dispatcher(size, () => createWorker());
  await dispatcher.start();
  const pool: Pool = Object.freeze({ size, close: () => dispatcher.close() });
  offloadOfPool.set(pool, offloadTo(dispatcher));
  return pool;
}
