/**
 * Runs long work in turns, between which the event loop goes on. All work in progress
 * shares one budget, so a thousand operations block the loop no longer than one.
 */

/**
 * Work pauses after each short slice, and yields how many bytes the slice covered. In turns,
 * it may also yield a promise that never rejects, and is resumed when that has settled.
 *
 * Never declare a generator inside a function. V8 gives each such closure a long-lived map,
 * which keeps all that the closure can reach, results included, until a full collection.
 */
export type Work<Result> = Generator<number | Promise<void>, Result, void>;

export interface Controls {
  readonly signal?: AbortSignal | undefined;
  /** Told, after each turn but the last, how many bytes have been covered. */
  readonly onTurn?: ((doneBytes: number) => void) | undefined;
}

interface Task extends Controls {
  readonly work: Work<unknown>;
  readonly resolve: (result: unknown) => void;
  readonly reject: (reason: unknown) => void;
  doneBytes: number;
  isOver: boolean;
}

const TURN_MILLISECONDS = 3;
/** For runtimes whose clock stands still while code runs. */
const TURN_SLICES = 64;

/** In the order of their turns. */
const ready = /* @__PURE__ */ new Set<Task>();
/** One listener a signal, because Node warns of a leak from the eleventh on. */
const tasksBySignal = /* @__PURE__ */ new Map<AbortSignal, Set<Task>>();
let isTurnPlanned = false;

/** Timers would do, but browsers delay nested ones by 4 ms. */
export function afterEventLoop(callback: () => void): void {
  const { setImmediate } = globalThis as { setImmediate?: (callback: () => void) => unknown };
  if (typeof setImmediate === "function") {
    setImmediate(callback);
  } else if (typeof MessageChannel === "function") {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = (): void => {
      port1.close();
      callback();
    };
    port2.postMessage(undefined);
  } else {
    setTimeout(callback);
  }
}

function planTurn(): void {
  if (isTurnPlanned || ready.size === 0) return;
  isTurnPlanned = true;
  afterEventLoop(runTurn);
}

function onAbort(this: AbortSignal): void {
  for (const task of tasksBySignal.get(this) ?? []) fail(task, this.reason);
}

function admit(task: Task): void {
  const { signal } = task;
  if (signal !== undefined) {
    tasksBySignal.set(signal, (tasksBySignal.get(signal) ?? new Set()).add(task));
    signal.addEventListener("abort", onAbort);
  }
  wake(task);
}

function wake(task: Task): void {
  if (task.isOver) return;
  ready.add(task);
  planTurn();
}

function dismiss(task: Task): void {
  task.isOver = true;
  ready.delete(task);
  const { signal } = task;
  const siblings = signal && tasksBySignal.get(signal);
  if (signal && siblings?.delete(task) && siblings.size === 0) {
    tasksBySignal.delete(signal);
    signal.removeEventListener("abort", onAbort);
  }
}

function fail(task: Task, reason: unknown): void {
  dismiss(task);
  task.work.return(undefined);
  task.reject(reason);
}

function advance(task: Task, hasTimeLeft: () => boolean): void {
  let awaited: Promise<void> | undefined;
  do {
    const step = task.work.next();
    if (step.done) {
      dismiss(task);
      task.resolve(step.value);
      return;
    }
    if (typeof step.value === "number") task.doneBytes += step.value;
    else awaited = step.value;
  } while (awaited === undefined && hasTimeLeft());
  ready.delete(task);
  if (awaited === undefined) ready.add(task);
  else awaited.then(() => wake(task));
  task.onTurn?.(Math.floor(task.doneBytes));
}

/** Returns a function to ask, once a slice, whether the turn may go on. */
function startBudget(): () => boolean {
  const deadline = performance.now() + TURN_MILLISECONDS;
  let slices = 0;
  return () => ++slices < TURN_SLICES && performance.now() < deadline;
}

function runTurn(): void {
  const hasTimeLeft = startBudget();
  for (const task of ready) {
    try {
      advance(task, hasTimeLeft);
    } catch (error) {
      fail(task, error);
    }
    if (!hasTimeLeft()) break;
  }
  isTurnPlanned = false;
  planTurn();
}

export function* andThen<Result>(work: Work<void>, finish: () => Result): Work<Result> {
  yield* work;
  return finish();
}

export function runNow<Result>(work: Work<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

export function runInTurns<Result>(work: Work<Result>, controls: Controls = {}): Promise<Result> {
  return new Promise<unknown>((resolve, reject) => {
    admit({ ...controls, work, resolve, reject, doneBytes: 0, isOver: false });
  }) as Promise<Result>;
}

/** The turn of the event loop that callers of `pace` are spending. */
let paced: { readonly hasTimeLeft: () => boolean; readonly over: Promise<void> } | undefined;

/**
 * For work that promises drive, which alone would never let the event loop turn. Call it before
 * each slice, and wait for what it returns until that is nothing.
 */
export function pace(): Promise<void> | undefined {
  paced ??= {
    hasTimeLeft: startBudget(),
    over: new Promise((resolve) =>
      afterEventLoop(() => {
        paced = undefined;
        resolve();
      }),
    ),
  };
  return paced.hasTimeLeft() ? undefined : paced.over;
}
