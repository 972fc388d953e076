/** An order, from the moment that it is queued until its call has taken the reply. */
import { LwcError } from "../errors.js";
import type { Order, Reply } from "./orders.js";

export function wipeBuffers(buffers: readonly ArrayBuffer[]): void {
  for (const buffer of buffers) {
    if (buffer.byteLength > 0) new Uint8Array(buffer).fill(0);
  }
}

export class PendingOrder {
  readonly order: Order;
  readonly settled: Promise<void>;
  /** The reply, or the reason why none will come. */
  answer: Reply | LwcError | undefined;
  #notify!: () => void;
  #isAbandoned = false;

  constructor(order: Order) {
    this.order = order;
    this.settled = new Promise((resolve) => {
      this.#notify = resolve;
    });
  }

  settle(answer: Reply | LwcError): void {
    this.answer = answer;
    if (this.#isAbandoned || answer instanceof LwcError) this.abandon();
    this.#notify();
  }

  /** Wipes the buffers: now if they are here, and otherwise when they come back. */
  abandon(): void {
    this.#isAbandoned = true;
    const { answer, order } = this;
    wipeBuffers(
      answer === undefined || answer instanceof LwcError ? order.buffers : answer.buffers,
    );
  }
}
