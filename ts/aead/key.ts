/** The key object: from a caller's arguments to the engine. */

import { dispose } from "../base/dispose.js";
import { asOptions, asOut, asProgressListener, asSignal } from "../base/options.js";
import { finishInTurns, finishNow } from "../base/work.js";
import { type Cipher, cipherFor } from "../core/loading.js";
import { LwcError } from "../errors.js";
import type { AeadKey, Backend, Bytes, Options, Out, SyncOptions } from "../types.js";
import { asOffload } from "../workers/offload.js";
import { borrowingJob, capturingJob } from "./long.js";
import {
  DECRYPT,
  ENCRYPT,
  type Message,
  OPEN,
  type Operation,
  SEAL,
  toMessage,
  WHOLE_BYTES,
} from "./message.js";

const OPTIONS = ["associatedData", "signal", "onProgress", "pool"] as const;
const SYNC_OPTIONS = ["associatedData", "out"] as const;

function fitsWindow(message: Message): boolean {
  return message.wholeLength <= WHOLE_BYTES;
}

/** A key's insides, for this library alone: a static member would be open to any caller. */
export let keyAccess: {
  readonly cipherOf: (value: unknown) => Cipher | undefined;
  readonly expandedOf: (key: Key) => Uint8Array;
};

export class Key implements AeadKey {
  readonly algorithm: string;
  readonly backend: Backend;
  readonly #cipher: Cipher;
  /** Private, which keeps it out of logs, JSON and clones. Undefined once destroyed. */
  #expanded: Uint8Array | undefined;

  static {
    keyAccess = {
      cipherOf: (value) =>
        typeof value === "object" && value !== null && #cipher in value ? value.#cipher : undefined,
      expandedOf: (key) => key.#live(),
    };
  }

  constructor(cipher: Cipher, raw: Uint8Array) {
    this.algorithm = cipher.algorithm.name;
    this.backend = cipher.backend;
    this.#cipher = cipher;
    this.#expanded = cipher.engine.expandKey(cipher.index, raw);
    Object.freeze(this);
  }

  async seal(plaintext: Bytes, options?: Options): Promise<Out> {
    return this.#run(SEAL, undefined, plaintext, options);
  }

  async open(sealed: Bytes, options?: Options): Promise<Out> {
    return this.#run(OPEN, undefined, sealed, options);
  }

  async encrypt(nonce: Bytes, plaintext: Bytes, options?: Options): Promise<Out> {
    return this.#run(ENCRYPT, nonce, plaintext, options);
  }

  async decrypt(nonce: Bytes, ciphertext: Bytes, options?: Options): Promise<Out> {
    return this.#run(DECRYPT, nonce, ciphertext, options);
  }

  sealSync(plaintext: Bytes, options?: SyncOptions): Out {
    return this.#runSync(SEAL, undefined, plaintext, options);
  }

  openSync(sealed: Bytes, options?: SyncOptions): Out {
    return this.#runSync(OPEN, undefined, sealed, options);
  }

  encryptSync(nonce: Bytes, plaintext: Bytes, options?: SyncOptions): Out {
    return this.#runSync(ENCRYPT, nonce, plaintext, options);
  }

  decryptSync(nonce: Bytes, ciphertext: Bytes, options?: SyncOptions): Out {
    return this.#runSync(DECRYPT, nonce, ciphertext, options);
  }

  destroy(): void {
    this.#expanded?.fill(0);
    this.#expanded = undefined;
  }

  [dispose](): void {
    this.destroy();
  }

  #live(): Uint8Array {
    if (this.#expanded !== undefined) return this.#expanded;
    throw new LwcError("KEY_DESTROYED", "This key was destroyed. Import it again to use it.");
  }

  /** Options are read first: their getters could destroy the key or detach an input. */
  #message(operation: Operation, nonce: unknown, data: unknown, associatedData: unknown): Message {
    return toMessage(
      cipherFor(this.#cipher, operation),
      this.#live(),
      operation,
      nonce,
      data,
      associatedData,
    );
  }

  #runSync(operation: Operation, nonce: unknown, data: unknown, options: unknown): Out {
    const { associatedData, out: givenOut } = asOptions<SyncOptions>(options, SYNC_OPTIONS);
    const message = this.#message(operation, nonce, data, associatedData);
    const out = asOut(givenOut, message.resultLength);
    return fitsWindow(message)
      ? this.#cipher.engine.runWhole(message, out)
      : finishNow(borrowingJob(message, out));
  }

  #run(operation: Operation, nonce: unknown, data: unknown, options: unknown): Out | Promise<Out> {
    const given = asOptions<Options>(options, OPTIONS);
    const signal = asSignal(given.signal);
    const onProgress = asProgressListener(given.onProgress);
    const offload = asOffload(given.pool, this.#cipher.algorithm);
    const message = this.#message(operation, nonce, data, given.associatedData);
    if (signal?.aborted) throw signal.reason;

    const total = message.textLength + message.associatedData.length;
    const reportEnd = (result: Out): Out => {
      try {
        onProgress?.(total, total);
        return result;
      } catch (error) {
        result.fill(0);
        throw error;
      }
    };
    if (fitsWindow(message)) return reportEnd(this.#cipher.engine.runWhole(message, undefined));
    const onTurn = onProgress && ((doneBytes: number): void => onProgress(doneBytes, total));
    return finishInTurns(capturingJob(message, offload), { signal, onTurn }).then(reportEnd);
  }
}
