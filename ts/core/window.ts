/**
 * One WebAssembly instance and its memory window (wasm/window.h). Each method copies its
 * inputs in, makes one call, copies the result out and wipes, so an engine holds nothing
 * between calls and any number of keys and operations can share it.
 */

import type { Message } from "../aead/message.js";
import { allocateSecret, NO_BYTES, sliceOf, viewOf } from "../base/bytes.js";
import { authenticationFailed, invalidArgument, LwcError } from "../errors.js";
import type { Out } from "../types.js";
import type { ParcelShape } from "./parcel.js";

/** The steps of a message in slices (wasm/slices.c and wasm/elephant/passes.c). */
export type Step =
  | "add_ad"
  | "encrypt_update"
  | "encrypt_finish"
  | "add_ciphertext"
  | "verify"
  | "decrypt_update"
  | "merge";

/** The ways to move a state to another block. */
export type Move = "seek" | "fork";

interface Exports extends Record<Step | Move, (lengthOrIndex: number) => number> {
  readonly memory: WebAssembly.Memory;
  key_address(): number;
  key_bytes(): number;
  state_address(): number;
  state_bytes(): number;
  data_address(): number;
  data_bytes(): number;
  wipe(usedBytes: number): void;
  wipe_many(usedBytes: number): void;
  run_many(
    cipher: number,
    decrypts: boolean,
    writesNonce: boolean,
    count: number,
    recordsLength: number,
    resultsLength: number,
  ): void;
  expand_key(cipher: number): void;
  encrypt(cipher: number, length: number, adLength: number): number;
  decrypt(cipher: number, length: number, adLength: number): number;
  encrypt_start(cipher: number): number;
  decrypt_start(cipher: number): number;
}

/** Without a module, it is JavaScript that stands in for an instance. */
export interface Instantiated {
  readonly module?: WebAssembly.Module;
  readonly instance: { readonly exports: object };
}

/** For code that stays out of the bundles which do not need it, and so out of Engine. */
export interface Window {
  readonly exports: object;
  readonly key: Out;
  readonly state: Out;
  readonly data: Out;
}

/** `lwc_status`. */
export const OK = 0;
export const ERR_AUTH = 1;
const ERR_RESERVED_NONCE = 2;

export function failure(status: number): LwcError {
  if (status === ERR_AUTH) return authenticationFailed();
  if (status === ERR_RESERVED_NONCE) {
    return invalidArgument('A nonce may not begin with "lwc-strm", which is reserved for streams.');
  }
  return new LwcError("BACKEND_UNAVAILABLE", `The WebAssembly core failed with status ${status}.`);
}

export class Engine {
  /** How many bytes of input one call takes. */
  readonly capacity: number;
  /** For workers to make their own instances of. */
  readonly module: WebAssembly.Module | undefined;
  readonly #exports: Exports;
  /** The memory never grows, so this view stays valid. */
  readonly #memory: Uint8Array<ArrayBuffer>;
  readonly #keyAt: number;
  readonly #dataAt: number;
  readonly #key: Out;
  readonly #state: Out;

  constructor({ module, instance }: Instantiated) {
    this.module = module;
    const exports = instance.exports as Exports;
    this.#exports = exports;
    this.#memory = new Uint8Array(exports.memory.buffer);
    this.#keyAt = exports.key_address();
    this.#dataAt = exports.data_address();
    this.#key = viewOf(this.#memory, this.#keyAt, exports.key_bytes());
    this.#state = viewOf(this.#memory, exports.state_address(), exports.state_bytes());
    this.capacity = exports.data_bytes();
  }

