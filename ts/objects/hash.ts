/** Xoodyak's hash and XOF: one absorb and one squeeze, each of which may be continued. */
import { type Builds, entriesAt } from "../algorithms/record.js";
import { NO_BYTES } from "../base/bytes.js";
import { dispose } from "../base/dispose.js";
import { asOptions, asProgressListener, asSignal, refuseExtra } from "../base/options.js";
import type { Work } from "../base/scheduler.js";
import { wipe } from "../base/work.js";
import { type Cipher, type Loadable, loadCipher, runnableEntries } from "../core/loading.js";
import { invalidArgument } from "../errors.js";
import type { Backend, Bytes, ImportOptions, Out } from "../types.js";
import { finishCaptured } from "./captured.js";
import {
  ABSORB,
  type CyclistState,
  outputOf,
  run,
  runAtOnce,
  SQUEEZE,
  start,
} from "./cyclist-calls.js";
import type { DigestOptions, Hash, Hasher, HashOptions } from "./cyclist-types.js";
import { asInput, unmovedCopyOf } from "./state.js";

const DIGEST_LENGTH = 32;

class XoodyakHasher implements Hasher {
  readonly backend: Backend;
  readonly #state: CyclistState;
  #isSqueezing = false;

  constructor({ backend, engine }: Cipher<Loadable>) {
    this.backend = backend;
    this.#state = start(engine);
    runAtOnce(this.#state, ABSORB, false, NO_BYTES);
    Object.freeze(this);
  }

  update(data: Bytes, extra?: unknown): this {
    refuseExtra("update", extra);
    this.#checkTakesInput("update");
    runAtOnce(this.#state, ABSORB, true, asInput(data, "data"));
    return this;
  }

  digest(options?: DigestOptions): Out {
    const { length = DIGEST_LENGTH } = asOptions<DigestOptions>(options, ["length"]);
    this.#checkTakesInput("digest");
    const output = outputOf(length);
    const fork = this.#state.copy();
    try {
      return runAtOnce(fork, SQUEEZE, false, NO_BYTES, output);
    } finally {
      fork.destroy();
    }
  }

  squeeze(length: number): Out {
    const output = runAtOnce(this.#state, SQUEEZE, this.#isSqueezing, NO_BYTES, outputOf(length));
    this.#isSqueezing = true;
    return output;
  }

  destroy(): void {
    this.#state.destroy();
  }

  [dispose](): void {
    this.destroy();
  }

  #checkTakesInput(method: string): void {
    this.#state.live();
    if (this.#isSqueezing)
      throw invalidArgument(`${method} cannot follow squeeze, which ends the input.`);
  }
}

function* hashAll(state: CyclistState, input: Uint8Array, output: Out): Work<Out> {
  yield* run(state, ABSORB, false, input);
  yield* wipe([input]);
  yield* run(state, SQUEEZE, false, NO_BYTES, output);
  return output;
}

async function digest(subject: Loadable, data: unknown, options: unknown): Promise<Out> {
  const given = asOptions<HashOptions>(options, ["length", "backend", "signal", "onProgress"]);
  const { length = DIGEST_LENGTH, backend } = given;
  const signal = asSignal(given.signal);
  const onProgress = asProgressListener(given.onProgress);
  const output = outputOf(length);
  const input = unmovedCopyOf(asInput(data, "data"));
  let state: CyclistState | undefined;
  const begin = async (): Promise<Work<Out>> => {
    state = start((await loadCipher(subject, backend)).engine);
    return hashAll(state, input, output);
  };
  try {
    return await finishCaptured(begin, input.length + output.length, [input, output], {
      signal,
      onProgress,
    });
  } finally {
    state?.destroy();
  }
}

export function hashOn(builds: Builds): Hash {
  const subject: Loadable = { title: "Xoodyak", entries: entriesAt(0, builds) };
  const hash: Hash = {
    name: "xoodyak-hash",
    digestLength: DIGEST_LENGTH,
    get backends(): Backend[] {
      return runnableEntries(subject).map(({ backend }) => backend);
    },
    digest: (data, options) => digest(subject, data, options),
    async create(options) {
      const { backend } = asOptions<ImportOptions>(options, ["backend"]);
      return new XoodyakHasher(await loadCipher(subject, backend));
    },
  };
  return Object.freeze(hash);
}
