/** One stream's secrets, from its header to its last chunk. */

import { type Key, keyAccess } from "../aead/key.js";
import { passInSlices } from "../aead/long.js";
import { checkSize } from "../aead/message.js";
import { allocate, asBytes, copyOf, NO_BYTES, secretCopyOf, sliceOf } from "../base/bytes.js";
import { randomBytes } from "../base/random.js";
import { andThen, pace } from "../base/scheduler.js";
import { finishInTurns, finishNow } from "../base/work.js";
import type { Cipher } from "../core/loading.js";
import { ERR_AUTH, failure, OK } from "../core/window.js";
import { describe, invalidArgument, LwcError } from "../errors.js";
import type { Out } from "../types.js";
import { asOffload, type Offload } from "../workers/offload.js";
import {
  chunksPerSlice,
  type Derived,
  derive,
  laneCount,
  type Outcome,
  outputLength,
  type Run,
  runChunks,
} from "./chunks.js";
import {
  HEADER_TAG_AT,
  layoutOf,
  MAX_CHUNK_SIZE,
  parseHeader,
  parseParams,
  SALT_LENGTH,
  type StreamHeader,
  tooManyChunks,
  truncated,
} from "./layout.js";

/** `lwc_status`. */
const ERR_WRONG_KEY = 5;
const ERR_TRUNCATED = 6;
const ERR_TOO_LARGE = 7;

/** Enough to hide the cost of a message to a worker. */
const POOLED_RUN_BYTES = 2 ** 20;

/** The verified output of a run, and what stopped it early, if anything. */
export interface Released {
  readonly output: Out;
  readonly error?: unknown;
}

function streamFailure(status: number): LwcError {
  if (status === ERR_TRUNCATED) return truncated("before its last chunk");
  if (status === ERR_TOO_LARGE) return tooManyChunks();
  if (status === ERR_AUTH) {
    return new LwcError(
      "AUTHENTICATION_FAILED",
      "Authentication failed: the stream was changed, cut or extended, or the associated data is wrong.",
    );
  }
  if (status === ERR_WRONG_KEY) {
    return new LwcError(
      "WRONG_KEY",
      "The stream was made with another key, or its header is damaged.",
    );
  }
  return failure(status);
}

function released({ output, length, status }: Outcome): Released {
  if (status === OK) return { output };
  try {
    return { output: sliceOf(output, 0, length), error: streamFailure(status) };
  } finally {
    output.fill(0);
  }
}

export class Session {
  readonly decrypts: boolean;
  /** A header is as long as this, whatever its chunk size. */
  readonly headerLength: number;
  readonly #cipher: Cipher;
  readonly #offload: Offload | undefined;
  #associatedData: Uint8Array;
  /** The caller's key, expanded, until the header has been made or read; then the stream's. */
  #keys: Out;
  #steps = { inputStep: 0, outputStep: 0 };
  #isWiped = false;

  /** Captures its arguments, so the caller may destroy the key at once. */
  constructor(decrypts: boolean, key: unknown, associatedData: unknown, pool: unknown) {
    const cipher = keyAccess.cipherOf(key);
    if (cipher === undefined) {
      throw invalidArgument(
        `key must be what an AEAD's importKey resolves to, not ${describe(key)}.`,
      );
    }
    if (cipher.algorithm.longJob) {
      throw invalidArgument(
        `${cipher.algorithm.title} has no streams. Use a key of Elephant, Xoodyak or Ascon.`,
      );
    }
    const given =
      associatedData === undefined ? NO_BYTES : asBytes(associatedData, "associatedData");
    checkSize(given.length, "associated data");
    this.decrypts = decrypts;
    this.headerLength = layoutOf(cipher.algorithm.name).headerLength;
    this.#cipher = cipher;
    this.#offload = asOffload(pool, cipher.algorithm);
    this.#associatedData = copyOf(given);
    this.#keys = secretCopyOf(keyAccess.expandedOf(key as Key));
  }

  /** The length of a full chunk of input. Like `runLength`, it is known after the header. */
  get inputStep(): number {
    return this.#steps.inputStep;
  }

