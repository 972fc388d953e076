/**
 * Nonlinear operations on two shares. Each AND is the domain-oriented gadget of Gross, Mangard and
 * Korak (2016):
 *
 *     d0 ^= a0 b0 ^ (a0 b1 ^ r)        d1 ^= a1 b1 ^ (a1 b0 ^ r)
 *
 * To invert a is to invert a0. That takes no NOT: ~a0 & b is (a0 | b) ^ a0, and a0 cancels between
 * its two products.
 *
 * A register that holds a share of a wire only ever holds that share of wires. The products go
 * through temporaries, in an order in which each overwrites a value of its own share, or one that
 * randomness hides. So no write to a register changes it by anything that depends on a secret.
 */

export type Operation = "xor" | "and" | "or";

/** What a layer needs of a machine. */
export interface Gates {
  gate(operation: Operation, d: string, a: string, b: string): void;
  not(d: string): void;
  loadRandom(registers: readonly string[], offset: number, bytes: 2 | 4): void;
  /** To a word of the present group. */
  store(register: string, index: number): void;
}

/** A wire's two registers. */
export type Wire = readonly [string, string];

const SHARES = [0, 1] as const;

const productOf = (share: 0 | 1, invertsA: boolean): Operation =>
  share === 0 && invertsA ? "or" : "and";

export class Layer {
  readonly #machine: Gates;
  /** One for both shares' products, one for share 1's, and the rest for randomness and share 0's. */
  readonly #temporaries: readonly string[];
  #randomAt = 0;
  #drawn: string[] = [];
  /** How much of a word the present group uses. */
  randomBytes: 2 | 4 = 4;

  constructor(machine: Gates, temporaries: readonly string[]) {
    this.#machine = machine;
    this.#temporaries = temporaries;
  }

  /** Loads the randomness of the next few products, which ARM does in one instruction. */
  draw(count: number): void {
    this.#drawn = this.#temporaries.slice(2, 2 + count);
    this.#machine.loadRandom(this.#drawn, this.#randomAt, this.randomBytes);
    this.#randomAt += count * this.randomBytes;
  }

  add(d: Wire, a: Wire): void {
    for (const share of SHARES) this.#addTo(d[share], a[share]);
  }

  invert(d: Wire): void {
    this.#machine.not(d[0]);
  }

  /** d ^= a & b, or ~a & b. */
  addProduct(d: Wire, a: Wire, b: Wire, invertsA: boolean): void {
    const machine = this.#machine;
    const [cross, inner] = this.#temporaries as [string, string];
    if (this.#drawn.length === 0) this.draw(1);
    const random = this.#drawn.shift() as string;
    for (const share of SHARES) {
      machine.gate(productOf(share, invertsA), cross, a[share], b[1 - share] as string);
      this.#addTo(cross, random);
      this.#addTo(d[share], cross);
    }
    for (const share of SHARES) {
      const own = share === 0 ? random : inner;
      machine.gate(productOf(share, invertsA), own, a[share], b[share]);
      this.#addTo(d[share], own);
    }
  }

  /** Chi on three wires, which may use each new value as soon as it has it. */
  chiInPlace(wire: (index: number) => Wire): void {
    for (let i = 0; i < 3; i++)
      this.addProduct(wire(i), wire((i + 1) % 3), wire((i + 2) % 3), true);
  }

  /** Stores d ^ (~a & b) and keeps d. It has two temporaries, and so loads its randomness twice. */
  storeChi(places: readonly [number, number], d: Wire, a: Wire, b: Wire): void {
    const machine = this.#machine;
    const [sum, term] = this.#temporaries as [string, string];
    for (const share of SHARES) {
      machine.gate(productOf(share, true), sum, a[share], b[1 - share] as string);
      machine.loadRandom([term], this.#randomAt, this.randomBytes);
      this.#addTo(sum, term);
      machine.gate(productOf(share, true), term, a[share], b[share]);
      this.#addTo(sum, term);
      this.#addTo(sum, d[share]);
      machine.store(sum, places[share]);
    }
    this.#randomAt += this.randomBytes;
  }

  #addTo(d: string, term: string): void {
    this.#machine.gate("xor", d, d, term);
  }
}
