import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { judge } from "../../../native/tools/leakage/verdict.js";

const leakage = (...args: string[]) =>
  spawnSync(process.execPath, ["--import", "tsx", "test/security/leakage/main.ts", ...args], {
    encoding: "utf8",
  });

test("a leak is the same write beyond the threshold in both sets", () => {
  const curves = [Float32Array.of(9, 1, -5, 4.4), Float32Array.of(1, 9, 6, 9)];
  expect(judge(Uint32Array.of(10, 20, 30, 40), curves)).toMatchObject({
    peaks: [9, 9],
    confirmed: 5,
    leaks: [30],
  });
});

test("--quick finds every control, and no leak in the masked builds", () => {
  const { stdout, stderr, status } = leakage("--quick");
  expect({ stderr, status, failures: stdout.match(/^FAILED.*/gm) }).toEqual({
    stderr: "",
    status: 0,
    failures: null,
  });
  expect(stdout.match(/masked, .*: no leak/g)).toHaveLength(2 * 6 * 2);
  expect(stdout.match(/(plain|stuck|unseeded), .*: leaks/g)).toHaveLength(2 * 12 * 2);
  expect(readFileSync(/The curves are in (.*)/.exec(stdout)[1], "utf8")).toMatch(
    /^<svg.*<polygon/s,
  );
});

test.each([["z80"], ["--traces", "5"], ["--fast"]])("%s is refused with the usage", (...args) => {
  expect(leakage(...args)).toMatchObject({ status: 2, stderr: expect.stringContaining("Usage:") });
});
