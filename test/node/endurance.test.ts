import { expect, test } from "vitest";
import { runScript } from "../support/library.js";

/** A byte for each operation: less than any object takes, and more than the compiler's leavings. */
const FLAT_BYTES = 1_000_000;

const growthOf = (args: string) =>
  runScript(
    `import { hoarding } from "./test/controls/hoarding.js";
     import { measureGrowth } from "./test/support/endurance.js";
     console.log(JSON.stringify(await measureGrowth(${args})));`,
    ["--expose-gc"],
  );

test("control: hoarded packets and keys are caught, even a few thousand", () => {
  const { forgePackets, dropKeys } = growthOf("10_000, hoarding");
  expect(forgePackets.bytes).toBeGreaterThan(FLAT_BYTES);
  expect(dropKeys.bytes).toBeGreaterThan(FLAT_BYTES);
});

test("a million forged packets and a million dropped keys leave the heap flat", () => {
  const { forgePackets, dropKeys } = growthOf("1_000_000");
  for (const { count, bytes } of [forgePackets, dropKeys]) {
    expect(count).toBeGreaterThan(1_000_000);
    expect(bytes).toBeLessThan(FLAT_BYTES);
  }
});
