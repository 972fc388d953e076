/** The report's reading and arithmetic. Cycles are simulated; Yosys and nextpnr are stood in for. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { writeFiles } from "../../native/hdl/tools/cache.js";
import { CORES, type Core, coreNamed, MASKED_TOP } from "../../native/hdl/tools/cores.js";
import { countCycles } from "../../native/hdl/tools/cycles.js";
import { PEERS } from "../../native/hdl/tools/peers.js";
import { report } from "../../native/hdl/tools/report.js";
import { buildSimulator } from "../../native/hdl/tools/simulator.js";
import { designOf, type Files } from "../../native/hdl/tools/sources.js";
import { concatenate, type Vectors } from "../../native/hdl/tools/vectors.js";
import { expectRuns, scratchFolder } from "./bench.js";
import { bothWays, encrypt, message, SAME_KEY } from "./operations.js";

const DUMBO = coreNamed("dumbo-x1");

/** Lines of a real log. The first frequency is the placer's estimate. */
const log = (luts: number, mhz: string): string => `
Info:     Total LUT4s:      ${luts}/24288     5%
Info:         logic LUTs:   1428/24288     5%
Info:      Total DFFs:      1078/24288     4%
Info: Max frequency for clock 'clk': 127.02 MHz (FAIL at 200.00 MHz)
Warning: Max frequency for clock 'clk': ${mhz} MHz (FAIL at 200.00 MHz)
`;

const USUAL = {
  ecp5: { LUT4: 1428, CCU2C: 7, TRELLIS_FF: 1078, $scopeinfo: 9 } as Record<string, number>,
  artix: { LUT2: 100, LUT6: 1000, INV: 10, RAM32M: 2, FDRE: 1078, CARRY4: 4 } as Record<
    string,
    number
  >,
  log: log(1600, "150.00"),
};
let tools = USUAL;

const LOGS_BY_TOP: Readonly<Record<string, string>> = {
  registered_ports: log(1650, "140.04"),
  [MASKED_TOP]: log(4800, "120.00"),
  registered_masked_ports: log(4900, "110.00"),
  with_trivium: log(6000, "100.00"),
};

function toolOutput(kind: string, files: Files, recipe: string): Files {
  if (kind === "nextpnr") {
    return { "nextpnr.log": LOGS_BY_TOP[files["core.json"] ?? ""] ?? tools.log };
  }
  const top = /-top (\w+)/.exec(recipe)?.[1] ?? "";
  const artix = top === MASKED_TOP ? { LUT6: 2795 } : tools.artix;
  const cells = recipe.includes("synth_xilinx") ? artix : tools.ecp5;
  return {
    "core.json": top,
    // Stands for every netlist. The top modules' parameters are those of a Dumbo by default.
    "core.v": Object.values(designOf(DUMBO).files).join("\n"),
    "cells.json": JSON.stringify({ design: { num_cells_by_type: cells } }),
  };
}

// In front of the cache, which must never hold these figures.
vi.mock(import("../../native/hdl/tools/cache.js"), async (original) => {
  const real = await original();
  const cached: typeof real.cached = async (kind, files, recipe, build) => {
    if (kind !== "yosys" && kind !== "nextpnr") return real.cached(kind, files, recipe, build);
    const folder = scratchFolder();
    writeFiles(folder, toolOutput(kind, files, JSON.stringify(recipe)));
    return folder;
  };
  return { ...real, cached };
});

const printed = vi.spyOn(console, "log").mockImplementation(() => {});
vi.spyOn(console, "error").mockImplementation(() => {});
beforeEach(() => {
  tools = USUAL;
});

/** Of a table that was printed, counted from the last. Each has its cells by their titles. */
function printedRows(index: number): Record<string, string | undefined>[] {
  const [titles = [], , ...rows] = String(printed.mock.calls.at(index)?.[0])
    .trim()
    .split("\n")
    .map((line) => line.split("|").map((cell) => cell.trim().replace(",", "")));
  return rows.map((cells) => Object.fromEntries(titles.map((title, i) => [title, cells[i]])));
}

/** Each operation alone on a core that has a key, from its first offer to its status. */
async function slowest(core: Core, operations: readonly Vectors[]): Promise<number> {
  const loading = encrypt(await message(core.cipher, 0, 0));
  const simulator = await buildSimulator(core);
  const counts = operations.map(async (operation) => {
    const vectors = concatenate([loading, operation]);
    const [outcome] = await expectRuns(simulator, [{ vectors, oneAtATime: true }]);
    const { pdi = [], do: output = [] } = outcome?.transfers ?? {};
    // An idle core takes the first word in the cycle in which it is offered.
    return Number(output.at(-1)) - Number(pdi[loading.pdi.length]) + 1;
  });
  return Math.max(...(await Promise.all(counts)));
}

