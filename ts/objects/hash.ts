/** Xoodyak's hash and XOF: one absorb and one squeeze, each of which may be continued. */
import { allocateUnmoved, NO_BYTES } from "../base/bytes.js";
import { asOptions, refuseExtra } from "../base/options.js";
import { throwIfAborted } from "../base/scheduler.js";
import { Destructible } from "../base/secret.js";
import { asWatch, finishWatched, reportEnd } from "../base/watch.js";
import { type Job, type Work, waitFor, wipe } from "../base/work.js";
import { backendsOf, type Loadable, type Loaded, load } from "../core/loading.js";
import { type Build, CONTINUES } from "../core/seam.js";
import { invalidArgument } from "../errors.js";
import type { Backend, Bytes, ImportOptions, Out } from "../types.js";
import { outputOf, startCyclist, xoodyakOn } from "./cyclist-calls.js";
import type { DigestOptions, Hash, Hasher, HashOptions } from "./cyclist-types.js";
import { asInput, BRIEF_BYTES, type State } from "./state.js";

const DIGEST_LENGTH = 32;
const OPTIONS = ["length", "backend", "signal", "onProgress"] as const;

class XoodyakHasher extends Destructible implements Hasher {
  readonly backend: Backend;
  readonly #state: State;
  /** In an object, since React Native's bundler lets no field of a frozen object change. */
  readonly #phase = { isSqueezing: false };

  constructor(loaded: Loaded) {
    super();
    this.backend = loaded.backend;
    this.#state = startCyclist(loaded);
    this.#state.run("cyclist_absorb", NO_BYTES);
    Object.freeze(this);
  }

  update(data: Bytes, ...extra: unknown[]): this {
    refuseExtra("update", extra);
    this.#checkTakesInput("update");
    this.#state.run("cyclist_absorb", asInput(data, "data"), NO_BYTES, CONTINUES);
    return this;
  }

  digest(options?: DigestOptions, ...extra: unknown[]): Out {
    const { length = DIGEST_LENGTH } = asOptions<DigestOptions>(options, ["length"], extra);
    this.#checkTakesInput("digest");
    const output = outputOf(length);
    const fork = this.#state.copy();
    try {
      return fork.run("cyclist_squeeze", NO_BYTES, output);
    } finally {
      fork.destroy();
    }
  }

  squeeze(length: number): Out {
    const flags = this.#phase.isSqueezing ? CONTINUES : 0;
    const output = this.#state.run("cyclist_squeeze", NO_BYTES, outputOf(length), flags);
    this.#phase.isSqueezing = true;
    return output;
  }

  destroy(): void {
    this.#state.destroy();
  }

  #checkTakesInput(method: string): void {
    this.#state.live();
    if (this.#phase.isSqueezing)
      throw invalidArgument(`${method} cannot follow squeeze, which ends the input.`);
  }
}

function hashNow(loaded: Loaded, input: Uint8Array, output: Out): Out {
  const state = startCyclist(loaded);
  try {
    state.run("cyclist_absorb", input);
    return state.run("cyclist_squeeze", NO_BYTES, output);
  } finally {
    state.destroy();
  }
}

function* hashCopy(loading: Loaded | Promise<Loaded>, copy: Uint8Array, output: Out): Work<Out> {
  const state = startCyclist(yield* waitFor(loading));
  try {
    yield* state.pass("cyclist_absorb", copy);
    yield* wipe([copy]);
    yield* state.pass("cyclist_squeeze", NO_BYTES, output);
    return output;
  } finally {
    state.destroy();
  }
}

async function digest(
  subject: Loadable,
  data: unknown,
  options: unknown,
  extra: readonly unknown[],
): Promise<Out> {
  const given = asOptions<HashOptions>(options, OPTIONS, extra);
  const { length = DIGEST_LENGTH, backend } = given;
  const watch = asWatch(given);
  const output = outputOf(length);
  const input = asInput(data, "data");
  const inputLength = input.length;
  const total = inputLength + output.length;
  throwIfAborted(watch.signal);
  const loading = load(subject, backend);
  if ("then" in loading) {
    // The job may end before it looks at the load.
    loading.catch(() => {});
  } else if (total <= BRIEF_BYTES) {
    return reportEnd(hashNow(loading, input, output), total, watch.onProgress);
  }
  const copy = allocateUnmoved(inputLength);
  copy.set(input.subarray(0, inputLength));
  const job: Job<Out> = { work: hashCopy(loading, copy, output), leftovers: () => [copy, output] };
  return finishWatched(job, total, watch);
}

export function createXoodyakHash(builds: readonly Build[]): Hash {
  const subject = xoodyakOn(builds);
  const hash: Hash = {
    name: "xoodyak-hash",
    digestLength: DIGEST_LENGTH,
    get backends(): Backend[] {
      return backendsOf(subject);
    },
    digest: (data, options, ...extra: unknown[]) => digest(subject, data, options, extra),
    async create(options, ...extra: unknown[]) {
      const { backend } = asOptions<ImportOptions>(options, ["backend"], extra);
      return new XoodyakHasher(await load(subject, backend));
    },
  };
  return Object.freeze(hash);
}
