/** What this tier's own builds of the library share. */
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect } from "vitest";
import { SECRET_SUBJECTS } from "../../support/kernels.js";
import { linesOf, releasedOf } from "../../support/native.js";
import { shell } from "../../support/shell.js";

export const quoted = (paths: string[]) => paths.map((path) => `"${resolve(path)}"`).join(" ");
const sourcesIn = (top: string) =>
  readdirSync(top, { recursive: true })
    .filter((name) => name.endsWith(".c"))
    .map((name) => join(top, name));

export const MODES = sourcesIn("native/src");
export const LIBRARY = [...MODES, ...sourcesIn("native/arch")].filter(
  (path) => !/arch.(armv7m|riscv|neon)/.test(path) || process.arch !== "x64",
);
export const HARNESS = [
  "test/security/secrets/scenario.c",
  "test/security/secrets/keyring_scenario.c",
  "test/security/secrets/controls.c",
  "test/security/secrets/bounds.c",
  "native/harness/algorithms.c",
  "native/harness/board/hosted.c",
];
const INCLUDES = ["include", "src", "arch", "harness", "harness/board"].map(
  (name) => `-I${quoted([`native/${name}`])}`,
);
export const COMMON = `-std=c11 -D_GNU_SOURCE -DLWC_TRACK_SECRETS ${INCLUDES.join(" ")}`;

export function run(command: string, args: string[], cwd: string) {
  const { stdout, stderr, status } = spawnSync(command, args, {
    cwd,
    input: "\x4d",
    encoding: "utf8",
  });
  return { stdout, stderr, status };
}

/** No finding, and a line for each subject on each of the back ends that it names. */
export function expectClean(
  { stdout, stderr, status },
  backends: string[],
  subjects = SECRET_SUBJECTS,
) {
  expect({ stderr, status, findings: stdout.match(/^(RESIDUE|OVERRUN).*/gm) }).toEqual({
    stderr: "",
    status: 0,
    findings: null,
  });
  expect(stdout.trim().split("\n").sort()).toEqual(
    backends.flatMap((backend) => subjects.map((name) => `${name} on ${backend}`)).sort(),
  );
}

export const backends = releasedOf(linesOf(shell("native/build/host/test/driver", ".")));
