/** Maps a design to the ECP5 and the Artix-7, with the flags that the peers were measured with. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { cached } from "./cache.js";
import { HdlError } from "./errors.js";
import type { Design } from "./sources.js";
import { yosys, yosysOn } from "./yosys.js";
import { PINS, yowasp } from "./yowasp.js";

export interface Placement {
  readonly luts: number;
  readonly flipFlops: number;
  readonly mhz: number;
}

const NEXTPNR_FLAGS = [
  ...["--25k", "--package", "CABGA381", "--speed", "6", "--out-of-context"],
  ...["--freq", "200", "--timing-allow-fail", "--seed", "1", "--json", "core.json"],
];

const ECP5_FABRIC = /^(LUT4|CCU2C|PFUMX|L6MUX21|TRELLIS_FF|TRELLIS_DPR16X4)$/;

/** How many of the Artix-7's LUTs each kind of cell takes, as logic, shift register or memory. */
const ARTIX_LUTS: readonly (readonly [RegExp, number])[] = [
  [/^(FD[CPRS]E|CARRY4|MUXF[78]|BUFG)$/, 0],
  [/^(LUT[1-6]|INV|SRL16E|SRLC32E|RAM(32|64)X1S)$/, 1],
  [/^(RAM(32|64)X1D|RAM128X1S)$/, 2],
  [/^(RAM(32|64)M|RAM128X1D|RAM256X1S)$/, 4],
];

/** The masked cores' registers keep their modules through synthesis. Nothing is optimised after it. */
const FLATTEN = ["setattr -mod -unset keep_hierarchy", "flatten"];

const COUNT_CELLS = "tee -q -o cells.json stat -json";

const read = (folder: string, name: string): string => readFileSync(join(folder, name), "utf8");

function cellsIn(folder: string): [string, number][] {
  const { design } = JSON.parse(read(folder, "cells.json")) as {
    design: { num_cells_by_type: Record<string, number> };
  };
  // Flattening leaves these behind as notes of the hierarchy.
  return Object.entries(design.num_cells_by_type).filter(([type]) => type !== "$scopeinfo");
}

function uncounted(type: string): HdlError {
  return new HdlError(
    `The netlist has ${type} cells. A count of LUTs would hide block RAM, DSPs and the like.`,
  );
}

/** In Yosys's JSON, as one module. */
export async function ecp5Netlist(design: Design): Promise<string> {
  const synthesize = `synth_ecp5 -top ${design.top} -nowidelut`;
  const folder = await yosysOn(design, [
    synthesize,
    ...FLATTEN,
    "write_json core.json",
    COUNT_CELLS,
  ]);
  for (const [type] of cellsIn(folder)) if (!ECP5_FABRIC.test(type)) throw uncounted(type);
  return read(folder, "core.json");
}

/** The very netlist that nextpnr gets, as Verilog, with each cell replaced by Yosys's model of it. */
export async function expandedNetlist(design: Design): Promise<string> {
  const folder = await yosys({ "core.json": await ecp5Netlist(design) }, [
    "read_json core.json",
    "delete =A:blackbox =A:whitebox",
    // The sources' names tie unrelated bits into vectors, which a simulator takes for loops.
    "rename -hide w:*",
    "splitnets",
    "opt_clean -purge",
    "read_verilog -defer +/ecp5/cells_sim.v",
    `hierarchy -top ${design.top}`,
    "setattr -mod -unset whitebox =*",
    "proc",
    // The models start as an FPGA does. Without that, the bench starts them at random.
    "setattr -unset init",
    "delete t:$meminit_v2",
    // Reduces each model to the gates that its parameters leave, before it is copied.
    "opt_expr -mux_bool",
    "simplemap t:$mux",
    "opt -fast -mux_bool -purge -nodffe -nosdff",
    "flatten -noscopeinfo",
    "opt_expr -mux_bool",
    "splitnets",
    "opt_clean -purge",
    "rename -hide w:*",
    "write_verilog -noattr core.v",
  ]);
  return read(folder, "core.v");
}

export async function placeAndRoute(design: Design): Promise<Placement> {
  const files = { "core.json": await ecp5Netlist(design) };
  const args = [...NEXTPNR_FLAGS, "--quiet", "--log", "nextpnr.log"];
  const folder = await cached("nextpnr", files, [PINS, args], (cwd) =>
    yowasp("nextpnr-ecp5", args, cwd),
  );
  const log = read(folder, "nextpnr.log");
  // The frequency is estimated after placing, and again after routing.
  const last = (pattern: RegExp): number => {
    const figure = [...log.matchAll(pattern)].at(-1)?.[1];
    if (figure) return Number(figure);
    throw new HdlError(`Nothing in ${join(folder, "nextpnr.log")} matches ${pattern}.`);
  };
  return {
    luts: last(/Total LUT4s:\s*(\d+)/g),
    flipFlops: last(/Total DFFs:\s*(\d+)/g),
    mhz: last(/Max frequency for clock .*: ([\d.]+) MHz/g),
  };
}

export async function artixLuts(design: Design): Promise<number> {
  const synthesize = `synth_xilinx -family xc7 -flatten -noiopad -nowidelut -top ${design.top}`;
  let total = 0;
  const folder = await yosysOn(design, [synthesize, ...FLATTEN, COUNT_CELLS]);
  for (const [type, count] of cellsIn(folder)) {
    const luts = ARTIX_LUTS.find(([pattern]) => pattern.test(type))?.[1];
    if (luts === undefined) throw uncounted(type);
    total += luts * count;
  }
  return total;
}
