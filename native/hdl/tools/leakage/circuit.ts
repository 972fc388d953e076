/** Turns the ECP5 netlist that nextpnr gets into the gates and flip-flops of leakage/circuit.h. */
import { HdlError } from "../errors.js";

/** 0 and 1 are those constants, as Yosys numbers its wires from 2. */
export type Net = number;

export interface Gate {
  /** Bit 8d + 4c + 2b + a is the output for the inputs a, b, c and d. */
  readonly truth: number;
  readonly inputs: readonly Net[];
  readonly output: Net;
}

export interface FlipFlop {
  readonly d: Net;
  readonly enable: Net;
  readonly reset: Net;
  readonly q: Net;
  readonly resetsTo: 0 | 1;
}

export interface Circuit {
  readonly nets: number;
  readonly gates: readonly Gate[];
  readonly flops: readonly FlipFlop[];
  readonly inputs: Readonly<Record<string, readonly Net[]>>;
  readonly outputs: Readonly<Record<string, readonly Net[]>>;
  /** By the sources' names, of which a net may have several. */
  readonly wires: ReadonlyMap<string, readonly Net[]>;
}

type Bit = number | "0" | "1" | "x";

interface Cell {
  readonly type: string;
  readonly parameters: Readonly<Record<string, string>>;
  readonly connections: Readonly<Record<string, readonly Bit[]>>;
}

interface Module {
  readonly ports: Readonly<Record<string, { direction: string; bits: readonly Bit[] }>>;
  readonly cells: Readonly<Record<string, Cell>>;
  readonly netnames: Readonly<Record<string, { bits: readonly Bit[] }>>;
}

/** The truth tables of the inputs. */
export const [A, B, C] = [0xaaaa, 0xcccc, 0xf0f0];

const netOf = (bit: Bit): Net => (bit === "x" ? 0 : Number(bit));

function unmodelled(what: string): HdlError {
  return new HdlError(`The netlist has ${what}, of which the leakage test has no model.`);
}

export function readCircuit(json: string, top: string): Circuit {
  const module = (JSON.parse(json) as { modules: Record<string, Module> }).modules[top];
  if (!module) throw new HdlError(`The netlist has no module ${top}.`);
  const wires = new Map(
    Object.entries(module.netnames).map(([name, { bits }]) => [name, bits.map(netOf)]),
  );
  let nets = 1 + [...wires.values()].flat().reduce((most, net) => Math.max(most, net), 1);
  const gates: Gate[] = [];
  const flops: FlipFlop[] = [];

  const gate = (truth: number, inputs: readonly Net[], output: Net = nets++): Net => {
    gates.push({ truth: truth & 0xffff, inputs, output });
    return output;
  };

  for (const { type, parameters, connections } of Object.values(module.cells)) {
    const pin = (name: string): Net => netOf(connections[name]?.[0] ?? "0");
    const setting = (name: string): string => parameters[name]?.trim() ?? "";
    const pins = (suffix: string): Net[] => [..."ABCD"].map((name) => pin(name + suffix));

    if (type === "LUT4") {
      gate(Number.parseInt(setting("INIT"), 2), pins(""), pin("Z"));
    } else if (type === "CCU2C") {
      // Two bits of a carry chain. Each propagates where its table is 1, or else generates.
      let carry = pin("CIN");
      for (const half of ["0", "1"]) {
        if (setting(`INJECT1_${half}`) !== "NO") throw unmodelled("a carry chain with INJECT");
        const truth = Number.parseInt(setting(`INIT${half}`), 2);
        const propagates = gate(truth, pins(half));
        const generated = gate((truth & 15) * 0x1111, pins(half));
        gate(A ^ B, [propagates, carry], pin(`S${half}`) || undefined);
        const output = (half === "1" && pin("COUT")) || undefined;
        carry = gate((A & B) | (~A & C), [propagates, carry, generated], output);
      }
    } else if (type === "TRELLIS_FF") {
      if (setting("SRMODE") === "ASYNC") throw unmodelled("an asynchronous reset");
      const control = (name: string): Net => {
        const choice = setting(`${name}MUX`);
        return choice === "1" ? 1 : choice === "INV" ? gate(~A, [pin(name)]) : pin(name);
      };
      const resetsTo = setting("REGSET") === "SET" ? 1 : 0;
      flops.push({
        d: pin("DI"),
        enable: control("CE"),
        reset: control("LSR"),
        q: pin("Q"),
        resetsTo,
      });
    } else if (type !== "$scopeinfo") {
      throw unmodelled(`${type} cells`);
    }
  }

  const ports = (wanted: string): Circuit["inputs"] =>
    Object.fromEntries(
      Object.entries(module.ports)
        .filter(([, { direction }]) => direction === wanted)
        .map(([name, { bits }]) => [name, bits.map(netOf)]),
    );
  return { nets, gates, flops, inputs: ports("input"), outputs: ports("output"), wires };
}

/** Each gate after those that feed it. */
export function inOrder(gates: readonly Gate[]): Gate[] {
  const unplaced = new Map(gates.map((gate) => [gate.output, gate]));
  const ordered: Gate[] = [];
  const place = (net: Net): void => {
    const gate = unplaced.get(net);
    if (!gate) return;
    unplaced.delete(net);
    gate.inputs.forEach(place);
    ordered.push(gate);
  };
  for (const { output } of gates) place(output);
  return ordered;
}

/** The shortest name that the sources give a net. Yosys's own names hold those of cells. */
export function nameOf({ wires }: Circuit, net: Net): string {
  const names = [...wires]
    .filter(([name, nets]) => nets.includes(net) && !/\$|_(LUT4|TRELLIS|CCU2C)/.test(name))
    .map(([name, nets]) => (nets.length > 1 ? `${name}[${nets.indexOf(net)}]` : name));
  return names.sort((one, other) => one.length - other.length)[0] ?? `net ${net}`;
}
