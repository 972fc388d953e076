/** The nonlinear layers of Keccak and Spongent on two shares, for any machine. */
import { Layer, type Wire } from "./masked-layer.js";
import type { Machine } from "./masked-machines.js";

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
  // The circuit of spongent/round.h, in place. It leaves y1, y0, y2 and y3. No circuit has fewer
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
