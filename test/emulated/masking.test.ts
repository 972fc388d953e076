/** The portable gadgets give the same bytes without keeping shares apart, so no vector tells them. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { built, EMULATED } from "../../native/tools/targets.js";

/** The generated masking files that the compiler read for a preset's kernels. */
function maskingSources(target) {
  const kernels = built(target, "CMakeFiles/lwc_kernels.dir");
  const included = readdirSync(kernels, { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".d"))
    .flatMap((path) =>
      readFileSync(join(kernels, path), "utf8").match(/\w+\/generated\/masked_\w+\.inc/g),
    )
    .filter(Boolean);
  return [...new Set(included)].sort();
}

test.each(EMULATED.filter(({ machine }) => machine))("$preset masks in assembly", (target) => {
  const folder = target.preset.startsWith("cortex") ? "armv7m" : "riscv";
  expect(maskingSources(target)).toEqual([
    `${folder}/generated/masked_rounds.inc`,
    `${folder}/generated/masked_xoodoo.inc`,
  ]);
});
