/** The example in docs/hardware.md, as a reader would copy it. */
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { coreNamed } from "../../native/hdl/tools/cores.js";
import { buildSimulator } from "../../native/hdl/tools/simulator.js";
import { readVectors } from "../../native/hdl/tools/vectors.js";
import { expectRuns, scratchFolder } from "./bench.js";

const manual = readFileSync("docs/hardware.md", "utf8");

test("the manual's three files replay", async () => {
  const folder = scratchFolder();
  for (const [, text = "", name = ""] of manual.matchAll(/```sh\n(# (\w+\.txt)\n.*?)```/gs)) {
    writeFileSync(join(folder, name), text);
  }
  await expectRuns(await buildSimulator(coreNamed("xoodyak")), [{ vectors: readVectors(folder) }]);
});

test("the package opens what the core wrote there", () => {
  const input = /```js\n(.*?)```/s.exec(manual)?.[1] ?? "";
  const output = execFileSync(process.execPath, ["--input-type=module"], { input });
  expect(output.toString()).toBe("21.5 C\n");
});
