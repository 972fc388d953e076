/** Links the harness's programs with a library that no preset built, and runs them. */
import { mkdirSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import { expect } from "vitest";
import { AVR, answers, built, compilerOf, HOST, type Target } from "../../native/tools/targets.js";
import { target } from "../emulated/targets.js";
import { linesOf, run } from "../support/native.js";
import { shell } from "../support/shell.js";

export interface Machine {
  readonly target: Target;
  /** For GCC and for Clang. */
  readonly flags: string;
  readonly clangTarget: string;
  /** What the linker needs for the board, from native/harness/board/. */
  readonly board: string;
}

function bareMetal(preset: string, clangTarget: string, flags: string, board: string): Machine {
  return {
    target: target(preset),
    clangTarget,
    flags: `${flags} -ffreestanding`,
    board: `-nostdlib -L. bare.c string.c ${board} -lgcc`,
  };
}

const cortexM = (preset: string, script: string): Machine =>
  bareMetal(
    preset,
    "arm-none-eabi",
    `-mcpu=${preset} -mthumb`,
    `cortex_m.c -T${script} -Wl,-ebare_start`,
  );

export const MACHINES = {
  host: { target: HOST, clangTarget: "", flags: "", board: "-Wl,-z,now hosted.c" },
  aarch64: {
    target: target("aarch64"),
    clangTarget: "aarch64-linux-gnu",
    flags: "",
    board: "-static hosted.c",
  },
  m0plus: cortexM("cortex-m0plus", "microbit.ld"),
  m3: cortexM("cortex-m3", "mps2.ld"),
  rv32: bareMetal("rv32imac", "riscv32", "-march=rv32imac -mabi=ilp32", "rv32.c -Tvirt.ld"),
  avr: {
    target: AVR,
    clangTarget: "avr",
    flags: "-mmcu=atmega2560 -ffreestanding",
    board: "bare.c avr.c avr.ld -Wl,--defsym=__DATA_REGION_LENGTH__=0xFE00",
  },
} satisfies Record<string, Machine>;

/** Debian 12's own Clang, where there is one. */
export const OLDEST_CLANG = answers("clang-14") ? 14 : 19;

export const gccFor = ({ target, flags }: Machine): string => `${compilerOf(target)} ${flags}`;

export const clangFor = ({ clangTarget, flags }: Machine, version: number): string =>
  `clang-${version} ${clangTarget && `--target=${clangTarget}`} ${flags}`;

const quoted = (paths: string[], prefix = ""): string =>
  paths.map((path) => `${prefix}"${resolve(path)}"`).join(" ");

let count = 0;

function linkAndRun(machine: Machine, library: string, sources: string[], defines = "") {
  const program = `integration/${process.pid}-${count++}-roomy`;
  const path = built(machine.target, program);
  const folders = ["include", "src", "arch", "harness", "harness/board"].map(
    (each) => `native/${each}`,
  );
  const inputs = `${quoted(folders, "-I")} ${quoted([...sources, "native/harness/algorithms.c"])}`;
  mkdirSync(built(machine.target, "integration"), { recursive: true });
  shell(
    `${gccFor(machine)} -O1 -D_GNU_SOURCE ${defines} ${inputs} "${library}" ${machine.board} -o "${path}"`,
    "native/harness/board",
  );
  try {
    const { stdout, stderr, status } = run(machine.target, program);
    return { lines: linesOf(stdout), stderr, status };
  } finally {
    rmSync(path);
  }
}

const answersIn = (lines: string[]): string[] => [
  ...new Set(lines.map((line) => line.replace(/ on .*/, ""))),
];

/** Gives the back ends that ran. */
export function expectRightAnswers(machine: Machine, library: string): string[] {
  const { lines, ...end } = linkAndRun(machine, library, ["test/c/samples.c"]);
  const expected = answersIn(linesOf(run(HOST, "test/samples").stdout)).filter(
    (line) => machine.target !== AVR || line.includes(" 48 bytes"),
  );
  expect(end).toEqual({ stderr: "", status: 0 });
  expect(answersIn(lines)).toEqual(expected);
  return [...new Set(lines.map((line) => line.replace(/.* on /, "")))];
}

export function expectNoResidue(machine: Machine, library: string, defines = ""): void {
  const names = ["residue", "scenario", "keyring_scenario", "controls", "bounds"];
  const sources = names.map((name) => `test/security/secrets/${name}.c`);
  const { lines, ...end } = linkAndRun(machine, library, sources, defines);
  expect(lines.filter((line) => /^(RESIDUE|OVERRUN)/.test(line))).toEqual([]);
  expect(end).toEqual({ stderr: "", status: 0 });
}
