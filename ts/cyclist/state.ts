/** A Cyclist object's state, and its visits to the window (wasm/sponge/xoodoo_module.c). */
import { allocate, allocateSecret, asBytes, NO_BYTES, secretCopyOf } from "../bytes.js";
import { type Engine, failure, OK } from "../engine.js";
import { LwcError } from "../errors.js";
import { checkSize } from "../message.js";
import { asLength } from "../options.js";
import { runNow, type Work } from "../scheduler.js";
import type { Out } from "../types.js";

interface Exports {
  cyclist_start(keyLength: number, idLength: number, counterLength: number): number;
  cyclist_run(call: Call, continues: boolean, length: number): number;
}

/** `lwc_cyclist_call`. */
export const ABSORB = 1;
export const SQUEEZE = 2;
export const ENCRYPT = 3;
export const DECRYPT = 4;
export const SQUEEZE_KEY = 5;
export const RATCHET = 6;
export type Call = 1 | 2 | 3 | 4 | 5 | 6;

const SLICE_BYTES = 32 * 1024;

/** Any output may be a key or plaintext, and V8 leaves copies of small arrays behind. */
export function allocateUnmoved(length: number): Out {
  return length <= 64 ? allocateSecret(length) : allocate(length);
}

export function asInput(value: unknown, name: string): Uint8Array {
  const bytes = asBytes(value, name);
  checkSize(bytes.length, name, "Pass it in pieces.");
  return bytes;
}

export function outputOf(length: unknown): Out {
  checkSize(asLength(length, "length"), "output", "Ask for it in pieces.");
  return allocateUnmoved(length as number);
}

export class State {
  readonly #engine: Engine;
  /** Secret. Undefined once destroyed. */
  #bytes: Out | undefined;

  private constructor(engine: Engine, bytes: Uint8Array) {
    this.#engine = engine;
    this.#bytes = secretCopyOf(bytes);
  }

  /** An empty key gives hash mode. */
  static start(
    engine: Engine,
    key: Uint8Array = NO_BYTES,
    id: Uint8Array = NO_BYTES,
    counter: Uint8Array = NO_BYTES,
  ): State {
    return engine.visit(key.length + id.length + counter.length, ({ exports, state, data }) => {
      data.set(key);
      data.set(id, key.length);
      data.set(counter, key.length + id.length);
      const status = (exports as Exports).cyclist_start(key.length, id.length, counter.length);
      if (status !== OK) throw failure(status);
      return new State(engine, state);
    });
  }

  copy(): State {
    return new State(this.#engine, this.live());
  }

  live(): Out {
    if (this.#bytes !== undefined) return this.#bytes;
    throw new LwcError("KEY_DESTROYED", "This object was destroyed. Create another to go on.");
  }

  destroy(): void {
    this.#bytes?.fill(0);
    this.#bytes = undefined;
  }

  /** One call, or with `continues` more of the last. Where it has both, they are equally long. */
  *run(
    call: Call,
    continues: boolean,
    input: Uint8Array,
    output: Uint8Array = NO_BYTES,
  ): Work<void> {
    const total = call === ABSORB ? input.length : output.length;
    for (let at = 0; at === 0 || at < total; at += SLICE_BYTES) {
      const length = Math.min(SLICE_BYTES, total - at);
      this.#engine.visit(length, ({ exports, state, data }) => {
        state.set(this.live());
        data.set(input.subarray(at, at + length));
        const status = (exports as Exports).cyclist_run(call, continues || at > 0, length);
        if (status !== OK) throw failure(status);
        this.live().set(state);
        if (call !== ABSORB) output.set(data, at);
      });
      yield length;
    }
  }

  runNow(call: Call, continues: boolean, input: Uint8Array, output: Out = NO_BYTES): Out {
    runNow(this.run(call, continues, input, output));
    return output;
  }
}
