/** A queue of errands, and the threads that take them. */

import type { Work } from "../base/scheduler.js";
import { describe, invalidArgument, LwcError } from "../errors.js";
import { type Errand, type PoolWorker, Thread, wipeBuffers, workerFailed } from "./thread.js";

/** One at work and one waiting, so that a worker never idles while its reply is read. */
const ERRANDS_PER_THREAD = 2;
/** Replies are read in order, so a call queues enough for fast workers to pass a slow one. */
const ERRANDS_PER_CALL_AND_THREAD = 3;

export interface Assignment extends Omit<Errand, "settle"> {
  /** Takes over the buffers that came back, and with them the duty to wipe them. */
  readonly receive: (buffers: ArrayBuffer[]) => Work<void>;
}

/** An errand as its call sees it. */
class Ticket {
  readonly errand: Errand;
  readonly receive: Assignment["receive"];
  readonly settled: Promise<void>;
  outcome: ArrayBuffer[] | LwcError | undefined;
  #isAbandoned = false;

  constructor({ receive, ...request }: Assignment) {
    let notify: () => void;
    this.settled = new Promise((resolve) => {
      notify = resolve;
    });
    this.receive = receive;
    const settle: Errand["settle"] = (outcome) => {
      this.outcome = outcome;
      if (this.#isAbandoned) this.abandon();
      notify();
    };
    this.errand = { ...request, settle };
  }

  /** Wipes the buffers: now if they are here, and otherwise when they come back. */
  abandon(): void {
    this.#isAbandoned = true;
    wipeBuffers(Array.isArray(this.outcome) ? this.outcome : this.errand.buffers);
  }
}

function poolClosed(): LwcError {
  return new LwcError("POOL_CLOSED", "This pool was closed. Create another to go on.");
}

export class Dispatcher {
  readonly size: number;
  readonly #createWorker: () => PoolWorker;
  readonly #queue = new Set<Errand>();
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
      const greetings: Promise<unknown>[] = [];
      while (greetings.length < this.size) {
        const thread = this.#addThread();
        greetings.push(new Promise((settle) => thread.send({ buffers: [], settle })));
      }
      await Promise.all(
        greetings.map(async (greeting) => {
          const outcome = await greeting;
          if (outcome instanceof LwcError) throw outcome;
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

  /** Draws assignments only as fast as they are done, and has them received in order. */
  *run(assignments: Iterator<Assignment, void>): Work<void> {
    const tickets: Ticket[] = [];
    try {
      for (;;) {
        this.checkOpen();
        const next =
          tickets.length < ERRANDS_PER_CALL_AND_THREAD * this.size ? assignments.next() : undefined;
        if (next?.done === false) {
          tickets.push(this.#submit(next.value));
          yield 0;
          continue;
        }
        const [ticket] = tickets;
        if (ticket === undefined) return;
        if (ticket.outcome === undefined) yield ticket.settled;
        if (!Array.isArray(ticket.outcome)) throw ticket.outcome;
        tickets.shift();
        yield* ticket.receive(ticket.outcome);
      }
    } finally {
      for (const ticket of tickets) {
        this.#queue.delete(ticket.errand);
        ticket.abandon();
      }
    }
  }

  #submit(assignment: Assignment): Ticket {
    const ticket = new Ticket(assignment);
    this.#queue.add(ticket.errand);
    this.#dispatch();
    return ticket;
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
    return idlest.load < ERRANDS_PER_THREAD ? idlest : undefined;
  }

  #dispatch(): void {
    try {
      for (const errand of this.#queue) {
        const thread = this.#threadWithRoom();
        if (thread === undefined) return;
        this.#queue.delete(errand);
        thread.send(errand);
      }
    } catch (error) {
      this.#failQueue(error as LwcError);
    }
  }

  #failQueue(reason: LwcError): void {
    for (const errand of this.#queue) errand.settle(reason);
    this.#queue.clear();
  }
}
