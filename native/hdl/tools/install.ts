/** `npm run hdl -- install` lets a setup script do what the first netlist or export would. */
import { parseArgs } from "node:util";
import type { Command } from "./arguments.js";
import { install } from "./yowasp.js";

export const installCommand: Command = {
  usage: `install
    Installs Yosys into .toolchain/ now, instead of on first use.`,

  async run(args) {
    parseArgs({ args });
    await install("yosys");
  },
};
