/** The one driver of async work: it runs a job in turns, between which the event loop goes on. */
import { now, reasonOf } from "./host/services.js";
import { hasBudget, nextTurn, spendSince } from "./turns.js";
import { type Job, runNow, type Work, wipe, workOf } from "./work.js";

export interface Controls {
  readonly signal?: AbortSignal | undefined;
  /** Told how many bytes have been covered, after each turn that covered some but the last. */
  readonly onTurn?: ((doneBytes: number) => void) | undefined;
  /** It begins within the call, if the current turn has budget left. */
  readonly isEager?: boolean;
}

interface Watchers {
  readonly tasks: Set<Task<unknown>>;
  readonly listener: () => void;
}

/** One listener a signal: Node warns from the eleventh on, and searches them all at each change. */
const watchersBySignal = /* @__PURE__ */ new WeakMap<AbortSignal, Watchers>();

/** Returns the function that ends the watch. */
function watch(signal: AbortSignal, task: Task<unknown>): () => void {
  let watchers = watchersBySignal.get(signal);
  if (!watchers) {
    const tasks = new Set<Task<unknown>>();
    const listener = (): void => {
      for (const each of tasks) each.abort(reasonOf(signal));
    };
    signal.addEventListener("abort", listener);
    watchers = { tasks, listener };
    watchersBySignal.set(signal, watchers);
  }
  const { tasks, listener } = watchers;
  tasks.add(task);
  return () => {
    if (!tasks.delete(task) || tasks.size > 0) return;
    watchersBySignal.delete(signal);
    signal.removeEventListener?.("abort", listener);
  };
}

/** A job under way. */
export class Task<Result> {
  readonly result: Promise<Result>;
  readonly #job: Job<Result>;
  readonly #work: Work<Result>;
  readonly #onTurn: Controls["onTurn"];
  #resolve!: (result: never) => void;
  #reject!: (reason: unknown) => void;
  #unwatch: (() => void) | undefined;
  #doneBytes = 0;
  #phase: "waiting" | "running" | "over" = "waiting";
  /** An abort from within a slice, by a source's `read`, must wait for the slice to end. */
  #lateAbort: { readonly reason: unknown } | undefined;

  constructor(job: Job<Result>, { signal, onTurn, isEager }: Controls = {}) {
    this.#job = job;
    this.#work = workOf(job);
    this.#onTurn = onTurn;
    this.result = new Promise((resolve, reject) => {
      this.#resolve = resolve;
      this.#reject = reject;
    });
    try {
      throwIfAborted(signal);
      this.#unwatch = signal && watch(signal, this);
      if (isEager) this.#advance();
      else this.#resumeAfter(nextTurn());
    } catch (error) {
      this.abort(error);
    }
  }

  /** Wipes and rejects at once, wherever the job waits. */
  abort(reason: unknown): void {
    if (this.#phase === "running") this.#lateAbort ??= { reason };
    if (this.#phase !== "waiting") return;
    this.#end();
    this.#work.return(undefined as never);
    runNow(wipe(this.#job.leftovers?.()));
    this.#reject(reason);
  }

  #end(): void {
    this.#phase = "over";
    this.#unwatch?.();
  }

  #resumeAfter(pending: Promise<void>): void {
    pending.then(() => {
      try {
        this.#advance();
      } catch (error) {
        this.abort(error);
      }
    });
  }

  #advance(): void {
    if (this.#phase === "over") return;
    let awaited: Promise<void> | undefined;
    const doneBefore = this.#doneBytes;
    for (let time = now(); !awaited && hasBudget(); ) {
      const step = this.#runSlice();
      time = spendSince(time);
      if (step.done) {
        this.#end();
        this.#resolve(step.value as never);
        return;
      }
      if (this.#lateAbort) throw this.#lateAbort.reason;
      if (typeof step.value === "number") this.#doneBytes += step.value;
      else awaited = step.value;
    }
    this.#resumeAfter(awaited ?? nextTurn());
    if (this.#doneBytes > doneBefore) this.#onTurn?.(Math.floor(this.#doneBytes));
  }

  #runSlice(): IteratorResult<number | Promise<void>, Result> {
    this.#phase = "running";
    try {
      return this.#work.next();
    } catch (error) {
      // The work has wiped its own leftovers.
      this.#end();
      this.#reject(error);
      throw error;
    } finally {
      if (this.#phase === "running") this.#phase = "waiting";
    }
  }
}

export function finishInTurns<Result>(job: Job<Result>, controls?: Controls): Promise<Result> {
  return new Task(job, controls).result;
}

export function throwIfAborted(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw reasonOf(signal);
}
