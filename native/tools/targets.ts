/** The CMake presets, and how to build and run their programs on this machine. */
import { execFile, execFileSync, spawnSync } from "node:child_process";
import { existsSync, renameSync, statSync } from "node:fs";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export interface Target {
  readonly preset: string;
  /** What the names of its GCC and binutils begin with. */
  readonly toolPrefix: string;
  readonly emulator?: string;
  /** Only for bare metal: the machine, and the `-icount` shift that its board's counter assumes. */
  readonly machine?: { readonly name: string; readonly cpu: string; readonly shift: number };
}

export const NATIVE = fileURLToPath(new URL("..", import.meta.url));

function cortexM(preset: string, name: string, cpu: string): Target {
  const machine = { name, cpu, shift: name === "microbit" ? 10 : 7 };
  return { preset, toolPrefix: "arm-none-eabi-", emulator: "qemu-system-arm", machine };
}

function rv32(preset: string, cpu: string): Target {
  const machine = { name: "sifive_e", cpu, shift: 0 };
  return { preset, toolPrefix: "riscv64-unknown-elf-", emulator: "qemu-system-riscv32", machine };
}

/** harness/board/avr_simulator.c runs its programs, on simavr's library. */
export const AVR: Target = { preset: "avr", toolPrefix: "avr-", emulator: "simavr" };

function linux(preset: string): Target {
  return { preset, toolPrefix: `${preset}-linux-gnu-`, emulator: `qemu-${preset}` };
}

export const HOST: Target = { preset: "host", toolPrefix: "" };

export const SANITIZED: readonly Target[] = [
  { ...HOST, preset: "host-sanitize" },
  { ...HOST, preset: "host-sanitize-32" },
];

export const EMULATED: readonly Target[] = [
  // QEMU has no M0+. The M0 has the same instructions.
  cortexM("cortex-m0plus", "microbit", "cortex-m0"),
  cortexM("cortex-m3", "mps2-an385", "cortex-m3"),
  cortexM("cortex-m3-size", "mps2-an385", "cortex-m3"),
  cortexM("cortex-m4", "mps2-an386", "cortex-m4"),
  rv32("rv32imac", "sifive-e31"),
  rv32("rv32imac-size", "sifive-e31"),
  rv32("rv32imac-zbb", "rv32,zbb=true"),
  AVR,
  linux("aarch64"),
  linux("riscv64"),
  linux("s390x"),
];

export function answers(command: string): boolean {
  return spawnSync(command, ["--version"]).status === 0;
}

export function compilerOf({ toolPrefix }: Target): string {
  return toolPrefix === "" ? (process.env.CC ?? "cc") : `${toolPrefix}gcc`;
}

/** simavr's library has no version to ask for. */
function hasSimavr(): boolean {
  const input = "#include <simavr/sim_avr.h>";
  return spawnSync(compilerOf(HOST), ["-E", "-xc", "-"], { input }).status === 0;
}

/** The first tool that the target needs and this machine lacks. */
export function missingTool(target: Target): string | undefined {
  const tools = [
    "cmake",
    "make",
    compilerOf(target),
    ...(target.emulator && target !== AVR ? [target.emulator] : []),
  ];
  const missing = tools.find((tool) => !answers(tool));
  return missing ?? (target === AVR && !hasSimavr() ? "libsimavr-dev" : undefined);
}

export function built({ preset }: Target, path: string): string {
  return `${NATIVE}build/${preset}/${path}`;
}

/** The presets that this process or a parent has built in full. */
function alreadyBuilt(): string[] {
  return process.env.LWC_BUILT_PRESETS?.split(" ") ?? [];
}

/** For CMake, which heeds it only in a new folder. Ninja takes a seventh less time than Make. */
export function cmakeEnvironment(): NodeJS.ProcessEnv {
  return answers("ninja") ? { CMAKE_GENERATOR: "Ninja", ...process.env } : process.env;
}

