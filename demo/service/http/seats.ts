/** Limits how many requests of a costly kind run at once. A few more may wait, in order. */
import { EventEmitter } from "node:events";
import { Refusal } from "../refusal.js";
import type { Exchange } from "./exchange.js";

/** Each holds up to two reads of its socket. */
const MAX_WAITING = 256;

export class Seats {
  readonly #kind: string;
  readonly #waiting = new Set<EventEmitter>();
  #free: number;

  constructor(count: number, kind: string) {
    this.#free = count;
    this.#kind = kind;
  }

  async take<Result>(exchange: Exchange, work: () => Promise<Result>): Promise<Result> {
    if (this.#free > 0) this.#free--;
    else await this.#wait(exchange);
    try {
      return await work();
    } finally {
      this.#passOn();
    }
  }

  async #wait(exchange: Exchange): Promise<void> {
    if (this.#waiting.size < MAX_WAITING) {
      const place = new EventEmitter();
      this.#waiting.add(place);
      let isSeated = false;
      try {
        isSeated = await exchange.isWithinGrace(place, "seat");
      } finally {
        // A seat that came just as the client gave up goes to the next.
        if (!this.#waiting.delete(place) && !isSeated) this.#passOn();
      }
      if (isSeated) return;
    }
    throw new Refusal(429, `Too many ${this.#kind} are under way.`, { "Retry-After": "1" });
  }

  #passOn(): void {
    const [next] = this.#waiting;
    if (next === undefined) this.#free++;
    else if (this.#waiting.delete(next)) next.emit("seat");
  }
}
