/** The key object: from a caller's arguments to the core. */
import { allocateSecret, NO_BYTES } from "../base/bytes.js";
import { asOptions, asOut, describeStranger } from "../base/options.js";
import { throwIfAborted } from "../base/scheduler.js";
import { Destructible, type Secret, secretOf } from "../base/secret.js";
import { asWatch, finishWatched, reportEnd } from "../base/watch.js";
import { finishNow } from "../base/work.js";
import type { Loaded } from "../core/loading.js";
import { keyWordsOf } from "../core/parcel.js";
import { type Core, check, WHOLE_BYTES } from "../core/seam.js";
import { invalidArgument } from "../errors.js";
import type { AeadKey, Backend, Bytes, Options, Out, SyncOptions } from "../types.js";
import { asOffload } from "../workers/offload.js";
import { borrowingJob, capturingJob } from "./long.js";
import {
  type Algorithm,
  DECRYPT,
  ENCRYPT,
  OPEN,
  type Operation,
  type Runner,
  SEAL,
  toMessage,
} from "./message.js";

const OPTIONS = ["associatedData", "signal", "onProgress", "pool"] as const;
const SYNC_OPTIONS = ["associatedData", "out"] as const;

/** Set by the first key. A static member would be open to any caller. */
let peekRunner: ((value: object) => Runner | undefined) | undefined;
let peekExpanded: (key: Key) => Out;
let peekWords: (key: Key) => Int32Array;

/** Undefined for anything but a key of this copy of the library. */
export function runnerOf(value: unknown): Runner | undefined {
  return typeof value === "object" && value !== null ? peekRunner?.(value) : undefined;
}

/** Secret. Only for a value that has a runner. It throws once the key is destroyed. */
export function expandedOf(key: unknown): Out {
  return peekExpanded(key as Key);
}

/** The same, in the room that a parcel copies. */
export function wordsOf(key: unknown): Int32Array {
  return peekWords(key as Key);
}

export function describeNonKey(value: unknown): string {
  return describeStranger(value, "key", "sealSync");
}

function runnerOfThis(key: unknown): Runner {
  const runner = runnerOf(key);
  if (runner) return runner;
  throw invalidArgument(`Call a key's method on the key itself, not on ${describeNonKey(key)}.`);
}

const runners = /* @__PURE__ */ new WeakMap<Core, Runner>();

function runnerOn(algorithm: Algorithm, { engine, row }: Loaded): Runner {
  const core = engine(row);
  const known = runners.get(core);
  if (known?.algorithm === algorithm) return known;
  const sealedCore = algorithm.sealedNonceLength > algorithm.nonceLength ? engine(row + 1) : core;
  const runner = { algorithm, core, sealedCore };
  runners.set(core, runner);
  return runner;
}

/** Options are read first, here as below: their getters could destroy the key or detach an input. */
function runSync(
  key: Key,
  operation: Operation,
  nonce: unknown,
  data: unknown,
  options: unknown,
  extra: readonly unknown[],
): Out {
  const { associatedData, out: givenOut } = asOptions<SyncOptions>(options, SYNC_OPTIONS, extra);
  const message = toMessage(
    runnerOfThis(key),
    expandedOf(key),
    operation,
    nonce,
    data,
    associatedData,
  );
  const out = asOut(givenOut, message.resultLength);
  return message.wholeLength <= WHOLE_BYTES
    ? message.core.whole(message, out)
    : finishNow(borrowingJob(message, out));
}

function run(
  key: Key,
  operation: Operation,
  nonce: unknown,
  data: unknown,
  options: unknown,
  extra: readonly unknown[],
): Out | Promise<Out> {
  const given = asOptions<Options>(options, OPTIONS, extra);
  const watch = asWatch(given);
  const offload = asOffload(given.pool);
  const { associatedData } = given;
  throwIfAborted(watch.signal);
  const message = toMessage(
    runnerOfThis(key),
    expandedOf(key),
    operation,
    nonce,
    data,
    associatedData,
  );
  const total = message.textLength + message.associatedData.length;
  return message.wholeLength <= WHOLE_BYTES
    ? reportEnd(message.core.whole(message), total, watch.onProgress)
    : finishWatched(capturingJob(message, offload), total, watch);
}

export class Key extends Destructible implements AeadKey {
  readonly algorithm: string;
  readonly backend: Backend;
  readonly #runner: Runner;
  /** Held apart: a batch pays a cache miss for each object between a key and its bytes. */
  readonly #live: Secret["live"];
  readonly #words: Secret["liveWords"];
  readonly #destroy: Secret["destroy"];

  constructor(algorithm: Algorithm, loaded: Loaded, raw: Uint8Array) {
    super();
    this.#runner = runnerOn(algorithm, loaded);
    const { core } = this.#runner;
    const expanded = allocateSecret(4 * keyWordsOf(core)).subarray(0, core.keyLength);
    check(core.step("expand_key", NO_BYTES, [raw], expanded));
    const secret = secretOf(expanded, "This key was destroyed. Import it again to use it.", core);
    this.#live = secret.live;
    this.#words = secret.liveWords;
    this.#destroy = secret.destroy;
    this.algorithm = algorithm.name;
    this.backend = loaded.backend;
    peekRunner ??= (value) => (#runner in value ? value.#runner : undefined);
    peekExpanded ??= (key) => key.#live();
    peekWords ??= (key) => key.#words();
    Object.freeze(this);
  }

  async seal(plaintext: Bytes, options?: Options, ...extra: unknown[]): Promise<Out> {
    return run(this, SEAL, undefined, plaintext, options, extra);
  }

  async open(sealed: Bytes, options?: Options, ...extra: unknown[]): Promise<Out> {
    return run(this, OPEN, undefined, sealed, options, extra);
  }

  async encrypt(nonce: Bytes, text: Bytes, options?: Options, ...extra: unknown[]): Promise<Out> {
    return run(this, ENCRYPT, nonce, text, options, extra);
  }

  async decrypt(nonce: Bytes, text: Bytes, options?: Options, ...extra: unknown[]): Promise<Out> {
    return run(this, DECRYPT, nonce, text, options, extra);
  }

  sealSync(plaintext: Bytes, options?: SyncOptions, ...extra: unknown[]): Out {
    return runSync(this, SEAL, undefined, plaintext, options, extra);
  }

  openSync(sealed: Bytes, options?: SyncOptions, ...extra: unknown[]): Out {
    return runSync(this, OPEN, undefined, sealed, options, extra);
  }

  encryptSync(nonce: Bytes, text: Bytes, options?: SyncOptions, ...extra: unknown[]): Out {
    return runSync(this, ENCRYPT, nonce, text, options, extra);
  }

  decryptSync(nonce: Bytes, text: Bytes, options?: SyncOptions, ...extra: unknown[]): Out {
    return runSync(this, DECRYPT, nonce, text, options, extra);
  }

  destroy(): void {
    runnerOfThis(this);
    this.#destroy();
  }
}
