/** The secret state of a MAC, a hash, a Cyclist or a bare cipher, and the steps on it. */
import { allocateSecret, allocateUnmoved, asBytes, NO_BYTES, secretCopyOf } from "../base/bytes.js";
import { asLength, checkSize } from "../base/options.js";
import { type Secret, secretOf } from "../base/secret.js";
import { runNow, type Work } from "../base/work.js";
import type { Loaded } from "../core/loading.js";
import { passOf, runPass } from "../core/pass.js";
import { type Core, check, type Outcome, PEEKS, type StepName } from "../core/seam.js";
import type { Out } from "../types.js";

const SLICE_BYTES = 32 * 1024;

/** An async hash or MAC does up to this much within the call. */
export const BRIEF_BYTES = 64 * 1024;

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
  readonly #core: Core;
  readonly #secret: Secret;

  private constructor(core: Core, bytes: Out) {
    this.#core = core;
    this.#secret = secretOf(bytes, "This object was destroyed. Create another to go on.", core);
  }

  /** `step` makes the state from `input`. */
  static start({ engine, row }: Loaded, step: StepName, input: readonly Uint8Array[]): State {
    const core = engine(row);
    const bytes = allocateSecret(core.stateLength);
    check(core.step(step, bytes, input));
    return new State(core, bytes);
  }

  copy(): State {
    return new State(this.#core, secretCopyOf(this.live()));
  }

  live(): Out {
    return this.#secret.live();
  }

  destroy(): void {
    this.#secret.destroy();
  }

  /** One step that leaves the state as it was. */
  peek(step: StepName, input: readonly Uint8Array[], output?: Uint8Array): Outcome {
    return this.#core.step(step, this.live(), input, output, PEEKS);
  }

  /** Where there are both `input` and `output`, they are equally long. */
  pass(step: StepName, input: Uint8Array, output: Uint8Array = NO_BYTES, flags = 0): Work<void> {
    const weight = Math.max(input.length, output.length);
    const pass = passOf(step, flags, SLICE_BYTES);
    return runPass(this.#core, this.live(), pass, { input: [input], output, weight });
  }

  /** The same, at once. */
  run(step: StepName, input: Uint8Array, output: Out = NO_BYTES, flags = 0): Out {
    if (Math.max(input.length, output.length) > SLICE_BYTES)
      runNow(this.pass(step, input, output, flags));
    else check(this.#core.step(step, this.live(), [input], output, flags));
    return output;
  }
}
