/** What the library adds to a program that uses one algorithm. */
import { execFileSync } from "node:child_process";
import { built, type Target } from "./targets.js";

export interface Footprint {
  /** Code and constants for key expansion, encryption, decryption and wiping. */
  readonly flashBytes: number;
  readonly symbols: readonly string[];
}

/** Reads the program that native/bench/CMakeLists.txt links from just those functions. */
export function footprint(target: Target, algorithm: string): Footprint {
  const inspect = (tool: string, flag: string): string[] =>
    String(execFileSync(target.toolPrefix + tool, [flag, built(target, `bench/only-${algorithm}`)]))
      .trim()
      .split("\n");
  const sizes = inspect("size", "-A").map((line) =>
    /^\.(?:text|s?rodata|s?data\S*) +(\d+)/.exec(line),
  );
  return {
    flashBytes: sizes.reduce((sum, size) => sum + Number(size?.[1] ?? 0), 0),
    symbols: inspect("nm", "-P").map((line) => line.replace(/ .*/, "")),
  };
}
