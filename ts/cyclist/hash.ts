/** Xoodyak's hash and XOF: one absorb and one squeeze, each of which may be continued. */
import { type Builds, entriesAt } from "../algorithms.js";
import { NO_BYTES } from "../bytes.js";
import { type Cipher, type Loadable, loadCipher, runnableEntries } from "../cipher.js";
import { dispose } from "../dispose.js";
import { invalidArgument } from "../errors.js";
import { wipe } from "../job.js";
import { asOptions, asProgressListener, asSignal } from "../options.js";
import { runInTurns, runNow, type Work } from "../scheduler.js";
import type { Backend, Bytes, ImportOptions, Out } from "../types.js";
import { ABSORB, allocateUnmoved, asInput, outputOf, SQUEEZE, State } from "./state.js";
import type { DigestOptions, Hash, Hasher, HashOptions } from "./types.js";

const DIGEST_LENGTH = 32;
/** Up to this much is hashed without a turn of the event loop. */
const BRIEF_BYTES = 64 * 1024;

class XoodyakHasher implements Hasher {
  readonly backend: Backend;
  readonly #state: State;
  #isSqueezing = false;

  constructor({ backend, engine }: Cipher<Loadable>) {
    this.backend = backend;
    this.#state = State.start(engine);
    this.#state.runNow(ABSORB, false, NO_BYTES);
    Object.freeze(this);
  }

  update(data: Bytes): this {
    this.#checkTakesInput("update");
    this.#state.runNow(ABSORB, true, asInput(data, "data"));
    return this;
  }

  digest(options?: DigestOptions): Out {
    const { length = DIGEST_LENGTH } = asOptions<DigestOptions>(options, ["length"]);
    this.#checkTakesInput("digest");
    const output = outputOf(length);
    const fork = this.#state.copy();
    try {
      return fork.runNow(SQUEEZE, false, NO_BYTES, output);
    } finally {
      fork.destroy();
    }
  }

  squeeze(length: number): Out {
    const output = this.#state.runNow(SQUEEZE, this.#isSqueezing, NO_BYTES, outputOf(length));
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

function* hashAll(state: State, input: Uint8Array, output: Out): Work<Out> {
  yield* state.run(ABSORB, false, input);
  yield* wipe([input]);
  yield* state.run(SQUEEZE, false, NO_BYTES, output);
  return output;
}

async function digest(subject: Loadable, data: unknown, options: unknown): Promise<Out> {
  const given = asOptions<HashOptions>(options, ["length", "backend", "signal", "onProgress"]);
  const { length = DIGEST_LENGTH, backend } = given;
  const signal = asSignal(given.signal);
  const onProgress = asProgressListener(given.onProgress);
  const output = outputOf(length);
  const borrowed = asInput(data, "data");
  const input = allocateUnmoved(borrowed.length);
  input.set(borrowed);
  const total = input.length + output.length;
  let state: State | undefined;
  try {
    state = State.start((await loadCipher(subject, backend)).engine);
    if (signal?.aborted) throw signal.reason;
    const work = hashAll(state, input, output);
    const onTurn = onProgress && ((doneBytes: number): void => onProgress(doneBytes, total));
    await (total <= BRIEF_BYTES ? runNow(work) : runInTurns(work, { signal, onTurn }));
    onProgress?.(total, total);
    return output;
  } catch (error) {
    await runInTurns(wipe([input, output]));
    throw error;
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
