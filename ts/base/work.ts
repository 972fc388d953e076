/** Long work, cut into slices. It runs at once here, or in turns by scheduler.ts. */

/**
 * Work pauses after each short slice, and yields how many bytes the slice covered. In turns,
 * it may also yield a promise that never rejects, and is resumed when that has settled.
 *
 * Never declare a generator inside a function. V8 gives each such closure a long-lived map,
 * which keeps all that the closure can reach, results included, until a full collection.
 */
export type Work<Result> = Generator<number | Promise<void>, Result, void>;

/** Work that holds secrets outside the window, which are wiped however it ends. */
export interface Job<Result> {
  /** Wipes what it no longer needs as it goes. */
  readonly work: Work<Result>;
  /** What may hold plaintext or key material if the work ends early. */
  readonly leftovers?: () => Iterable<Uint8Array>;
}

const WIPE_SLICE_BYTES = 1 << 20;

/** Setting about an array takes as long as wiping this many bytes. */
const ARRAY_COST_BYTES = 512;

export function* wipe(arrays: Iterable<Uint8Array> = []): Work<void> {
  let cost = 0;
  for (const bytes of arrays) {
    for (let at = 0; at < bytes.length; at += WIPE_SLICE_BYTES) {
      bytes.fill(0, at, at + WIPE_SLICE_BYTES);
      cost += ARRAY_COST_BYTES + bytes.length - at;
      if (cost < WIPE_SLICE_BYTES) continue;
      cost = 0;
      yield 0;
    }
  }
}

/** The job's work, followed on a failure by the wipe of its leftovers. */
export function* workOf<Result>(job: Job<Result>): Work<Result> {
  try {
    return yield* job.work;
  } catch (error) {
    yield* wipe(job.leftovers?.());
    throw error;
  }
}

// biome-ignore lint/correctness/useYield: it stands in for work where there is none.
export function* atOnce<Result>(result: Result): Work<Result> {
  return result;
}

export function* andThen<First, Result>(
  work: Work<First>,
  finish: (first: First) => Result,
): Work<Result> {
  return finish(yield* work);
}

/** An `await` for work in turns. An abort does not wait for `pending`. */
export function* waitFor<Result>(pending: Result | PromiseLike<Result>): Work<Result> {
  let outcome!: () => Result;
  yield Promise.resolve(pending).then(
    (result) => {
      outcome = () => result;
    },
    (reason) => {
      outcome = () => {
        throw reason;
      };
    },
  );
  return outcome();
}

export function runNow<Result>(work: Work<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

export function finishNow<Result>(job: Job<Result>): Result {
  return runNow(workOf(job));
}
