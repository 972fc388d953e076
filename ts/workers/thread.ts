/** One worker, of either kind, and the requests that it has yet to answer. */
import { LwcError } from "../errors.js";
import { type Order, PROTOCOL, type Reply, type Request } from "./protocol.js";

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

export interface Errand {
  /** Undefined for the greeting. */
  readonly work?: { readonly order: Order; readonly module: WebAssembly.Module | undefined };
  /** Transferred to the worker. */
  readonly buffers: ArrayBuffer[];
  /** Called once, with the buffers as they came back or with the reason why they did not. */
  readonly settle: (outcome: ArrayBuffer[] | LwcError) => void;
}

/**
 * A Web Worker can die without any event, while a request takes milliseconds. Silence is
 * counted in ticks, because the clock also runs while a page or a laptop sleeps.
 */
const MAX_SILENT_SECONDS = 20;

export function workerFailed(what: string, cause?: unknown): LwcError {
  return new LwcError("WORKER_FAILED", `A worker ${what}.`, cause === undefined ? {} : { cause });
}

export function wipeBuffers(buffers: readonly ArrayBuffer[]): void {
  for (const buffer of buffers) {
    if (buffer.byteLength > 0) new Uint8Array(buffer).fill(0);
  }
}

export class Thread {
  isAlive = true;
  readonly #worker: PoolWorker & Extras;
  readonly #onChange: () => void;
  readonly #errands: Errand[] = [];
  readonly #modules: unknown[] = [];
  #watchdog: ReturnType<typeof setInterval> | undefined;
  #silentSeconds = 0;
  #ending: Promise<unknown> | undefined;

  /** `onChange` is told when the thread has room for more, or has ended. */
  constructor(worker: PoolWorker, onChange: () => void) {
    this.#worker = worker as PoolWorker & Extras;
    this.#onChange = onChange;
    this.#listen();
  }

  get load(): number {
    return this.#errands.length;
  }

  send(errand: Errand): void {
    if (this.#errands.push(errand) === 1) this.#beBusy();
    try {
      this.#worker.postMessage(this.#requestFor(errand), errand.buffers);
    } catch (cause) {
      this.end(workerFailed(`could not be sent its work (${cause})`, cause));
    }
  }

  /** Stops the worker, and fails what it still had to do. */
  end(reason: LwcError): Promise<unknown> {
    if (this.isAlive) {
      this.isAlive = false;
      clearInterval(this.#watchdog);
      this.#ending = Promise.resolve(this.#worker.terminate());
      for (const { buffers, settle } of this.#errands.splice(0)) {
        wipeBuffers(buffers);
        settle(reason);
      }
      this.#onChange();
    }
    return this.#ending as Promise<unknown>;
  }

  #requestFor({ work, buffers }: Errand): Request {
    if (work === undefined) return { buffers };
    const { order, module } = work;
    const knownId = this.#modules.indexOf(module);
    if (knownId >= 0) return { order, moduleId: knownId, buffers };
    return { order, moduleId: this.#modules.push(module) - 1, module, buffers };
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
      this.#silentSeconds = 0;
      const errand = this.#errands.shift();
      if (this.#errands.length === 0) this.#beIdle();
      errand?.settle(reply.buffers);
      this.#onChange();
    }
  }

  #beBusy(): void {
    this.#worker.ref?.();
    this.#watchdog = setInterval(() => {
      if (++this.#silentSeconds < MAX_SILENT_SECONDS) return;
      this.end(workerFailed(`did not answer for ${MAX_SILENT_SECONDS} seconds`));
    }, 1000);
  }

  /** An idle worker must not keep the process alive. */
  #beIdle(): void {
    this.#worker.unref?.();
    clearInterval(this.#watchdog);
  }
}
