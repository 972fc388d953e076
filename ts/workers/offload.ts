/** What the library asks of a pool. The pool's own code stays out of bundles that make none. */
import { describeStranger } from "../base/options.js";
import type { Job, Work } from "../base/work.js";
import type { Parcel } from "../core/parcel.js";
import type { Pass } from "../core/pass.js";
import type { Core, Outcome } from "../core/seam.js";
import { invalidArgument } from "../errors.js";
import type { Out } from "../types.js";

/** A message's text, whose blocks of `splitLength` bytes do not depend on each other. */
export interface SplitPassage {
  readonly input: Uint8Array;
  readonly output: Uint8Array | undefined;
  readonly weight: number;
  readonly splitLength: number;
}

export interface Filled extends Outcome {
  readonly output: Out;
}

export interface Offload {
  readonly size: number;
  checkOpen(): void;
  /** Does to `state` and the output what `runPass` would do on this thread. */
  splitPass(core: Core, state: Uint8Array, pass: Pass, passage: SplitPassage): Work<void>;
  /** `tryPass` on one worker, into a new array. It copies `state` and `input` at once. */
  movePass(core: Core, state: Uint8Array, pass: Pass, input: Uint8Array, room: number): Job<Filled>;
  /** Hands each parcel's output to `receive`, and releases the parcel. */
  runParcels<Kind extends Parcel>(
    parcels: readonly Kind[],
    receive: (parcel: Kind, output: Out) => void,
  ): Work<void>;
}

export const offloadOfPool = /* @__PURE__ */ new WeakMap<object, Offload>();

export function asOffload(pool: unknown): Offload | undefined {
  if (pool === undefined) return undefined;
  const offload = offloadOfPool.get(pool as object);
  if (!offload) {
    const arrived = describeStranger(pool, "pool", "close");
    throw invalidArgument(`pool must be what createPool resolves to, not ${arrived}.`);
  }
  offload.checkOpen();
  return offload;
}

/** The work of a core that no worker can make stays on this thread. */
export function offloadFor(offload: Offload | undefined, core: Core): Offload | undefined {
  return core.recipe && offload;
}
