/**
 * Portable C gives the same bytes as the assembly, but slower, and without keeping shares apart.
 * So no vector tells which of the two a preset has.
 */
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { AVR, built, EMULATED } from "../../native/tools/targets.js";
import { shell } from "../support/shell.js";
import { some } from "../support/some.js";
import { target } from "./targets.js";

/** The generated files that the compiler reads for those of a preset's kernels that begin with `stem`. */
function generatedSources(target, stem: string) {
  const commands = JSON.parse(readFileSync(built(target, "compile_commands.json"), "utf8"));
  const included = some(commands, ({ file }) => new RegExp(`arch/.*${stem}`).test(file)).flatMap(
    ({ command, directory }) =>
      shell(command.replace(/ -o \S+ -c /, " -MM "), directory).match(
        new RegExp(`\\w+/generated/${stem}\\w*\\.inc`, "g"),
      ) ?? [],
  );
  return [...new Set(included)].sort();
}

const isPortable = (target) => target === AVR || target.preset === "cortex-m0plus";

test.each(some(EMULATED, isPortable))("$preset masks in portable C, as the docs say", (target) => {
  expect(generatedSources(target, "masked_")).toEqual(["portable/generated/masked_rounds.inc"]);
});

const IN_ASSEMBLY = some(EMULATED, (target) => target.machine && !isPortable(target));

test.each(IN_ASSEMBLY)("$preset masks in assembly", (target) => {
  const folder = target.preset.startsWith("cortex") ? "armv7m" : "riscv";
  expect(generatedSources(target, "masked_")).toEqual([
    `${folder}/generated/masked_rounds.inc`,
    `${folder}/generated/masked_xoodoo.inc`,
  ]);
});

test.each([
  ["cortex-m0plus", "ascon", "armv6m/generated/ascon.inc"],
  ["cortex-m0plus", "xoodoo", "armv6m/generated/xoodoo_x1.inc"],
  ["cortex-m3", "ascon", "armv7m/generated/ascon.inc"],
  ["cortex-m4", "ascon", "armv7m/generated/ascon.inc"],
  ["cortex-m3-size", "keccak200", "armv7m/generated/keccak200_x1.inc"],
  ["rv32imac", "ascon", "riscv/generated/ascon_x1.inc"],
])("%s has %s in assembly", (preset, stem, file) => {
  expect(generatedSources(target(preset), stem)).toEqual([file]);
});
