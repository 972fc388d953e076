import { expect, test } from "vitest";
import { runScript } from "../support/library.js";

/** Keeping one pointer for each operation would take 8 MB. Warming up takes V8 about 0.6 MB. */
const FLAT_BYTES = 2_000_000;

const growthOf = (args: string) =>
  runScript(
    `import { hoarding } from "./test/controls/hoarding.js";
     import { measureGrowth } from "./test/support/endurance.js";
     console.log(JSON.stringify(await measureGrowth(${args})));`,
    ["--expose-gc"],
  );

test("control: hoarded packets and keys are caught, even a fiftieth as many", () => {
  const { forgePackets, dropKeys } = growthOf("20_000, hoarding");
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
