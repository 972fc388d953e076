/**
 * The nonlinear layers on two shares, for any machine of masked-machines.ts. Each AND is the
 * domain-oriented gadget of Gross, Mangard and Korak (2016):
 *
 *     d0 ^= a0 b0 ^ (a0 b1 ^ r)        d1 ^= a1 b1 ^ (a1 b0 ^ r)
 *
 * A register that holds a share of a wire only ever holds that share of wires. The products go
 * through temporaries, in an order in which each overwrites a value of its own share, or one that
 * randomness hides. So no write to a register changes it by anything that depends on a secret.
 */
import type { Machine } from "./masked-machines.js";

/** A wire's two registers. */
type Wire = readonly [string, string];

class Layer {
  readonly #machine: Machine;
  readonly #temporaries: readonly string[];
  #randomAt = 0;
  #drawn: string[] = [];
  /** How much of a word the present group uses. */
  randomBytes: 2 | 4 = 4;

  constructor(machine: Machine, temporaries: readonly string[]) {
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
    for (const share of [0, 1] as const) this.#machine.xor(d[share], d[share], a[share]);
  }

  invert(d: Wire): void {
    this.#machine.not(d[0]);
  }

  /** d ^= a & b, or ~a & b. Inverting share 0 inverts the wire. */
  addProduct(d: Wire, a: Wire, b: Wire, invertsA: boolean): void {
    const machine = this.#machine;
    const [cross, inner] = this.#temporaries as [string, string];
    if (this.#drawn.length === 0) this.draw(1);
    const random = this.#drawn.shift() as string;
    machine.withInverse(invertsA ? a[0] : undefined, () => {
      for (const share of [0, 1] as const) {
        machine.and(cross, a[share], b[1 - share] as string);
        machine.xor(cross, cross, random);
        machine.xor(d[share], d[share], cross);
      }
      machine.and(random, a[0], b[0]);
    });
    machine.xor(d[0], d[0], random);
    machine.and(inner, a[1], b[1]);
    machine.xor(d[1], d[1], inner);
  }

  /** Stores d ^ (~a & b) and keeps d. It has two temporaries, and so loads its randomness twice. */
  storeChi(places: readonly [number, number], d: Wire, a: Wire, b: Wire): void {
    const machine = this.#machine;
    const [sum, term] = this.#temporaries as [string, string];
    for (const share of [0, 1] as const) {
      machine.withInverse(share === 0 ? a[0] : undefined, () => {
        machine.and(sum, a[share], b[1 - share] as string);
        machine.loadRandom([term], this.#randomAt, this.randomBytes);
        machine.xor(sum, sum, term);
        machine.and(term, a[share], b[share]);
      });
      machine.xor(sum, sum, term);
      machine.xor(sum, sum, d[share]);
      machine.store(sum, places[share]);
    }
    this.#randomAt += this.randomBytes;
  }
}

interface Circuit {
  readonly wires: number;
  /** For each group, the bytes of randomness that an AND takes. */
  readonly groups: readonly (2 | 4)[];
  readonly storesItself?: boolean;
  readonly run: (layer: Layer, wire: (index: number) => Wire) => void;
}

const CIRCUITS: Readonly<Record<string, Circuit>> = {
  and: { wires: 3, groups: [4], run: (layer, x) => layer.addProduct(x(0), x(1), x(2), false) },
  keccak: {
    wires: 5,
    groups: [4, 4],
    storesItself: true,
    run(layer, x) {
      for (let i = 0; i < 5; i++) layer.storeChi([i, 5 + i], x(i), x(i + 1), x(i + 2));
    },
  },
  // On three bits, chi may use each new value as soon as it has it.
  xoodoo: {
    wires: 3,
    groups: [4, 4, 4, 4],
    run(layer, x) {
      layer.draw(3);
      for (let i = 0; i < 3; i++) layer.addProduct(x(i), x(i + 1), x(i + 2), true);
    },
  },
  // The circuit of spongent_round.h, in place. It leaves y1, y0, y2 and y3. No circuit has fewer
  // than these four ANDs, since no sum of the S-box's outputs is affine.
  spongent: {
    wires: 4,
    groups: [4, 2],
    run(layer, x) {
      layer.add(x(0), x(1));
      layer.addProduct(x(0), x(1), x(2), true);
      layer.addProduct(x(1), x(0), x(3), true);
      layer.invert(x(1));
      for (const other of [1, 2, 3]) layer.add(x(0), x(other));
      layer.addProduct(x(2), x(3), x(0), true);
      layer.addProduct(x(3), x(1), x(2), false);
      layer.add(x(1), x(0));
      for (const other of [2, 3]) layer.add(x(other), x(1));
    },
  },
};

function round(
  machine: Machine,
  name: string,
  { wires, groups, storesItself, run }: Circuit,
): string {
  const held = machine.registers.slice(0, 2 * wires);
  const layer = new Layer(machine, machine.registers.slice(2 * wires));
  machine.beginRound();
  for (const randomBytes of groups) {
    layer.randomBytes = randomBytes;
    machine.loadGroup(held);
    run(layer, (index) => [held[index % wires], held[wires + (index % wires)]] as Wire);
    machine.leaveGroup(held, !storesItself);
  }
  return machine.endRound(`${name}_round`, wires);
}

export function maskedRounds(make: () => Machine): string {
  const rounds = Object.entries(CIRCUITS).map(([name, circuit]) => round(make(), name, circuit));
  return [make().eachShare(), make().addShares(), ...rounds].join("\n\n");
}
