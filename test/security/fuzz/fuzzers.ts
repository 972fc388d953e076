/** Builds the libFuzzer targets, and says where they are. */
import { execFile } from "node:child_process";
import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { cmakeEnvironment, NATIVE, withOutput } from "../../../native/tools/targets.js";

export const TARGETS: readonly string[] = [
  "kernels",
  "hashing",
  "decryption",
  "streams",
  "envelopes",
];

/** Holds a program for each target, and what the runs leave. */
export const FOLDER: string = `${NATIVE}build/fuzz/`;

/** Rejects with the compiler's output. */
export async function buildFuzzers(): Promise<void> {
  const cmake = (...args: readonly string[]): Promise<unknown> =>
    promisify(execFile)("cmake", args, { env: cmakeEnvironment() }).catch(withOutput);
  const source = fileURLToPath(new URL(".", import.meta.url));
  await cmake("-S", source, "-B", FOLDER, `-DCMAKE_C_COMPILER=${process.env.CLANG ?? "clang-19"}`);
  await cmake("--build", FOLDER, "--parallel", String(availableParallelism()));
}

/** An input is a list of choices, from which long messages are made, so it can be short. */
export function optionsFor(target: string): string[] {
  return [
    "-max_len=512",
    "-len_control=0",
    "-print_final_stats=1",
    `-artifact_prefix=${FOLDER}${target}-`,
  ];
}
