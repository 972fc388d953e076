/** Runs a Yosys script on a design, once. */
import { cached } from "./cache.js";
import type { Design, Files } from "./sources.js";
import { PINS, yowasp } from "./yowasp.js";

/** Returns the folder in which the script ran. */
export function yosys(files: Files, commands: readonly string[]): Promise<string> {
  const args = ["-q", "-l", "yosys.log", "-p", commands.join("; ")];
  return cached("yosys", files, [PINS, args], (folder) => yowasp("yosys", args, folder));
}

export function yosysOn(design: Design, commands: readonly string[]): Promise<string> {
  const { files, top, parameters } = design;
  const choices = Object.entries(parameters).map(([name, value]) => `-set ${name} ${value}`);
  return yosys(files, [
    `read_verilog -sv ${Object.keys(files).join(" ")}`,
    `chparam ${choices.join(" ")} ${top}`,
    ...commands,
  ]);
}
