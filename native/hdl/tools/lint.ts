/** `npm run hdl -- lint` gives every core to Verilator's linter. */
import { parseArgs } from "node:util";
import type { Command } from "./arguments.js";
import { CORES, coreNamed } from "./cores.js";
import { HdlError } from "./errors.js";
import { execute, need, VERILATOR } from "./programs.js";
import { designOf, HDL, withRegisteredPorts, withTrivium } from "./sources.js";
import { designArguments } from "./verilator.js";

export const lint: Command = {
  usage: `lint [CORE...]
    Runs verilator --lint-only -Wall on each core, alone and with registers on its ports,
    and on each masked core with Trivium.`,

  async run(args) {
    const { positionals } = parseArgs({ args, allowPositionals: true });
    const cores = positionals.length > 0 ? positionals.map(coreNamed) : CORES;
    need(VERILATOR);
    for (const core of cores) {
      const bare = designOf(core);
      const designs = [
        bare,
        withRegisteredPorts(bare),
        ...(core.masking ? [withTrivium(bare)] : []),
      ];
      const checks = designs.map((design) =>
        execute(VERILATOR.command, ["--lint-only", "-Wall", ...designArguments(design)], {
          cwd: HDL,
        }),
      );
      await Promise.all(checks).catch((error: Error) => {
        throw new HdlError(`${core.name}: ${error.message}`);
      });
    }
    console.log(`Verilator has no warning for ${cores.map(({ name }) => name).join(", ")}.`);
  },
};
