/** The portable gadgets give the same bytes without keeping shares apart, so no vector tells them. */
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { AVR, built, EMULATED } from "../../native/tools/targets.js";
import { shell } from "../support/shell.js";
import { some } from "../support/some.js";

/** The generated masking files that the compiler reads for a preset's kernels. */
function maskingSources(target) {
  const commands = JSON.parse(readFileSync(built(target, "compile_commands.json"), "utf8"));
  const included = some(commands, ({ file }) => /arch\/.*masked_/.test(file)).flatMap(
    ({ command, directory }) =>
      shell(command.replace(/ -o \S+ -c /, " -MM "), directory).match(
        /\w+\/generated\/masked_\w+\.inc/g,
      ) ?? [],
  );
  return [...new Set(included)].sort();
}

const isPortable = (target) => target === AVR || target.preset === "cortex-m0plus";

test.each(some(EMULATED, isPortable))("$preset masks in portable C, as the docs say", (target) => {
  expect(maskingSources(target)).toEqual(["portable/generated/masked_rounds.inc"]);
});

const IN_ASSEMBLY = some(EMULATED, (target) => target.machine && !isPortable(target));

test.each(IN_ASSEMBLY)("$preset masks in assembly", (target) => {
  const folder = target.preset.startsWith("cortex") ? "armv7m" : "riscv";
  expect(maskingSources(target)).toEqual([
    `${folder}/generated/masked_rounds.inc`,
    `${folder}/generated/masked_xoodoo.inc`,
  ]);
});
