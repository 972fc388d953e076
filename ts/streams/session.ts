/** One stream's secrets and work, from its header to its last chunk. */
import { describeNonKey, expandedOf, runnerOf } from "../aead/key.js";
import type { AeadRecord } from "../algorithms/record.js";
import {
  allocate,
  allocateSecret,
  asBytes,
  copyOf,
  NO_BYTES,
  secretCopyOf,
  sliceOf,
} from "../base/bytes.js";
import { checkSize } from "../base/options.js";
import { randomBytes } from "../base/random.js";
import { Task } from "../base/scheduler.js";
import { andThen, type Job, runNow, type Work } from "../base/work.js";
import { type Pass, passOf, runPass, tryPass } from "../core/pass.js";
import {
  type Core,
  DECRYPTS,
  ENDS,
  ERR_AUTH,
  ERR_TOO_LARGE,
  ERR_TRUNCATED,
  ERR_WRONG_KEY,
  failure,
  OK,
  type Outcome,
} from "../core/seam.js";
import { invalidArgument, LwcError } from "../errors.js";
import type { Out } from "../types.js";
import { asOffload, type Filled, type Offload, offloadFor } from "../workers/offload.js";
import {
  HEADER_TAG_AT,
  MAX_CHUNK_SIZE,
  parseHeader,
  parseParams,
  SALT_LENGTH,
  type StreamHeader,
  tooManyChunks,
  truncated,
} from "./layout.js";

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

function released({ output, length, status }: Filled): Released {
  if (status === OK) return { output };
  try {
    return { output: sliceOf(output, 0, length), error: streamFailure(status) };
  } finally {
    output.fill(0);
  }
}

function checkStream({ status }: Outcome): void {
  if (status !== OK) throw streamFailure(status);
}

export class Session {
  readonly decrypts: boolean;
  readonly algorithm: AeadRecord;
  /** A header is as long as this, whatever its chunk size. */
  readonly headerLength: number;
  /** The lengths of a full chunk, before and after. They are known after the header. */
  inputStep = 0;
  #outputStep = 0;
  readonly #core: Core;
  readonly #offload: Offload | undefined;
  #associatedData: Uint8Array;
  /** The caller's key, expanded, until the header has given `#state` the stream's own. */
  readonly #key: Out;
  readonly #state: Out;
  readonly #tasks = new Set<Task<unknown>>();
  #isWiped = false;

  /** Captures its arguments, so the caller may destroy the key at once. */
  constructor(decrypts: boolean, key: unknown, associatedData: unknown, pool: unknown) {
    const runner = runnerOf(key);
    if (runner === undefined) {
      throw invalidArgument(
        `key must be what an AEAD's importKey resolves to, not ${describeNonKey(key)}.`,
      );
    }
    const { algorithm, core } = runner;
    if (algorithm.streamId === 0) {
      throw invalidArgument(
        `${algorithm.title} has no streams. Use a key of Delirium, Dumbo, Jumbo, Xoodyak or Ascon.`,
      );
    }
    const given =
      associatedData === undefined ? NO_BYTES : asBytes(associatedData, "associatedData");
    checkSize(given.length, "associated data");
    this.decrypts = decrypts;
    this.algorithm = algorithm;
    this.headerLength = HEADER_TAG_AT + algorithm.tagLength;
    this.#core = core;
    this.#offload = offloadFor(asOffload(pool), core);
    this.#associatedData = copyOf(given);
    this.#state = allocateSecret(core.stateLength);
    this.#key = secretCopyOf(expandedOf(key));
  }

