/** One stream's keys, and the work on its chunks. */
import { allocate, NO_BYTES, secretCopyOf, sliceOf } from "../base/bytes.js";
import { Task } from "../base/scheduler.js";
import { type Job, runNow } from "../base/work.js";
import { type Pass, tryPass } from "../core/pass.js";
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
} from "../core/seam.js";
import { LwcError } from "../errors.js";
import type { Out } from "../types.js";
import type { Filled, Offload } from "../workers/offload.js";
import { MAX_CHUNK_SIZE, type StreamHeader, tooManyChunks, truncated } from "./layout.js";

/** Enough to hide the cost of a message to a worker. */
const POOLED_RUN_BYTES = 2 ** 20;

/** The verified output of a run, and what stopped it early, if anything. */
export interface Released {
  readonly output: Out;
  readonly error?: unknown;
}

export function streamFailure(status: number): LwcError {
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

interface Plan {
  readonly core: Core;
  readonly offload: Offload | undefined;
  readonly layout: StreamHeader;
  readonly decrypts: boolean;
}

export class Session {
  readonly layout: StreamHeader;
  /** Secret. */
  readonly state: Out;
  /** The length of a full chunk of input. */
  readonly inputStep: number;
  /** The most input that a run should have. */
  readonly runLength: number;
  /** Whether a run of `runLength` is faster than its chunks one by one. */
  readonly prefersFullRuns: boolean;
  /** How many runs are worth having under way. */
  readonly depth: number;
  readonly #plan: Plan;
  /** How many full chunks one step takes. */
  readonly #perSlice: number;
  readonly #tasks = new Set<Task<unknown>>();
  readonly #release: (() => void) | undefined;
  #isWiped = false;

  /** It copies `state`. */
  constructor(plan: Plan, state: Uint8Array) {
    const { core, offload, layout, decrypts } = plan;
    const { chunkSize, tagLength } = layout;
    this.#plan = plan;
    this.#perSlice = (core.lanes * MAX_CHUNK_SIZE) / chunkSize;
    this.layout = layout;
    this.state = secretCopyOf(state);
    this.#release = core.wipeOnCollection?.(this, [this.state]);
    this.inputStep = chunkSize + (decrypts ? tagLength : 0);
    this.runLength = this.inputStep * (offload ? POOLED_RUN_BYTES / chunkSize : this.#perSlice);
    this.prefersFullRuns = offload !== undefined || core.lanes > 1;
    this.depth = offload ? 2 * offload.size : 1;
  }

  copy(): Session {
    return new Session(this.#plan, this.state);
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

  /**
   * Consecutive chunks. All are full, except that the last run has a short one after them. It has
   * read all of `input` when it returns, and it never rejects.
   */
  async run(firstIndex: number, isLast: boolean, input: Uint8Array): Promise<Released> {
    const { core, offload, layout, decrypts } = this.#plan;
    const { inputStep, state } = this;
    const outputStep = layout.chunkSize + (decrypts ? 0 : layout.tagLength);
    const indexStride = this.#perSlice;
    const pass: Pass = {
      step: "run_chunks",
      flags: (decrypts ? DECRYPTS : 0) | (isLast ? ENDS : 0),
      inputSlice: indexStride * inputStep,
      outputSlice: indexStride * outputStep,
      firstIndex,
      indexStride,
    };
    const lastLength = isLast ? (input.length % inputStep) + outputStep - inputStep : 0;
    const room = Math.floor(input.length / inputStep) * outputStep + Math.max(lastLength, 0);
    try {
      if (this.#isWiped) throw new LwcError("KEY_DESTROYED", "This stream has ended.");
      if (offload) {
        offload.checkOpen();
        const job = offload.movePass(core, state, pass, input, room);
        return released(await this.start(job));
      }
      const output = allocate(room);
      const outcome = runNow(tryPass(core, state, pass, { input: [input], output }));
      return released({ ...outcome, output });
    } catch (error) {
      return { output: NO_BYTES, error };
    }
  }

  /** Runs that are under way have their own copies, and finish. */
  wipe(): void {
    this.#release?.();
    this.#isWiped = true;
    this.state.fill(0);
  }

  abort(reason: unknown): void {
    for (const task of this.#tasks) task.abort(reason);
    this.wipe();
  }
}
