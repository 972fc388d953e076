/**
 * The core on an instance, through its memory window (wasm/src/window.h). Each method
 * copies its inputs in, makes one call, copies the result out and wipes.
 */
import { NO_BYTES, sliceOf, totalLength, viewOf } from "../base/bytes.js";
import type { Out } from "../types.js";
import { toCoreOrder } from "./parcel.js";
import {
  type BatchShape,
  type Core,
  type Engine,
  failure,
  OK,
  type Outcome,
  PEEKS,
  type Recipe,
  type StepName,
  type WholeMessage,
} from "./seam.js";

/** Returns 256 times the length of its output, plus its status. */
type Step = (
  row: number,
  inputLength: number,
  outputRoom: number,
  flags: number,
  argument: number,
) => number;

interface Exports extends Record<StepName, Step> {
  readonly memory: WebAssembly.Memory;
  state_address(): number;
  state_bytes(): number;
  key_bytes(): number;
  data_address(): number;
  data_bytes(): number;
  wipe(from: number, to: number): void;
  run_whole(row: number, decrypts: boolean, textLength: number, adLength: number): number;
  run_many(
    row: number,
    decrypts: boolean,
    writesNonce: boolean,
    count: number,
    recordsLength: number,
    resultsLength: number,
  ): void;
}

/** A WebAssembly instance, or what stands in for one: its translation, or the add-on. */
export interface Instantiated {
  /** What a worker makes its own from, if it can. */
  readonly module?: object;
  readonly instance: { readonly exports: object };
}

/** 64 KiB of a stream, with the tags of its smallest chunks. wasm/build.ts sizes windows by it. */
const LANE_BYTES = 70 * 1024;

/** A step may put a tag after its text. */
const SPARE_BYTES = 16;

class WindowCore implements Core {
  readonly capacity: number;
  readonly lanes: number;
  readonly keyLength: number;
  readonly stateLength: number;
  readonly recipe: Recipe | undefined;
  readonly #row: number;
  readonly #exports: Exports;
  /** The memory never grows, so its views stay valid. */
  readonly #memory: Out;
  readonly #state: Out;
  readonly #stateAt: number;
  readonly #dataAt: number;

  constructor(exports: Exports, row: number, recipe: Recipe | undefined) {
    this.capacity = exports.data_bytes();
    this.lanes = Math.floor(this.capacity / LANE_BYTES);
    this.keyLength = exports.key_bytes();
    this.stateLength = exports.state_bytes();
    this.recipe = recipe;
    this.#row = row;
    this.#exports = exports;
    this.#memory = new Uint8Array(exports.memory.buffer);
    this.#stateAt = exports.state_address();
    this.#dataAt = exports.data_address();
    this.#state = viewOf(this.#memory, this.#stateAt, this.stateLength);
  }

  step(
    name: StepName,
    state: Uint8Array,
    input: readonly Uint8Array[],
    output: Uint8Array = NO_BYTES,
    flags = 0,
    argument = 0,
  ): Outcome {
    const memory = this.#memory;
    const inputLength = totalLength(input);
    const inputEnd = this.#dataAt + inputLength;
    // Chunks run side by side, so they alone cannot work in place.
    const outputAt = name === "run_chunks" ? inputEnd : this.#dataAt;
    try {
      memory.set(state, this.#stateAt);
      let at = this.#dataAt;
      for (const part of input) {
        memory.set(part, at);
        at += part.length;
      }
      const result = this.#exports[name](this.#row, inputLength, output.length, flags, argument);
      const status = result & 0xff;
      const length = result >>> 8;
      if (status === OK && state.length > 0 && (flags & PEEKS) === 0) state.set(this.#state);
      if (length > 0) output.set(memory.subarray(outputAt, outputAt + length));
      return { status, length };
    } finally {
      this.#exports.wipe(this.#stateAt, Math.max(inputEnd, outputAt + output.length) + SPARE_BYTES);
    }
  }

  whole(message: WholeMessage, out?: Uint8Array, rawKey?: Uint8Array, prefix?: Uint8Array): Out {
    const { operation, nonce, associatedData, textLength, resultLength } = message;
    const memory = this.#memory;
    const nonceAt = this.#dataAt + this.keyLength;
    const end = nonceAt + message.wholeLength;
    let resultAt = operation.writesNonce ? nonceAt : nonceAt + message.nonceLength;
    try {
      memory.set(rawKey ?? message.key, this.#dataAt);
      if (rawKey) this.#exports.expand_key(this.#row, rawKey.length, this.keyLength, 0, 0);
      memory.set(nonce, nonceAt);
      memory.set(message.data, nonceAt + nonce.length);
      const adLength = associatedData.length;
      if (adLength > 0) memory.set(associatedData, end - adLength);
      const status = this.#exports.run_whole(this.#row, operation.decrypts, textLength, adLength);
      if (status !== OK) throw failure(status);

      const resultEnd = resultAt + resultLength;
      if (prefix) {
        // It covers nonce and key, and may reach into the state, which no whole message uses.
        resultAt -= prefix.length;
        memory.set(prefix, resultAt);
      }
      if (!out) return sliceOf(memory, resultAt, resultEnd - resultAt);
      out.set(memory.subarray(resultAt, resultEnd));
      return viewOf(out, 0, resultLength);
    } finally {
      this.#exports.wipe(Math.min(this.#dataAt, resultAt), end);
    }
  }

  batch(shape: BatchShape, records: Uint8Array, receive: (output: Out) => void): void {
    const { decrypts, writesNonce, count, recordsLength, resultsLength } = shape;
    const outputAt = this.#dataAt + recordsLength;
    try {
      this.#memory.set(viewOf(records, 0, recordsLength), this.#dataAt);
      toCoreOrder(viewOf(this.#memory, this.#dataAt, recordsLength), this);
      this.#exports.run_many(this.#row, decrypts, writesNonce, count, recordsLength, resultsLength);
      receive(viewOf(this.#memory, outputAt, resultsLength + count));
    } finally {
      this.#exports.wipe(this.#dataAt, outputAt + resultsLength + count);
    }
  }
}

let engineCount = 0;

export function engineOn({ module, instance }: Instantiated): Engine {
  const id = engineCount++;
  const cores: Core[] = [];
  const engine: Engine = (row) => {
    cores[row] ??= new WindowCore(
      instance.exports as Exports,
      row,
      module && { id, code: module, row },
    );
    return cores[row];
  };
  // What a stub gives in place of an instance must fail here, and not be remembered.
  engine(0);
  return engine;
}
