/** The check that a core's timing tells nothing of its secrets. */
import { expect } from "vitest";
import type { Simulator } from "../../native/hdl/tools/simulator.js";
import { concatenate, type Vectors } from "../../native/hdl/tools/vectors.js";
import { expectRuns, NONE_OR_ALL } from "./bench.js";

/** The variants have the same lengths. The bench's stalls depend on the seed alone. */
export async function expectSameCycles(
  simulator: Simulator,
  variants: readonly (readonly Vectors[])[],
): Promise<void> {
  for (const stalls of NONE_OR_ALL) {
    const runs = variants.map((operations) => ({ vectors: concatenate(operations), stalls }));
    const [first, ...others] = await expectRuns(simulator, runs);
    for (const { transfers, rdi } of others) {
      expect(transfers, "the cycles of the transfers").toEqual(first?.transfers);
      expect(rdi, "the cycles of the random words").toEqual(first?.rdi);
    }
  }
}
