/** What Yosys makes of the sources computes the same as they do. */
import { beforeAll, test } from "vitest";
import { CORES, coreNamed } from "../../native/hdl/tools/cores.js";
import { buildSimulator } from "../../native/hdl/tools/simulator.js";
import { HAS_VECTORS, IS_ENDURANCE } from "../support/settings.js";
import { expectRuns, foldersOf, runsOf } from "./bench.js";
import { sampler } from "./operations.js";

const cores = IS_ENDURANCE ? CORES : ["dumbo-x1", "delirium", "xoodyak"].map(coreNamed);
const NETLIST = { from: "netlist" } as const;

// Side by side, since in turn they would outlast the rest of the tier. Yosys may need installing.
beforeAll(() => Promise.all(cores.map((core) => buildSimulator(core, NETLIST))), 900_000);

test.for(cores)("the ECP5 netlist of $name gives its cipher's answers", async (core) => {
  const folders = HAS_VECTORS ? foldersOf(core.cipher) : [];
  await expectRuns(await buildSimulator(core, NETLIST), [
    ...runsOf(await sampler(core.cipher)),
    ...folders.map((vectors) => ({ vectors })),
  ]);
});
