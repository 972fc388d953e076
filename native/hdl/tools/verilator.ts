/** Compiles a design and the bench into a program. All that designs share is compiled once. */
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { cached, writeFiles } from "./cache.js";
import { CXX, execute, need, VERILATOR } from "./programs.js";
import { BENCH, type Design, readFiles } from "./sources.js";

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
    const compile = (...args: string[]): Promise<string> =>
      execute(CXX.command, [...flags, ...args], { cwd });
    return Promise.all([
      compile("-O0", "-c", "library.cpp"),
      compile("-x", "c++-header", "prelude.h", "-o", "prelude.h.gch").then(() =>
        compile("-include", "prelude.h", "-c", "bench.cpp"),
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
      const name = member.split("__DOT__").slice(1).join(".");
      return `{"${name}", &core.rootp->${member}, sizeof core.rootp->${member}},\n`;
    });
  return `std::vector<Signal> signals_of(const Vcore &core) { return {\n${rows.join("")}}; }\n`;
}

/** Returns the program's path. Optimising a netlist takes five times as long as compiling it. */
export async function compileBench(design: Design, optimises: boolean): Promise<string> {
  need(VERILATOR);
  need(CXX);
  const flags = await compilerFlags();
  const runtime = await buildRuntime(flags);
  const files = { ...design.files, ...readFiles(BENCH, ["model.cpp", "model.h"]) };
  const args = [...VERILATOR_FLAGS, ...designArguments(design)];
  const build = [
    ...flags,
    // A precompiled header serves only the level of optimisation that it was made with.
    ...(optimises ? ["-include", join(runtime, "prelude.h")] : ["-O0"]),
    ...["-Imodel", "all.cpp", join(runtime, "bench.o"), join(runtime, "library.o"), "-o", "bench"],
  ];
  const folder = await cached("simulators", files, [args, build], async (cwd) => {
    await execute(VERILATOR.command, args, { cwd });
    const parts = readdirSync(join(cwd, "model")).filter((name) => name.endsWith(".cpp"));
    // A netlist has thousands of signals, and their names say nothing.
    const rootClass = optimises ? readFileSync(join(cwd, "model/Vcore___024root.h"), "utf8") : "";
    writeFiles(cwd, { "all.cpp": includesOf([...parts, "model.cpp"]) + signalTable(rootClass) });
    await execute(CXX.command, build, { cwd });
    rmSync(join(cwd, "model"), { recursive: true });
  });
  return join(folder, "bench");
}
