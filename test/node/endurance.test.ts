import { expect, test } from "vitest";
import { runScript } from "../support/library.js";
import { IS_ENDURANCE } from "../support/settings.js";

/** Keeping one pointer for each operation would take 2.4 MB. Warming up takes V8 about 0.6 MB. */
const FLAT_BYTES = 2_000_000;
const OPERATIONS = IS_ENDURANCE ? 1_000_000 : 300_000;

const growthOf = (args: string) =>
  runScript(
    `import { hoarding } from "./test/controls/hoarding.js";
     import { measureGrowth } from "./test/support/endurance.js";
     console.log(JSON.stringify(await measureGrowth(${args})));`,
    ["--expose-gc"],
  );

test("control: hoarded packets and keys are caught, even far fewer", () => {
  const { forgePackets, dropKeys } = growthOf("20_000, hoarding");
  expect(forgePackets.bytes).toBeGreaterThan(FLAT_BYTES);
  expect(dropKeys.bytes).toBeGreaterThan(FLAT_BYTES);
});

test(`${OPERATIONS} forged packets and as many dropped keys leave the heap flat`, () => {
  const { forgePackets, dropKeys } = growthOf(`${OPERATIONS}`);
  for (const { count, bytes } of [forgePackets, dropKeys]) {
    expect(count).toBeGreaterThan(OPERATIONS);
    expect(bytes).toBeLessThan(FLAT_BYTES);
  }
});
