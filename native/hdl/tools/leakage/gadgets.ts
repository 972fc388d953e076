/** Finds the gadgets of rtl/masked/ in a circuit, by the names of their registers. */
import { HdlError } from "../errors.js";
import { A, B, C, type Circuit, type FlipFlop, type Net } from "./circuit.js";

export const FAMILIES = ["rounds", "tag"] as const;
export type Family = (typeof FAMILIES)[number];

/** One share of a gadget: the outputs of its two registers. */
export interface HalfGadget {
  readonly family: Family;
  readonly inner: Net;
  readonly crossed: Net;
}

export function halfGadgetsOf({ wires }: Circuit): HalfGadget[] {
  return [...wires].flatMap(([name, crossed]) => {
    if (!/\.crossed\.share\[[01]\]\.held\.q$/.test(name)) return [];
    const inner = wires.get(name.replace(".crossed.", ".inner.")) ?? [];
    const family = name.startsWith("tag_check.") ? "tag" : "rounds";
    return crossed.map((net, i): HalfGadget => ({ family, inner: inner[i] ?? 0, crossed: net }));
  });
}

/**
 * The registers that a window of the tag's gadgets reads off the simulation in each cycle: the verdict,
 * which is unmasked on purpose, and the word that is checked, so that each word of a tag is a secret.
 */
export const rereadNets = ({ wires }: Circuit): readonly Net[] =>
  [
    "tag_check.opened.share[0].held.q",
    "tag_check.opened.share[1].held.q",
    "core.api.output_stage.held",
  ].flatMap((name) => wires.get(name) ?? []);

/**
 * Takes from one gadget of the rounds the register of one product, and sums the products before
 * the other register instead, as retiming might. The circuit computes the same as before.
 */
export function withoutOneRegister(circuit: Circuit): Circuit {
  const half = halfGadgetsOf(circuit).find(({ family }) => family === "rounds");
  const flopAt = (net?: Net): FlipFlop => {
    const flop = circuit.flops.find(({ q }) => q === net);
    if (!flop) throw new HdlError("The netlist has no gadget with both its registers.");
    return flop;
  };
  const [inner, crossed] = [flopAt(half?.inner), flopAt(half?.crossed)];
  const sum = circuit.nets;
  return {
    ...circuit,
    nets: sum + 1,
    gates: [
      ...circuit.gates,
      { truth: A ^ (B & ~C), inputs: [inner.d, crossed.d, crossed.reset], output: sum },
      { truth: 0, inputs: [], output: crossed.q },
    ],
    flops: circuit.flops
      .filter((flop) => flop !== crossed)
      .map((flop) => (flop === inner ? { ...inner, d: sum } : flop)),
  };
}
