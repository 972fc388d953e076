/** LightMAC (wasm/block/steps.c). A key is the state of a message that is still empty. */
import type { Builds } from "../algorithms/record.js";
import { TAG_LENGTH } from "../algorithms/sizes.js";
import { allocate, asBytes, copyOf, NO_BYTES } from "../base/bytes.js";
import { asOptions, asProgressListener, asSignal, refuseExtra } from "../base/options.js";
import { runNow, type Work } from "../base/scheduler.js";
import { wipe } from "../base/work.js";
import type { Cipher } from "../core/loading.js";
import { ERR_AUTH, OK } from "../core/window.js";
import type { Backend, Bytes, Out } from "../types.js";
import { finishCaptured } from "./captured.js";
import { Destructible, keyed, type Subject } from "./keyed.js";
import type { Mac, MacKey, MacOptions, MacState } from "./keyed-types.js";
import { asInput, State } from "./state.js";

interface Exports {
  mac_start(): number;
  mac_update(length: number): number;
  mac_sign(length: number): number;
  mac_verify(length: number): number;
}

/** Takes the last of the data, and leaves the state as it was. */
type Ending<Result> = (state: State<Exports>, rest: Uint8Array) => Result;

/** Up to this much takes one visit to the window, and no copy. */
const BRIEF_BYTES = 64 * 1024;

const signing: Ending<Out> = (state, rest) => {
  const tag = allocate(TAG_LENGTH);
  state.consult((core, length) => core.mac_sign(length - TAG_LENGTH), [tag, rest], tag);
  return tag;
};

function verifying(given: unknown): Ending<boolean> {
  const bytes = asBytes(given, "tag");
  const tag = bytes.length === TAG_LENGTH ? copyOf(bytes) : undefined;
  return (state, rest) => {
    state.live();
    if (tag === undefined) return false;
    let status = ERR_AUTH;
    state.consult(
      (core, length) => {
        status = core.mac_verify(length - TAG_LENGTH);
        return status === ERR_AUTH ? OK : status;
      },
      [tag, rest],
    );
    return status === OK;
  };
}

function absorb(state: State<Exports>, data: Uint8Array): Work<void> {
  return state.inSlices((core, length) => core.mac_update(length), data);
}

function* absorbCopy<Result>(
  state: State<Exports>,
  copy: Uint8Array,
  end: Ending<Result>,
): Work<Result> {
  yield* absorb(state, copy);
  yield* wipe([copy]);
  return end(state, NO_BYTES);
}

class LightMacState extends Destructible implements MacState {
  readonly #state: State<Exports>;

  constructor(state: State<Exports>) {
    super();
    this.#state = state;
    Object.freeze(this);
  }

  update(data: Bytes, extra?: unknown): this {
    refuseExtra("update", extra);
    runNow(absorb(this.#state, asInput(data, "data")));
    return this;
  }

  sign(extra?: unknown): Out {
    refuseExtra("sign", extra);
    return signing(this.#state, NO_BYTES);
  }

  verify(tag: Bytes, extra?: unknown): boolean {
    refuseExtra("verify", extra);
    return verifying(tag)(this.#state, NO_BYTES);
  }

  destroy(): void {
    this.#state.destroy();
  }
}

class LightMacKey extends Destructible implements MacKey {
  readonly algorithm: string;
  readonly backend: Backend;
  readonly #state: State<Exports>;

  constructor({ algorithm, backend, engine }: Cipher<Subject>, raw: Uint8Array) {
    super();
    this.algorithm = algorithm.name;
    this.backend = backend;
    this.#state = State.start(engine, (core) => core.mac_start(), [raw]);
    Object.freeze(this);
  }

  async sign(data: Bytes, options?: MacOptions): Promise<Out> {
    return this.#run(signing, data, options);
  }

  async verify(tag: Bytes, data: Bytes, options?: MacOptions): Promise<boolean> {
    return this.#run(verifying(tag), data, options);
  }

  signSync(data: Bytes, extra?: unknown): Out {
    refuseExtra("signSync", extra);
    return this.#runSync(signing, asInput(data, "data"));
  }

  verifySync(tag: Bytes, data: Bytes, extra?: unknown): boolean {
    refuseExtra("verifySync", extra);
    return this.#runSync(verifying(tag), asInput(data, "data"));
  }

  create(extra?: unknown): MacState {
    refuseExtra("create", extra);
    return new LightMacState(this.#state.copy());
  }

  destroy(): void {
    this.#state.destroy();
  }

  #runSync<Result>(end: Ending<Result>, data: Uint8Array): Result {
    if (data.length <= BRIEF_BYTES) return end(this.#state, data);
    const state = this.#state.copy();
    try {
      runNow(absorb(state, data));
      return end(state, NO_BYTES);
    } finally {
      state.destroy();
    }
  }

  #run<Result>(end: Ending<Result>, data: unknown, options: unknown): Result | Promise<Result> {
    const given = asOptions<MacOptions>(options, ["signal", "onProgress"]);
    const watch = {
      signal: asSignal(given.signal),
      onProgress: asProgressListener(given.onProgress),
    };
    const input = asInput(data, "data");
    if (watch.signal?.aborted) throw watch.signal.reason;
    if (input.length <= BRIEF_BYTES) {
      const result = end(this.#state, input);
      watch.onProgress?.(input.length, input.length);
      return result;
    }
    this.#state.live();
    // Whatever can fail comes before the message is copied.
    const copy = allocate(input.length);
    const state = this.#state.copy();
    copy.set(input.subarray(0, copy.length));
    return finishCaptured(() => absorbCopy(state, copy, end), copy.length, [copy], watch).finally(
      () => state.destroy(),
    );
  }
}

export function lightmacOn(builds: Builds, cipher: "AES" | "GIFT"): Mac {
  const title = `LightMAC-${cipher}`;
  return keyed(title.toLowerCase(), title, 32, builds, LightMacKey, { tagLength: TAG_LENGTH });
}