  get secrets(): Out[] {
    return [this.#key, this.#state];
  }

  /** The most input that a run should have. */
  get runLength(): number {
    return this.inputStep * (this.#offload ? POOLED_RUN_BYTES / this.#chunkSize : this.#perSlice);
  }

  /** Whether a run of `runLength` is faster than its chunks one by one. */
  get prefersFullRuns(): boolean {
    return this.#offload !== undefined || this.#core.lanes > 1;
  }

  /** How many runs are worth having under way. */
  get depth(): number {
    return this.#offload ? 2 * this.#offload.size : 1;
  }

  get #chunkSize(): number {
    return Math.min(this.inputStep, this.#outputStep);
  }

  /** How many full chunks one step takes. */
  get #perSlice(): number {
    return (this.#core.lanes * MAX_CHUNK_SIZE) / this.#chunkSize;
  }

  /** Runs a job in turns, until it is done or the session is aborted. */
  async start<Result>(job: Job<Result>, isEager = true): Promise<Result> {
    const task = new Task(job, { isEager });
    this.#tasks.add(task);
    try {
      return await task.result;
    } finally {
      this.#tasks.delete(task);
    }
  }

  async writeHeader(layout: StreamHeader): Promise<Out> {
    return this.start({ work: this.#makeHeader(layout, randomBytes(SALT_LENGTH)) });
  }

  /** Refuses a foreign stream as soon as its first bytes show it. */
  checkStart(bytes: Uint8Array): void {
    const { name } = this.algorithm;
    const algorithm = parseParams(bytes)?.algorithm ?? name;
    if (algorithm !== name) {
      throw new LwcError(
        "WRONG_KEY",
        `The stream was made with ${algorithm} but the key is for ${name}, or its header is damaged.`,
      );
    }
  }

  /** It has read `bytes` when it returns. */
  readHeader(bytes: Uint8Array): Work<StreamHeader> {
    const header = copyOf(asBytes(bytes, "The header"));
    this.checkStart(header);
    const layout = parseHeader(header);
    return andThen(this.#checkHeader(header, layout), () => layout);
  }

  /**
   * Consecutive chunks. All are full, except that the last run has a short one after them. It has
   * read all of `input` when it returns, and it never rejects.
   */
  async run(firstIndex: number, isLast: boolean, input: Uint8Array): Promise<Released> {
    const [inputStep, outputStep, indexStride] = [this.inputStep, this.#outputStep, this.#perSlice];
    const pass: Pass = {
      step: "run_chunks",
      flags: (this.decrypts ? DECRYPTS : 0) | (isLast ? ENDS : 0),
      inputSlice: indexStride * inputStep,
      outputSlice: indexStride * outputStep,
      firstIndex,
      indexStride,
    };
    const lastLength = isLast ? (input.length % inputStep) + outputStep - inputStep : 0;
    const room = Math.floor(input.length / inputStep) * outputStep + Math.max(lastLength, 0);
    try {
      if (this.#isWiped) throw new LwcError("KEY_DESTROYED", "This stream has ended.");
      if (this.#offload !== undefined) {
        this.#offload.checkOpen();
        const job = this.#offload.movePass(this.#core, this.#state, pass, input, room);
        return released(await this.start(job));
      }
      const output = allocate(room);
      const outcome = runNow(tryPass(this.#core, this.#state, pass, { input: [input], output }));
      return released({ ...outcome, output });
    } catch (error) {
      return { output: NO_BYTES, error };
    }
  }

  /** Runs that are under way have their own copies, and finish. */
  wipe(): void {
    this.#isWiped = true;
    for (const secret of this.secrets) secret.fill(0);
  }

  abort(reason: unknown): void {
    for (const task of this.#tasks) task.abort(reason);
    this.wipe();
  }

  *#makeHeader(layout: StreamHeader, salt: Uint8Array): Work<Out> {
    const header = allocate(this.headerLength);
    const input = [this.#key, salt];
    checkStream(this.#core.step("write_header", this.#state, input, header, 0, layout.chunkSize));
    yield* this.#open(layout);
    checkStream(this.#core.step("write_tag", this.#state, [], header.subarray(HEADER_TAG_AT)));
    return header;
  }

  *#checkHeader(header: Uint8Array, layout: StreamHeader): Work<void> {
    checkStream(this.#core.step("read_header", this.#state, [this.#key, header]));
    yield* this.#open(layout);
  }

  /** The header's tag is that of a message with associated data and no text. */
  *#open({ chunkSize, tagLength }: StreamHeader): Work<void> {
    this.#key.fill(0);
    this.inputStep = chunkSize + (this.decrypts ? tagLength : 0);
    this.#outputStep = chunkSize + (this.decrypts ? 0 : tagLength);
    const input = [this.#associatedData];
    this.#associatedData = NO_BYTES;
    yield* runPass(this.#core, this.#state, passOf("add_ad", ENDS, MAX_CHUNK_SIZE), { input });
    const { decryptPasses, encryptPasses } = this.algorithm;
    for (const _ of this.decrypts ? decryptPasses : encryptPasses) {
      checkStream(this.#core.step("take_text", this.#state, [], NO_BYTES, ENDS));
    }
  }
}
