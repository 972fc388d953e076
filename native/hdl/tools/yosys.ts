/** Runs a Yosys script on a design, once. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { cached } from "./cache.js";
import { HdlError } from "./errors.js";
import type { Design, Files } from "./sources.js";
import { PINS, yowasp } from "./yowasp.js";

/** Returns the folder in which the script ran. */
export function yosys(files: Files, commands: readonly string[]): Promise<string> {
  // Yosys settles such a conflict with a mere warning, and a netlist that computes something else.
  const args = ["-q", "-l", "yosys.log", "-e", "Driver-driver conflict", "-p", commands.join("; ")];
  return cached("yosys", files, [PINS, args], (folder) =>
    yowasp("yosys", args, folder).catch((error: Error) => {
      // Some errors reach only the log.
      const log = join(folder, "yosys.log");
      const cause = existsSync(log) && /^.*ERROR: .*/m.exec(readFileSync(log, "utf8"))?.[0];
      throw cause ? new HdlError(`Yosys failed: ${cause}\nIts log is ${log}`) : error;
    }),
  );
}

export function yosysOn(design: Design, commands: readonly string[]): Promise<string> {
  const { files, top, parameters } = design;
  const choices = Object.entries(parameters).map(([name, value]) => `-set ${name} ${value}`);
  return yosys(files, [
    // Deferred, so that a design is not shaped by the modules that it does not use.
    `read_verilog -defer -sv ${Object.keys(files).join(" ")}`,
    `chparam ${choices.join(" ")} ${top}`,
    ...commands,
  ]);
}