/** Rejects with the compiler's output. */
export async function build({ preset }: Target, ...options: readonly string[]): Promise<void> {
  // Building again would rewrite files under the tests that are running.
  if (alreadyBuilt().includes(preset)) return;
  const cmake = (...args: readonly string[]): Promise<unknown> =>
    promisify(execFile)("cmake", args, { cwd: NATIVE, env: cmakeEnvironment() }).catch(withOutput);
  // Nobody sees the progress lines, and Make starts a process for each: a fifth of the time.
  await cmake("--preset", preset, "-DCMAKE_RULE_MESSAGES=OFF");
  await cmake("--build", "--preset", preset, ...options);
  if (!options.includes("--target"))
    process.env.LWC_BUILT_PRESETS = [...alreadyBuilt(), preset].join(" ");
}

/** Ninja gives the compiler's complaints on standard output, which Node leaves out of its error. */
export function withOutput({ message, stdout }: { message: string; stdout: string }): never {
  throw new Error(message + stdout.replace(/^\[\d+\/\d+\] .*\n/gm, ""));
}

/** A program or a library for this machine, built if it is stale. `source` is relative to native/. */
function builtForHost(
  target: Target,
  source: string,
  suffix: string,
  flags: () => string[],
): string {
  const path = built(target, basename(source, ".c") + suffix);
  if (!existsSync(path) || statSync(path).mtimeMs < statSync(NATIVE + source).mtimeMs) {
    // Another test may start it at any moment, so it appears whole.
    const draft = `${path}.${process.pid}`;
    execFileSync(compilerOf(HOST), ["-O2", NATIVE + source, ...flags(), "-o", draft]);
    renameSync(draft, path);
  }
  return path;
}

function pluginOptions(target: Target, emulator: string, source: string | undefined): string[] {
  if (source === undefined) return [];
  const plugin = builtForHost(target, source, ".so", () => {
    const major = Number(/version (\d+)/.exec(String(execFileSync(emulator, ["--version"])))?.[1]);
    return ["-shared", "-fPIC", `-DPLUGIN_VERSION=${major < 9 ? 1 : 2}`];
  });
  return ["-plugin", plugin];
}

interface Instruments {
  /** Makes the board count instructions. */
  readonly counts?: boolean;
  /** The source of a plugin for QEMU. */
  readonly plugin?: string;
}

/** On RV32, a program whose name ends in "-roomy" is linked for QEMU's generic machine. */
function machineOptions(name: string, program: string): string[] {
  if (name === "sifive_e" && program.endsWith("-roomy")) return ["-M", "virt", "-bios", "none"];
  // As in harness/board/microbit.ld.
  const memory = ["flash-size=0x100000", "sram-size=0x1000000"];
  const settings = name === "microbit" ? memory : [];
  return ["-M", name, ...settings.flatMap((setting) => ["-global", `nrf51-soc.${setting}`])];
}

/** It always counts, and any plugin stands for its own trace. */
function avrCommand(path: string, args: readonly string[], traces: boolean): [string, string[]] {
  const simulator = builtForHost(AVR, "harness/board/avr_simulator.c", "", () => ["-lsimavr"]);
  return [simulator, [traces ? "trace" : "run", path, ...args]];
}

/** The command that runs a built program with its standard streams. */
export function command(
  target: Target,
  program: string,
  args: readonly string[] = [],
  { counts = false, plugin }: Instruments = {},
): [string, string[]] {
  const { emulator, machine } = target;
  const path = built(target, program);
  if (emulator === undefined) return [path, [...args]];
  if (emulator === AVR.emulator) return avrCommand(path, args, plugin !== undefined);
  if (machine === undefined)
    return [
      emulator,
      [
        ...pluginOptions(target, emulator, counts ? "harness/board/counter_plugin.c" : plugin),
        path,
        ...args,
      ],
    ];
  const words = ["program", ...args].map((word) => `arg=${word}`).join();
  return [
    emulator,
    [
      ...machineOptions(machine.name, program),
      ...["-cpu", machine.cpu, ...(counts ? ["-icount", `shift=${machine.shift}`] : [])],
      ...pluginOptions(target, emulator, plugin),
      ...["-display", "none", "-monitor", "none", "-serial", "none"],
      ...["-semihosting-config", `enable=on,target=native,${words}`, "-kernel", path],
    ],
  ];
}