  expandKey(cipher: number, raw: Uint8Array): Uint8Array {
    const key = allocateSecret(this.#key.length);
    try {
      this.#memory.set(raw, this.#dataAt);
      this.#exports.expand_key(cipher);
      key.set(this.#key);
      return key;
    } finally {
      this.#exports.wipe(raw.length);
    }
  }

  /** A message that fits the window, in one call. */
  runWhole(message: Message, out: Uint8Array | undefined): Out {
    const { cipher, operation, nonce, associatedData, textLength, resultLength } = message;
    const memory = this.#memory;
    const textAt = this.#dataAt + cipher.algorithm.nonceLength;
    const adAt = this.#dataAt + message.wholeLength - associatedData.length;
    try {
      memory.set(message.key, this.#keyAt);
      memory.set(nonce, this.#dataAt);
      memory.set(message.data, this.#dataAt + nonce.length);
      if (associatedData.length > 0) memory.set(associatedData, adAt);
      const status = operation.decrypts
        ? this.#exports.decrypt(cipher.index, textLength, associatedData.length)
        : this.#exports.encrypt(cipher.index, textLength, associatedData.length);
      if (status !== OK) throw failure(status);

      const resultAt = operation.writesNonce ? this.#dataAt : textAt;
      if (out === undefined) return sliceOf(memory, resultAt, resultLength);
      out.set(memory.subarray(resultAt, resultAt + resultLength));
      return viewOf(out, 0, resultLength);
    } finally {
      this.#exports.wipe(message.wholeLength);
    }
  }

  /** Many messages in one call. `receive` must copy what it keeps of the results and statuses. */
  runParcel(shape: ParcelShape, records: Uint8Array, receive: (output: Out) => void): void {
    const { cipherIndex, decrypts, writesNonce, count, recordsLength, resultsLength } = shape;
    try {
      this.#memory.set(viewOf(records, 0, recordsLength), this.#dataAt);
      this.#exports.run_many(
        cipherIndex,
        decrypts,
        writesNonce,
        count,
        recordsLength,
        resultsLength,
      );
      receive(viewOf(this.#memory, this.#dataAt + recordsLength, resultsLength + count));
    } finally {
      this.#exports.wipe_many(recordsLength + resultsLength + count);
    }
  }

  /** Begins a message in slices. The state is secret, and the caller's to wipe. */
  start(cipher: number, decrypts: boolean, key: Uint8Array, nonce: Uint8Array): Out {
    const state = allocateSecret(this.#state.length);
    try {
      this.#key.set(key);
      this.#memory.set(nonce, this.#dataAt);
      const status = this.#exports[decrypts ? "decrypt_start" : "encrypt_start"](cipher);
      if (status !== OK) throw failure(status);
      state.set(this.#state);
      return state;
    } finally {
      this.#exports.wipe(nonce.length);
    }
  }

  /** Advances `state` over `input`, and fills `output` with what the step wrote. */
  step(step: Step, state: Uint8Array, input: Uint8Array, output?: Uint8Array): void {
    this.#advance(step, input.length, state, input, output);
  }

  move(move: Move, state: Uint8Array, blockIndex: number): void {
    this.#advance(move, blockIndex, state, NO_BYTES, undefined);
  }

  /** Lends the window to `work`, which may use its first `usedBytes` of data. */
  visit<Result>(usedBytes: number, work: (window: Window) => Result): Result {
    const data = viewOf(this.#memory, this.#dataAt, usedBytes);
    try {
      return work({ exports: this.#exports, key: this.#key, state: this.#state, data });
    } finally {
      this.#exports.wipe(usedBytes);
    }
  }

  #advance(
    name: Step | Move,
    argument: number,
    state: Uint8Array,
    input: Uint8Array,
    output: Uint8Array | undefined,
  ): void {
    try {
      this.#state.set(state);
      this.#memory.set(input, this.#dataAt);
      const status = this.#exports[name](argument);
      state.set(this.#state);
      if (status !== OK) throw failure(status);
      output?.set(viewOf(this.#memory, this.#dataAt, output.length));
    } finally {
      this.#exports.wipe(Math.max(input.length, output?.length ?? 0));
    }
  }
}
