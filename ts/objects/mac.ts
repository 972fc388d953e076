/** LightMAC. A key is the state of a message that is still empty. */
import { keyed } from "../algorithms/keyed.js";
import { allocate, asBytes, copyOf, NO_BYTES } from "../base/bytes.js";
import { asOptions, refuseExtra } from "../base/options.js";
import { throwIfAborted } from "../base/scheduler.js";
import { Destructible } from "../base/secret.js";
import { asWatch, finishWatched, reportEnd } from "../base/watch.js";
import { type Work, wipe } from "../base/work.js";
import { type Loaded, routesTo } from "../core/loading.js";
import { type Build, check, ERR_AUTH } from "../core/seam.js";
import type { Backend, Bytes, Out } from "../types.js";
import type { Mac, MacKey, MacOptions, MacState } from "./keyed-types.js";
import { asInput, BRIEF_BYTES, State } from "./state.js";

const TAG_LENGTH = 16;

/** Takes the last of the data, and leaves the state as it was. */
type Ending<Result> = (state: State, rest: Uint8Array) => Result;

const signing: Ending<Out> = (state, rest) => {
  const tag = allocate(TAG_LENGTH);
  check(state.peek("mac_sign", [rest], tag));
  return tag;
};

function verifying(given: unknown): Ending<boolean> {
  const bytes = asBytes(given, "tag");
  const tag = bytes.length === TAG_LENGTH ? copyOf(bytes) : undefined;
  return (state, rest) => {
    state.live();
    if (tag === undefined) return false;
    const outcome = state.peek("mac_verify", [tag, rest]);
    if (outcome.status === ERR_AUTH) return false;
    check(outcome);
    return true;
  };
}

function* absorbCopy<Result>(state: State, copy: Uint8Array, end: Ending<Result>): Work<Result> {
  yield* state.pass("mac_update", copy);
  yield* wipe([copy]);
  const result = end(state, NO_BYTES);
  state.destroy();
  return result;
}

class LightMacState extends Destructible implements MacState {
  readonly #state: State;

  constructor(state: State) {
    super();
    this.#state = state;
    Object.freeze(this);
  }

  update(data: Bytes, ...extra: unknown[]): this {
    refuseExtra("update", extra);
    this.#state.run("mac_update", asInput(data, "data"));
    return this;
  }

  sign(...extra: unknown[]): Out {
    refuseExtra("sign", extra);
    return signing(this.#state, NO_BYTES);
  }

  verify(tag: Bytes, ...extra: unknown[]): boolean {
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
  readonly #state: State;

  constructor(algorithm: string, loaded: Loaded, raw: Uint8Array) {
    super();
    this.algorithm = algorithm;
    this.backend = loaded.backend;
    this.#state = State.start(loaded, "mac_start", [raw]);
    Object.freeze(this);
  }

  async sign(data: Bytes, options?: MacOptions, ...extra: unknown[]): Promise<Out> {
    return this.#run(signing, data, options, extra);
  }

  async verify(
    tag: Bytes,
    data: Bytes,
    options?: MacOptions,
    ...extra: unknown[]
  ): Promise<boolean> {
    return this.#run(verifying(tag), data, options, extra);
  }

  signSync(data: Bytes, ...extra: unknown[]): Out {
    refuseExtra("signSync", extra);
    return this.#runSync(signing, asInput(data, "data"));
  }

  verifySync(tag: Bytes, data: Bytes, ...extra: unknown[]): boolean {
    refuseExtra("verifySync", extra);
    return this.#runSync(verifying(tag), asInput(data, "data"));
  }

  create(...extra: unknown[]): MacState {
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
      state.run("mac_update", data);
      return end(state, NO_BYTES);
    } finally {
      state.destroy();
    }
  }

  #run<Result>(
    end: Ending<Result>,
    data: unknown,
    options: unknown,
    extra: readonly unknown[],
  ): Result | Promise<Result> {
    const watch = asWatch(asOptions<MacOptions>(options, ["signal", "onProgress"], extra));
    const input = asInput(data, "data");
    const { length } = input;
    throwIfAborted(watch.signal);
    if (length <= BRIEF_BYTES) return reportEnd(end(this.#state, input), length, watch.onProgress);
    this.#state.live();
    // Whatever can fail comes before the message is copied.
    const copy = allocate(length);
    const state = this.#state.copy();
    copy.set(input.subarray(0, length));
    const secrets = [copy, state.live()];
    const job = { work: absorbCopy(state, copy, end), leftovers: () => secrets };
    return finishWatched(job, length, watch);
  }
}

export function createLightMac(builds: readonly Build[], title: string): Mac {
  const name = title.toLowerCase();
  const subject = { name, title, keyLength: 32, routes: routesTo(0, builds) };
  return keyed(subject, (loaded, raw) => new LightMacKey(name, loaded, raw), {
    tagLength: TAG_LENGTH,
  });
}