  /** The most input that a run should have. */
  get runLength(): number {
    const { inputStep, outputStep } = this.#steps;
    const pooledChunks = POOLED_RUN_BYTES / Math.min(inputStep, outputStep);
    return (
      inputStep * (this.#offload ? pooledChunks : chunksPerSlice(this.#cipher.engine, this.#steps))
    );
  }

  /** Whether a run of `runLength` is faster than its chunks one by one. */
  get prefersFullRuns(): boolean {
    return this.#offload !== undefined || laneCount(this.#cipher.engine) > 1;
  }

  /** How many runs are worth having under way. */
  get depth(): number {
    return this.#offload ? 2 * this.#offload.size : 1;
  }

  async writeHeader(layout: StreamHeader): Promise<Out> {
    const header = allocate(this.headerLength);
    const writing = { salt: randomBytes(SALT_LENGTH), chunkSize: layout.chunkSize };
    await this.#open(layout, header, derive(this.#cipher, this.#keys, header, writing));
    return header;
  }

  /** Refuses a foreign stream as soon as its first bytes show it. */
  checkStart(bytes: Uint8Array): void {
    const { name } = this.#cipher.algorithm;
    const algorithm = parseParams(bytes)?.algorithm ?? name;
    if (algorithm !== name) {
      throw new LwcError(
        "WRONG_KEY",
        `The stream was made with ${algorithm} but the key is for ${name}, or its header is damaged.`,
      );
    }
  }

  async readHeader(bytes: Uint8Array, signal?: AbortSignal): Promise<StreamHeader> {
    const header = copyOf(bytes);
    this.checkStart(header);
    const layout = parseHeader(header);
    await this.#open(layout, header, derive(this.#cipher, this.#keys, header), signal);
    return layout;
  }

  /**
   * Resolves when `run` may be called without holding up the event loop. A pool's runs need
   * that too, for they begin with a copy.
   */
  async ready(): Promise<void> {
    for (let pause = pace(); pause !== undefined; pause = pace()) await pause;
  }

  /** Has read all of `input` when it returns. It never rejects. */
  async run(firstIndex: number, isLast: boolean, input: Uint8Array): Promise<Released> {
    const run: Run = { decrypts: this.decrypts, isLast, firstIndex, ...this.#steps };
    try {
      if (this.#isWiped) throw new LwcError("KEY_DESTROYED", "This stream has ended.");
      if (this.#offload !== undefined) {
        this.#offload.checkOpen();
        const job = this.#offload.runChunks(this.#cipher, this.#keys, run, input);
        return released(await finishInTurns(job, {}));
      }
      const output = allocate(outputLength(run, input.length));
      return released(runChunks(this.#cipher.engine, this.#keys, run, input, output));
    } catch (error) {
      return { output: NO_BYTES, error };
    }
  }

  wipe(): void {
    this.#isWiped = true;
    this.#keys.fill(0);
  }

  async #open(
    layout: StreamHeader,
    header: Uint8Array,
    { status, keys, state }: Derived,
    signal?: AbortSignal,
  ): Promise<void> {
    this.#keys.fill(0);
    this.#keys = keys;
    if (status !== OK) throw streamFailure(status);
    const { chunkSize, tagLength } = layout;
    this.#steps = this.decrypts
      ? { inputStep: chunkSize + tagLength, outputStep: chunkSize }
      : { inputStep: chunkSize, outputStep: chunkSize + tagLength };

    const { engine } = this.#cipher;
    const tag = header.subarray(HEADER_TAG_AT);
    const input = this.#associatedData;
    this.#associatedData = NO_BYTES;
    const work = andThen(
      passInSlices(engine, MAX_CHUNK_SIZE, state, { step: "add_ad", share: 0, input }),
      () => {
        if (this.decrypts) engine.step("verify", state, tag);
        else engine.step("encrypt_finish", state, NO_BYTES, tag);
        state.fill(0);
      },
    );
    const job = { work, leftovers: (): Out[] => [state] };
    try {
      await (input.length > MAX_CHUNK_SIZE ? finishInTurns(job, { signal }) : finishNow(job));
    } catch (error) {
      const isForged = error instanceof LwcError && error.code === "AUTHENTICATION_FAILED";
      throw isForged ? streamFailure(ERR_AUTH) : error;
    }
  }
}
