/** A queue of orders, and the threads that take them. */
import type { Work } from "../base/work.js";
import { describe, invalidArgument, LwcError } from "../errors.js";
import type { Order, Reply } from "./orders.js";
import { PendingOrder } from "./pending-order.js";
import { type PoolWorker, Thread, workerFailed } from "./thread.js";

/** One at work and one waiting, so that a worker never idles while its reply is read. */
const ORDERS_PER_THREAD = 2;
/** Replies are read in order, so a call queues enough for fast workers to pass a slow one. */
const ORDERS_PER_CALL_AND_THREAD = 3;

/** Takes over the buffers of the reply to order number `index`, and the duty to wipe them. */
type Receiver = (reply: Reply, index: number) => Work<void>;

function poolClosed(): LwcError {
  return new LwcError("POOL_CLOSED", "This pool was closed. Create another to go on.");
}

export class Dispatcher {
  readonly size: number;
  readonly #createWorker: () => PoolWorker;
  readonly #queue = new Set<PendingOrder>();
  #threads: Thread[] = [];
  #closing: Promise<void> | undefined;
  #isClosed = false;

  constructor(size: number, createWorker: () => PoolWorker) {
    this.size = size;
    this.#createWorker = createWorker;
  }

  /** Resolves when every worker has answered. */
  async start(): Promise<void> {
    try {
      const greetings: PendingOrder[] = [];
      while (greetings.length < this.size) {
        const greeting = new PendingOrder({ kind: "greeting", buffers: [] });
        this.#addThread().send(greeting);
        greetings.push(greeting);
      }
      await Promise.all(
        greetings.map(async (greeting) => {
          await greeting.settled;
          if (greeting.answer instanceof LwcError) throw greeting.answer;
        }),
      );
    } catch (error) {
      await this.close();
      throw error;
    }
  }

  checkOpen(): void {
    if (this.#isClosed) throw poolClosed();
  }

  close(): Promise<void> {
    this.#isClosed = true;
    this.#failQueue(poolClosed());
    this.#closing ??= Promise.all(this.#threads.map((thread) => thread.end(poolClosed()))).then(
      () => {},
    );
    return this.#closing;
  }

  /** Draws orders only as fast as they are done, and has their replies received in order. */
  *run(orders: Iterator<Order, void>, receive: Receiver): Work<void> {
    const underWay: PendingOrder[] = [];
    try {
      for (let index = 0; ; ) {
        this.checkOpen();
        const hasRoom = underWay.length < ORDERS_PER_CALL_AND_THREAD * this.size;
        const next = hasRoom ? orders.next() : undefined;
        if (next?.done === false) {
          underWay.push(this.#submit(next.value));
          yield 0;
          continue;
        }
        const [oldest] = underWay;
        if (oldest === undefined) return;
        if (oldest.answer === undefined) yield oldest.settled;
        if (oldest.answer instanceof LwcError) throw oldest.answer;
        underWay.shift();
        yield* receive(oldest.answer as Reply, index++);
      }
    } finally {
      for (const pending of underWay) {
        this.#queue.delete(pending);
        pending.abandon();
      }
    }
  }

  #submit(order: Order): PendingOrder {
    const pending = new PendingOrder(order);
    this.#queue.add(pending);
    this.#dispatch();
    return pending;
  }

  #addThread(): Thread {
    let worker: PoolWorker | undefined;
    try {
      worker = this.#createWorker();
    } catch (cause) {
      throw cause instanceof LwcError
        ? cause
        : workerFailed(`could not be created (${cause})`, cause);
    }
    if (typeof worker?.postMessage !== "function" || typeof worker.terminate !== "function") {
      throw invalidArgument(`createWorker must return a Worker, not ${describe(worker)}.`);
    }
    const thread = new Thread(worker, () => this.#dispatch());
    this.#threads.push(thread);
    return thread;
  }

  /** A dead worker is replaced only when there is work for it. */
  #threadWithRoom(): Thread | undefined {
    this.#threads = this.#threads.filter(({ isAlive }) => isAlive);
    if (this.#threads.length < this.size) return this.#addThread();
    const idlest = this.#threads.reduce((best, thread) =>
      thread.load < best.load ? thread : best,
    );
    return idlest.load < ORDERS_PER_THREAD ? idlest : undefined;
  }

  #dispatch(): void {
    try {
      for (const pending of this.#queue) {
        const thread = this.#threadWithRoom();
        if (thread === undefined) return;
        this.#queue.delete(pending);
        thread.send(pending);
      }
    } catch (error) {
      this.#failQueue(error as LwcError);
    }
  }

  #failQueue(reason: LwcError): void {
    for (const pending of this.#queue) pending.settle(reason);
    this.#queue.clear();
  }
}
