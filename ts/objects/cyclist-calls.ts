/** The calls on a Cyclist object's state (wasm/sponge/xoodoo_module.c). */

import { checkSize } from "../aead/message.js";
import { NO_BYTES } from "../base/bytes.js";
import { asLength } from "../base/options.js";
import { runNow, type Work } from "../base/scheduler.js";
import type { Engine } from "../core/window.js";
import type { Out } from "../types.js";
import { allocateUnmoved, State } from "./state.js";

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

export type CyclistState = State<Exports>;

export function outputOf(length: unknown): Out {
  checkSize(asLength(length, "length"), "output", "Ask for it in pieces.");
  return allocateUnmoved(length as number);
}

/** An empty key gives hash mode. */
export function start(
  engine: Engine,
  key: Uint8Array = NO_BYTES,
  id: Uint8Array = NO_BYTES,
  counter: Uint8Array = NO_BYTES,
): CyclistState {
  return State.start(engine, (core) => core.cyclist_start(key.length, id.length, counter.length), [
    key,
    id,
    counter,
  ]);
}

/** One call, or with `continues` more of the last. */
export function run(
  state: CyclistState,
  call: Call,
  continues: boolean,
  input: Uint8Array,
  output?: Uint8Array,
): Work<void> {
  return state.inSlices(
    (core, length, at) => core.cyclist_run(call, continues || at > 0, length),
    input,
    output,
  );
}

export function runAtOnce(
  state: CyclistState,
  call: Call,
  continues: boolean,
  input: Uint8Array,
  output: Out = NO_BYTES,
): Out {
  runNow(run(state, call, continues, input, output));
  return output;
}
