/** The timing test's own logic. What it measures is no matter for CI. */
import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { ALL_BACKENDS, CIPHER_BACKENDS, MAC_BACKENDS } from "../../support/library.js";
import { seededBytes } from "../../support/vectors.js";
import { largestT, THRESHOLD, welch } from "./statistics.js";
import { allSubjects } from "./subjects.js";

test("Welch's t is the difference of the means over its standard error", () => {
  // Means 3 and 8; variances 2.5 and 4.
  expect(welch([1, 2, 3, 4, 5], [6, 8, 10])).toBeCloseTo(-5 / Math.sqrt(2.5 / 5 + 4 / 3), 12);
  expect(welch([7, 7], [7, 7])).toBe(0);
});

test("a small shift is found under a long tail, and noise alone is not", () => {
  const [classes, noise] = ["classes", "noise"].map((seed) => seededBytes(seed, 20_000));
  const shiftedBy = (shift: number) =>
    Array.from(noise, (byte, i) => {
      const isFixed = classes[i] < 128;
      return { isFixed, time: byte + (i % 50 === 0 ? 1e6 : 0) + (isFixed ? shift : 0) };
    });
  expect(largestT(shiftedBy(0))).toBeLessThan(THRESHOLD);
  expect(largestT(shiftedBy(10))).toBeGreaterThan(THRESHOLD);
});

test("every algorithm and back end is a subject", () => {
  const entries = [...ALL_BACKENDS, ...MAC_BACKENDS, ...CIPHER_BACKENDS];
  expect([true, false].flatMap(allSubjects).map(({ name }) => name)).toEqual(
    expect.arrayContaining(entries.map(({ name, backend }) => `${name} ${backend}`)),
  );
});

test("the command examines its control and a subject under both tiers", () => {
  const args = [
    "--import=tsx",
    "test/security/timing/main.ts",
    "--calls=1",
    "--only=lightmac-aes simd",
  ];
  // One call tells nothing, so the verdict and the exit status are a matter of chance.
  const { stdout, stderr, signal } = spawnSync(process.execPath, args, { encoding: "utf8" });
  expect({ stderr, signal }).toEqual({ stderr: "", signal: null });
  for (const tier of ["liftoff", "turbofan"])
    for (const name of ["leaky control", "lightmac-aes simd128"])
      expect(stdout).toMatch(new RegExp(`^${tier} +${name} .*key \\d.*message \\d.*tag \\d`, "m"));
});
