/** The top module takes more choices than the named cores make, and refuses the rest. */
import { expect, test } from "vitest";
import { type Core, coreNamed } from "../../native/hdl/tools/cores.js";
import { buildSimulator } from "../../native/hdl/tools/simulator.js";
import { IS_ENDURANCE } from "../support/settings.js";
import { expectAnswers } from "./bench.js";
import { sampler } from "./operations.js";

function variant(name: string, ROUNDS_PER_CYCLE: number, PIPELINED: number): Core {
  const core = coreNamed(name);
  return { ...core, parameters: { ...core.parameters, ROUNDS_PER_CYCLE, PIPELINED } };
}

const DIVISORS = { "dumbo-x1": [1, 2, 4, 5, 8, 10, 16, 20, 40], delirium: [1, 2, 3, 6, 9] };
const choices: [string, number, number][] = IS_ENDURANCE
  ? Object.entries(DIVISORS).flatMap(([name, divisors]) =>
      divisors.flatMap((rounds) => [0, 1].map((pipelined) => [name, rounds, pipelined])),
    )
  : [["delirium", 2, 0]];

test.for(choices)(
  "%s gives its answers with %i rounds a cycle and PIPELINED=%i",
  async (choice) => {
    const core = variant(...choice);
    await expectAnswers(await buildSimulator(core), await sampler(core.cipher));
  },
);

test.for([
  ["delirium", 4, 1],
  ["xoodyak", 2, 0],
] as const)("%s is refused with %i rounds a cycle", async ([name, rounds, pipelined]) => {
  const built = buildSimulator(variant(name, rounds, pipelined), { from: "netlist" });
  await expect(built).rejects.toThrow("no core with these parameters");
});

test.for([
  ["Delirium", { CIPHER: 1, FOLDED: 0 }],
  ["a folded Dumbo", { CIPHER: 0, FOLDED: 1 }],
] as const)("the masked top module refuses %s", async ([, parameters]) => {
  const built = buildSimulator({ ...coreNamed("dumbo-masked"), parameters }, { from: "netlist" });
  await expect(built).rejects.toThrow("no core with these parameters");
});
