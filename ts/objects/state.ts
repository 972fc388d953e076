/** The secret state of an object or a long call, and its visits to the window. */

import { checkSize } from "../aead/message.js";
import { allocate, allocateSecret, asBytes, NO_BYTES, secretCopyOf } from "../base/bytes.js";
import type { Work } from "../base/scheduler.js";
import { type Engine, failure, OK } from "../core/window.js";
import { LwcError } from "../errors.js";
import type { Out } from "../types.js";

const SLICE_BYTES = 32 * 1024;

/** Calls an export, which finds `length` bytes in the window. It may return a status. */
export type Step<Exports> = (exports: Exports, length: number, at: number) => number | undefined;

/** Any output may be a key or plaintext, and V8 leaves copies of small arrays behind. */
export function allocateUnmoved(length: number): Out {
  return length <= 64 ? allocateSecret(length) : allocate(length);
}

export function unmovedCopyOf(bytes: Uint8Array): Out {
  const copy = allocateUnmoved(bytes.length);
  copy.set(bytes);
  return copy;
}

export function asInput(value: unknown, name: string): Uint8Array {
  const bytes = asBytes(value, name);
  checkSize(bytes.length, name, "Pass it in pieces.");
  return bytes;
}

/** The parts lie end to end. */
function gather(data: Uint8Array, parts: readonly Uint8Array[]): void {
  let at = 0;
  for (const part of parts) {
    data.set(part, at);
    at += part.length;
  }
}

const lengthOf = (parts: readonly Uint8Array[]): number =>
  parts.reduce((sum, { length }) => sum + length, 0);

function check(status: number | undefined): void {
  if (status !== undefined && status !== OK) throw failure(status);
}

export class State<Exports> {
  readonly #engine: Engine;
  /** Undefined once destroyed. */
  #bytes: Out | undefined;

  private constructor(engine: Engine, bytes: Uint8Array) {
    this.#engine = engine;
    this.#bytes = secretCopyOf(bytes);
  }

  /** `step` makes the state from `input`, and from an AEAD's expanded `key` if it has one. */
  static start<Exports>(
    engine: Engine,
    step: Step<Exports>,
    input: readonly Uint8Array[],
    key: Uint8Array = NO_BYTES,
  ): State<Exports> {
    return engine.visit(lengthOf(input), (window) => {
      window.key.set(key);
      gather(window.data, input);
      check(step(window.exports as Exports, window.data.length, 0));
      return new State(engine, window.state);
    });
  }

  copy(): State<Exports> {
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

  /** One visit. `output` gets the start of what `step` leaves in the window. */
  advance(
    step: Step<Exports>,
    input: readonly Uint8Array[],
    output: Uint8Array = NO_BYTES,
    at = 0,
  ): void {
    this.#visit(step, input, output, at, true);
  }

  /** The same, but the state stays as it was. */
  consult(step: Step<Exports>, input: readonly Uint8Array[], output: Uint8Array = NO_BYTES): void {
    this.#visit(step, input, output, 0, false);
  }

  /** At least one visit. Where there are both `input` and `output`, they are equally long. */
  *inSlices(
    step: Step<Exports>,
    input: Uint8Array,
    output: Uint8Array = NO_BYTES,
    share = 1,
  ): Work<void> {
    const total = Math.max(input.length, output.length);
    for (let at = 0; at === 0 || at < total; at += SLICE_BYTES) {
      const end = Math.min(at + SLICE_BYTES, total);
      this.advance(step, [input.subarray(at, end)], output.subarray(at, end), at);
      yield share * (end - at);
    }
  }

  #visit(
    step: Step<Exports>,
    input: readonly Uint8Array[],
    output: Uint8Array,
    at: number,
    isKept: boolean,
  ): void {
    this.#engine.visit(Math.max(lengthOf(input), output.length), ({ exports, state, data }) => {
      state.set(this.live());
      gather(data, input);
      check(step(exports as Exports, data.length, at));
      if (isKept) this.live().set(state);
      output.set(data.subarray(0, output.length));
    });
  }
}
