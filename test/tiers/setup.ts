/** Vitest runs this once for each tier that has a file to run. */
import { availableParallelism } from "node:os";
import type { TestProject } from "vitest/node";
import { build } from "../../native/tools/targets.js";
import { buildAddon } from "./addon.js";
import { TIERS } from "./list.js";

export async function setup({ name }: TestProject): Promise<void> {
  const { targets = [], environment } = TIERS.find((tier) => tier.name === name) ?? {};
  if (environment?.LWC_ENTRY) await buildAddon(environment);
  const waiting = [...targets];
  if (waiting.length > 0) console.log(`Building the C presets of the ${name} tier`);
  const processors = availableParallelism();
  // Several presets at once, since one alone leaves processors idle while it configures and links.
  const work = async (): Promise<void> => {
    for (let target = waiting.shift(); target !== undefined; target = waiting.shift()) {
      await build(target, "--parallel", String(processors));
    }
  };
  await Promise.all(Array.from({ length: processors }, work));
}
