/** What the programs of test/security/secrets/ must print. */
import { expect } from "vitest";
import type { Target } from "../../native/tools/targets.js";
import { SECRET_SUBJECTS } from "../support/kernels.js";
import { linesOf, run } from "../support/native.js";

export function expectEverySubject(stdout: Buffer) {
  const subjects = new Set(linesOf(stdout).map((line) => line.replace(/ on \S+$/, "")));
  expect(subjects).toEqual(new Set(SECRET_SUBJECTS));
}

/** The control must give both findings, and the library neither. */
export function expectCleanStack(target: Target) {
  const control = run(target, "secrets/residue-roomy", ["residue"]);
  expect(String(control.stdout)).toMatch(/^RESIDUE.*\nOVERRUN/);
  const { stdout, status } = run(target, "secrets/residue-roomy");
  expect(String(stdout).match(/^(RESIDUE|OVERRUN).*/gm)).toBe(null);
  expectEverySubject(stdout);
  expect(status).toBe(0);
}
