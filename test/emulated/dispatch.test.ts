/** One binary on older processors, where QEMU refuses the instructions that they lack. */
import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { built, HOST } from "../../native/tools/targets.js";
import { linesOf, releasedOf } from "../support/native.js";
import { target } from "./targets.js";

const X86 = [
  { cpu: "qemu64", backends: ["scalar"] },
  { cpu: "core2duo", backends: ["ssse3", "scalar"] },
  { cpu: "max,-avx2", backends: ["aes-ni", "ssse3", "scalar"] },
  { cpu: "max,-xsave", backends: ["aes-ni", "ssse3", "scalar"] },
  { cpu: "max,-aes", backends: ["avx2", "ssse3", "scalar"] },
  { cpu: "max", backends: ["avx2", "aes-ni", "ssse3", "scalar"] },
].map((each) => ({ ...each, emulator: "qemu-x86_64", target: HOST }));

const ARM = [
  { cpu: "cortex-a53", backends: ["neon-aes", "neon"] },
  { cpu: "max", backends: ["neon-sha3", "neon-aes", "neon"] },
].map((each) => ({ ...each, emulator: "qemu-aarch64", target: target("aarch64") }));

test.for([...X86, ...ARM])(
  "$emulator as $cpu runs $backends",
  ({ emulator, cpu, target, backends }, { skip }) => {
    skip(target === HOST && process.arch !== "x64", "the host preset is for another processor");
    const run = (program: string, ...args: string[]) =>
      spawnSync(emulator, ["-cpu", cpu, built(target, program), ...args]);
    expect(releasedOf(linesOf(run("test/driver").stdout))).toEqual(backends);
    // Each slower one is the fastest of another row, but for `neon`, which every such core has.
    const { stdout, status } = run("test/contracts", "fastest");
    expect([...new Set(linesOf(stdout).map((line) => / on (\S+):/.exec(line)?.[1]))]).toEqual([
      backends[0],
    ]);
    expect(status).toBe(0);
  },
);
