/** The wipe of the stack: no deeper than the call went, and enough in builds that are no preset's. */
import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import {
  built,
  cmakeEnvironment,
  EMULATED,
  HOST,
  NATIVE,
  type Target,
} from "../../native/tools/targets.js";
import { SECRET_SUBJECTS } from "../support/kernels.js";
import { linesOf, run } from "../support/native.js";
import { expectCleanStack } from "./scenarios.js";
import { target } from "./targets.js";

describe.each([HOST, ...EMULATED])("$preset", (preset) => {
  const excesses = (...args: string[]) =>
    linesOf(run(preset, "secrets/excess-roomy", args).stdout).map((line) => line.split(" "));
  // The allowance for helpers, and the part of a frame that a call leaves unwritten.
  const isSmall = preset.machine !== undefined || preset.preset === "avr";
  const most = (subject: string) => (isSmall ? 128 : 1024) + (/^masked/.test(subject) ? 256 : 0);

  test("the control wipes far more than it used, and the library hardly any", () => {
    expect(Number(excesses("overwipe")[0][0])).toBeGreaterThan(1500);
    const found = excesses();
    expect(new Set(found.map(([, subject]) => subject))).toEqual(new Set(SECRET_SUBJECTS));
    expect(found.filter(([bytes, subject]) => !(Number(bytes) <= most(subject)))).toEqual([]);
  });
});

const level = (flag: string) => `-DCMAKE_C_FLAGS_RELEASE=${flag}`;
const LTO = "-DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON";
/** Only assembly and the compiler's own code name these, which the optimiser would drop. */
const BOARD = "-DCMAKE_EXE_LINKER_FLAGS=-Wl,-u,memset,-u,memcpy,-u,bare_fault,-u,bare_start";

/** The board has no canary of its own, so any constant serves. */
const PROTECTED = [
  ...["-DLWC_SIZE_PROFILE=ON", level("-Os -fstack-protector-strong -fno-omit-frame-pointer")],
  "-DCMAKE_EXE_LINKER_FLAGS=-Wl,--defsym=__stack_chk_guard=counting,--defsym=__stack_chk_fail=board_fail",
];

/** The preset with further options, in a folder of its own. */
function variantOf(preset: Target, name: string, options: string[]): Target {
  const variant = { ...preset, preset: `${preset.preset}-${name}` };
  const folder = built(variant, "");
  for (const args of [
    ["--preset", preset.preset, "-B", folder, ...options],
    ["--build", folder, "--target", "residue-roomy", "--parallel", "2"],
  ]) {
    const { status, stdout, stderr } = spawnSync("cmake", args, {
      cwd: NATIVE,
      env: cmakeEnvironment(),
    });
    expect(status, `${stdout}${stderr}`).toBe(0);
  }
  return variant;
}

test.for([
  { preset: target("cortex-m3"), name: "lto", options: [LTO, BOARD] },
  { preset: target("cortex-m3"), name: "O0", options: [level("-O0")] },
  { preset: target("cortex-m3"), name: "Og", options: [level("-Og")] },
  { preset: target("cortex-m0plus"), name: "Os-lto", options: [level("-Os"), LTO, BOARD] },
  { preset: target("cortex-m0plus"), name: "O0", options: [level("-O0")] },
  { preset: target("cortex-m0plus"), name: "size-protected", options: PROTECTED },
  { preset: target("rv32imac"), name: "lto", options: [LTO, BOARD] },
  { preset: target("rv32imac"), name: "O0", options: [level("-O0")] },
  { preset: target("avr"), name: "lto", options: [LTO] },
  { preset: HOST, name: "O0", options: [level("-O0")] },
])(
  "$preset.preset with $name leaves no secret on the stack, and keeps to <lwc/stack.h>",
  ({ preset, name, options }) => expectCleanStack(variantOf(preset, name, options)),
);
