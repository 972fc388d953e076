/** What the library asks of a pool. The pool's own code stays out of bundles that make none. */

import type { Pass } from "../aead/long.js";
import type { Work } from "../base/scheduler.js";
import type { Job } from "../base/work.js";
import type { Algorithm, Cipher } from "../core/loading.js";
import type { Parcel } from "../core/parcel.js";
import { describe, invalidArgument } from "../errors.js";
import type { Outcome, Run } from "../streams/chunks.js";
import type { Out } from "../types.js";

export type ParcelReceiver = (parcel: Parcel, output: Out) => void;

export interface Offload {
  readonly size: number;
  checkOpen(): void;
  /** Does to `state` and the output what the same pass would do on this thread. */
  runPass(cipher: Cipher, state: Uint8Array, pass: Pass): Work<void>;
  /** Hands each parcel's output to `receive`, in order, and releases the parcel. */
  runParcels(cipher: Cipher, parcels: readonly Parcel[], receive: ParcelReceiver): Work<void>;
  /** Does what `runChunks` would do on this thread. It copies `keys` and `input` at once. */
  runChunks(cipher: Cipher, keys: Uint8Array, run: Run, input: Uint8Array): Job<Outcome>;
}

export const offloadOfPool = /* @__PURE__ */ new WeakMap<object, Offload>();

/** Workers are sent a WebAssembly module, so without one the work stays on this thread. */
export function asOffload(pool: unknown, algorithm: Algorithm): Offload | undefined {
  if (pool === undefined) return undefined;
  const offload = offloadOfPool.get(pool as object);
  if (offload === undefined) {
    throw invalidArgument(`pool must be what createPool resolves to, not ${describe(pool)}.`);
  }
  offload.checkOpen();
  return algorithm.entries[0]?.backend === "js" ? undefined : offload;
}
