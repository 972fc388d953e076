/** One worker, of either kind, and the orders that it has yet to answer. */
import { startWatchdog, type Watchdog } from "../base/host/watchdog.js";
import { LwcError } from "../errors.js";
import { type Order, PROTOCOL, type Reply } from "./orders.js";
import { type PendingOrder, wipeBuffers } from "./pending-order.js";

/** A Web Worker, or one from `node:worker_threads`. */
export interface PoolWorker {
  postMessage(message: unknown, transfer: ArrayBuffer[]): void;
  terminate(): unknown;
}

interface Extras {
  on?(event: string, listener: (value: unknown) => void): void;
  addEventListener(
    event: string,
    listener: (event: { data?: unknown; message?: string }) => void,
  ): void;
  ref?(): void;
  unref?(): void;
}

/** A Web Worker can die without any event, while an order takes milliseconds. */
const MAX_SILENT_SECONDS = 20;

export function workerFailed(what: string, cause?: unknown): LwcError {
  return new LwcError("WORKER_FAILED", `A worker ${what}.`, cause === undefined ? {} : { cause });
}

export class Thread {
  isAlive = true;
  readonly #worker: PoolWorker & Extras;
  readonly #onChange: () => void;
  readonly #unanswered: PendingOrder[] = [];
  /** The recipes whose code the worker has. */
  readonly #knownIds = new Set<number>();
  #watchdog: Watchdog | undefined;
  #ending: Promise<unknown> | undefined;

  /** `onChange` is told when the thread has room for more, or has ended. */
  constructor(worker: PoolWorker, onChange: () => void) {
    this.#worker = worker as PoolWorker & Extras;
    this.#onChange = onChange;
    this.#listen();
  }

  get load(): number {
    return this.#unanswered.length;
  }

  send(pending: PendingOrder): void {
    if (this.#unanswered.push(pending) === 1) this.#beBusy();
    try {
      this.#worker.postMessage(this.#withoutKnownCode(pending.order), pending.order.buffers);
    } catch (cause) {
      this.end(workerFailed(`could not be sent its work (${cause})`, cause));
    }
  }

  /** Stops the worker, and fails what it still had to do. */
  end(reason: LwcError): Promise<unknown> {
    if (this.isAlive) {
      this.isAlive = false;
      this.#watchdog?.stop();
      // A worker that cannot even be stopped must not take its calls with it.
      this.#ending = (async () => this.#worker.terminate())().catch(() => {});
      for (const pending of this.#unanswered.splice(0)) pending.settle(reason);
      this.#onChange();
    }
    return this.#ending as Promise<unknown>;
  }

  #withoutKnownCode(order: Order): Order {
    if (order.kind === "greeting") return order;
    const { recipe } = order;
    if (this.#knownIds.has(recipe.id)) return { ...order, recipe: { ...recipe, code: undefined } };
    this.#knownIds.add(recipe.id);
    return order;
  }

  #listen(): void {
    const worker = this.#worker;
    const fail = (what: string, cause?: unknown): void => void this.end(workerFailed(what, cause));
    const unreadable = (): void => fail("sent a message that could not be read");
    if (worker.on) {
      worker.on("message", (reply) => this.#receive(reply));
      worker.on("messageerror", unreadable);
      worker.on("error", (cause) => fail(`failed (${cause})`, cause));
      worker.on("exit", (code) => fail(`exited with code ${code}`));
    } else {
      worker.addEventListener("message", ({ data }) => this.#receive(data));
      worker.addEventListener("messageerror", unreadable);
      worker.addEventListener("error", ({ message }) =>
        fail(
          message
            ? `failed (${message})`
            : "did not load. If the bundler or a policy hides its script, pass createWorker",
        ),
      );
    }
  }

  #receive(message: unknown): void {
    const reply = message as Reply | undefined;
    if (reply?.protocol !== PROTOCOL) {
      this.end(workerFailed("runs something other than this release's elephant-lwc/worker"));
    } else if (reply.error !== undefined || !this.isAlive) {
      wipeBuffers(reply.buffers);
      this.end(workerFailed(`failed (${reply.error})`));
    } else {
      this.#watchdog?.feed();
      const pending = this.#unanswered.shift();
      if (this.#unanswered.length === 0) this.#beIdle();
      pending?.settle(reply);
      this.#onChange();
    }
  }

  #beBusy(): void {
    this.#worker.ref?.();
    this.#watchdog = startWatchdog(MAX_SILENT_SECONDS, () => {
      this.end(workerFailed(`did not answer for ${MAX_SILENT_SECONDS} seconds`));
    });
  }

  /** An idle worker must not keep the process alive. */
  #beIdle(): void {
    this.#worker.unref?.();
    this.#watchdog?.stop();
  }
}
