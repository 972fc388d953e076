/** Compiles and links the add-on, with nothing but a C compiler. */
import { execFile } from "node:child_process";
import { availableParallelism } from "node:os";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import type { Plan } from "./addon-plan.js";
import { codeOf, quote } from "./failures.js";

const COMPILER_FLAGS = [
  ...["-std=c11", "-O3", "-fPIC", "-ffreestanding", "-fvisibility=hidden"],
  ...["-ffunction-sections", "-fdata-sections"],
  ...["-DLWC_TRACE_KERNELS", "-DLWC_TRACE_STORAGE=_Thread_local"],
  // Scheduling before register allocation makes GCC spill the state. Clang only warns of this flag.
  "-fno-schedule-insns",
];

/** Symbols are bound at once: a lazy binder would save registers, with their secrets, on the stack. */
const LINKER_FLAGS =
  process.platform === "darwin"
    ? ["-bundle", "-undefined", "dynamic_lookup", "-Wl,-dead_strip,-bind_at_load"]
    : ["-shared", "-Wl,--gc-sections,-z,now,--version-script=native/node/exports.map"];

function wordsOf(text = ""): string[] {
  return text.split(/\s+/).filter((word) => word !== "");
}

async function runCompiler(args: string[], cwd: string, signal: AbortSignal): Promise<void> {
  const [compiler = "cc", ...ownArgs] = wordsOf(process.env.CC);
  const all = [...ownArgs, ...args, ...wordsOf(process.env.CFLAGS)];
  try {
    await promisify(execFile)(compiler, all, { cwd, signal });
  } catch (cause) {
    const { stderr, message } = cause as Error & { stderr?: string };
    throw new Error(
      codeOf(cause) === "ENOENT"
        ? `There is no C compiler ${quote(compiler)}. Install GCC or Clang, or name one in CC.`
        : `The C compiler failed.\n${(stderr || message).trimEnd()}`,
    );
  }
}

/** `root` is the package's folder. The objects go into `scratch`. */
export async function compile(
  { sources, includes }: Plan,
  root: string,
  scratch: string,
  binary: string,
  signal: AbortSignal,
): Promise<void> {
  const flags = [...COMPILER_FLAGS, ...includes.map((folder) => `-I${folder}`)];
  const objectOf = (source: string): string =>
    join(scratch, `${sources.indexOf(source)}-${basename(source, ".c")}.o`);
  const waiting = sources.values();
  const work = async (): Promise<void> => {
    for (const source of waiting) {
      await runCompiler([...flags, "-c", source, "-o", objectOf(source)], root, signal);
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  await runCompiler([...LINKER_FLAGS, ...sources.map(objectOf), "-o", binary], root, signal);
}
