/** Compiles a design and the bench into a program. All that designs share is compiled once. */
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { cached, writeFiles } from "./cache.js";
import { CXX, execute, need, VERILATOR } from "./programs.js";
import { BENCH, type Design, type Files, readFiles } from "./sources.js";

const CXX_FLAGS = ["-std=gnu++17", "-O1", "-w", "-pthread"];
// Lint is a command of its own, and a planted fault or a netlist need not pass it.
const VERILATOR_FLAGS = [
  ...["--cc", "--prefix", "Vcore", "--Mdir", "model", "-Wno-fatal", "-Wno-lint", "-Wno-style"],
  ...["--x-assign", "unique", "--x-initial", "unique", "--no-timing"],
  // Every module is inlined, so that one class has all the signals.
  ...["--inline-mult", "0"],
];

const includesOf = (names: readonly string[]): string =>
  names.map((name) => `#include "${name}"\n`).join("");

export function designArguments({ files, top, parameters }: Design): string[] {
  const overrides = Object.entries(parameters).map(([name, value]) => `-G${name}=${value}`);
  return ["--top-module", top, ...overrides, ...Object.keys(files)];
}

async function compilerFlags(): Promise<string[]> {
  const root = (await execute(VERILATOR.command, ["--getenv", "VERILATOR_ROOT"])).trim();
  return [...CXX_FLAGS, `-I${root}/include`, `-I${root}/include/vltstd`];
}

/** Verilator's library, the bench, and Verilator's header precompiled: most of a small build. */
function buildRuntime(flags: readonly string[]): Promise<string> {
  const files = {
    ...readFiles(BENCH, ["bench.cpp", "channels.h", "model.h"]),
    "library.cpp": includesOf(["verilated.cpp", "verilated_threads.cpp"]),
    "prelude.h": includesOf(["verilated.h"]),
  };
  return cached("runtime", files, [need(VERILATOR), need(CXX), flags], (cwd) => {
    const run = (...args: string[]): Promise<string> =>
      execute(CXX.command, [...flags, ...args], { cwd });
    return Promise.all([
      run("-O0", "-c", "library.cpp"),
      run("-x", "c++-header", "prelude.h", "-o", "prelude.h.gch").then(() =>
        run("-include", "prelude.h", "-c", "bench.cpp"),
      ),
    ]);
  });
}

/** Defines `signals_of` for model.cpp. Names with __V are Verilator's own temporaries. */
function signalTable(rootClass: string): string {
  const rows = [...rootClass.matchAll(/\b(\w+__DOT__\w+);/g)]
    .map(([, member = ""]) => member)
    .filter((member) => !member.includes("__V"))
    .map((member) => {
      const name = member
        .split("__DOT__")
        .slice(1)
        .join(".")
        .replace(/__BRA__(\d+)__KET__/g, "[$1]");
      return `{"${name}", &core.rootp->${member}, sizeof core.rootp->${member}},\n`;
    });
  return `std::vector<Signal> signals_of(const Vcore &core) { return {\n${rows.join("")}}; }\n`;
}

/** The C++ that plays a design. */
interface Driver {
  /** The .cpp among them are compiled with the design. */
  readonly files: Files;
  /** Whether bench.cpp is its main program, which needs a table of the design's signals. */
  readonly usesBench: boolean;
}

/** Returns the program's path. Optimising a netlist takes five times as long as compiling it. */
export async function compile(design: Design, driver: Driver, optimises = true): Promise<string> {
  need(VERILATOR);
  need(CXX);
  const flags = await compilerFlags();
  const runtime = await buildRuntime(flags);
  const files = { ...design.files, ...driver.files };
  const objects = [...(driver.usesBench ? ["bench.o"] : []), "library.o"];
  const args = [...VERILATOR_FLAGS, ...designArguments(design)];
  const build = [
    ...flags,
    // A precompiled header serves only the level of optimisation that it was made with.
    ...(optimises ? ["-include", join(runtime, "prelude.h")] : ["-O0"]),
    ...["-Imodel", "all.cpp", ...objects.map((name) => join(runtime, name)), "-o", "simulator"],
  ];
  const folder = await cached("simulators", files, [args, build], async (cwd) => {
    await execute(VERILATOR.command, args, { cwd });
    const parts = [...readdirSync(join(cwd, "model")), ...Object.keys(driver.files)].filter(
      (name) => name.endsWith(".cpp"),
    );
    // A netlist has thousands of signals, and their names say nothing.
    const rootClass = optimises ? readFileSync(join(cwd, "model/Vcore___024root.h"), "utf8") : "";
    const table = driver.usesBench ? signalTable(rootClass) : "";
    writeFiles(cwd, { "all.cpp": includesOf(parts) + table });
    await execute(CXX.command, build, { cwd });
    rmSync(join(cwd, "model"), { recursive: true });
  });
  return join(folder, "simulator");
}

export function compileBench(design: Design, optimises: boolean): Promise<string> {
  const files = readFiles(BENCH, ["model.cpp", "model.h"]);
  return compile(design, { files, usesBench: true }, optimises);
}