test.for(CORES)("the cycles reported for $name are those of real messages", async (core) => {
  const { cipher } = core;
  const { perBlock, shortMessage } = await countCycles(core);
  const cyclesFor = async (length: number): Promise<number> =>
    slowest(core, bothWays(await message(cipher, 0, length), SAME_KEY));
  expect(await cyclesFor(64)).toBe(shortMessage);
  // What is not per block comes to less than a hundredth of this.
  const blocks = 1000;
  expect((await cyclesFor(blocks * cipher.blockBytes)) / blocks / perBlock).toBeCloseTo(1.005, 2);
});

test("a row has the routed frequency, every kind of LUT, and the rates that follow", async () => {
  const { perBlock, shortMessage } = await countCycles(DUMBO);
  const [json, svg] = [join(scratchFolder(), "a.json"), join(scratchFolder(), "a.svg")];
  await report.run([DUMBO.name, "--json", json, "--plot", svg]);

  const [row, ...others] = printedRows(-1);
  const mbits = (160 * 150) / perBlock;
  expect(others).toEqual([]);
  expect(row).toMatchObject({
    core: "`dumbo-x1`",
    LUTs: "1600",
    "flip-flops": "1078",
    MHz: "150.0",
    "Mbit/s": mbits.toFixed(0),
    "Mbit/s per LUT": (mbits / 1600).toFixed(3),
    "64 B: Mbit/s": ((512 * 150) / shortMessage).toFixed(0),
    "Artix-7 LUTs": "1118",
    "registered ports: LUTs": "1650",
    "registered ports: MHz": "140.0",
  });
  expect(JSON.parse(readFileSync(json, "utf8"))).toMatchObject([{ name: DUMBO.name, mbits }]);

  const drawing = readFileSync(svg, "utf8");
  for (const { name } of [DUMBO, ...PEERS]) expect(drawing).toContain(`>${name}<`);
  expect(drawing).not.toMatch(/NaN|Infinity|undefined/);
});

test("a masked core brings its twin, and a table of what masking and Trivium cost", async () => {
  const masked = coreNamed("dumbo-masked");
  const svg = join(scratchFolder(), "a.svg");
  await report.run([masked.name, "--plot", svg]);

  const blocksPerCycle = async (core: Core): Promise<number> =>
    1 / (await countCycles(core)).perBlock;
  const [plainBits, bits] = [
    160 * (await blocksPerCycle(DUMBO)),
    160 * (await blocksPerCycle(masked)),
  ];
  expect(printedRows(-2)).toMatchObject([
    { core: "`dumbo-x1`", LUTs: "1600" },
    { core: "`dumbo-masked`", LUTs: "4800", "registered ports: LUTs": "4900" },
  ]);
  expect(printedRows(-1)).toMatchObject([
    {
      core: "`dumbo-masked`",
      LUTs: "4800",
      "area against twin": "3.00×",
      "throughput kept": `${((100 * bits * 120) / (plainBits * 150)).toFixed(0)}%`,
      "Artix-7 area against twin": "2.50×",
      "Mbit/s per LUT": ((bits * 120) / 4800).toFixed(3),
      "random bits a round": "160",
      "with Trivium: LUTs": "6000",
      "with Trivium: MHz": "100.0",
      "with Trivium: Mbit/s per LUT": ((bits * 100) / 6000).toFixed(3),
    },
  ]);
  expect(readFileSync(svg, "utf8")).toContain(">dumbo-masked<");
});

test.for([
  ["block RAM on the ECP5", { ecp5: { LUT4: 9, DP16KD: 1 } }, /has DP16KD cells/],
  ["a DSP on the Artix-7", { artix: { LUT6: 9, DSP48E1: 1 } }, /has DSP48E1 cells/],
  ["a log without a frequency", { log: USUAL.log.replaceAll("Max", "") }, /Nothing in .* matches/],
] as const)("%s is an error, not a flattering figure", async ([, changes, error]) => {
  tools = { ...USUAL, ...changes };
  await expect(report.run([DUMBO.name])).rejects.toThrow(error);
});

test("a netlist that computes something else than its sources gets no figures", async () => {
  await expect(report.run(["xoodyak"])).rejects.toThrow("The netlist differs from the sources");
});
