/** One binary on older processors, where QEMU refuses the instructions that they lack. */
import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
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

test("on AArch64 a call runs with data-independent timing, and leaves the bit as it was", () => {
  const printed = (cpu: string, ...args: string[]) => {
    const program = built(target("aarch64"), "test/steady-timing");
    return linesOf(spawnSync("qemu-aarch64", ["-cpu", cpu, program, ...args]).stdout);
  };
  expect(printed("max")).toEqual(["010", "111"]);
  // This core would trap on the register.
  expect(printed("cortex-a53", "without")).toEqual(["---", "---"]);
});

// QEMU has neither AVX-512 nor GFNI, so these processors exist only in what CPUID is made to claim.
describe.skipIf(process.arch !== "x64")("the detection of AVX-512 and GFNI", () => {
  const [AVX2, F, BW] = [2 ** 5, 2 ** 16, 2 ** 30];
  const [VBMI, GFNI] = [2 ** 1, 2 ** 8];
  const found = (emulator: string[], ebx: number, ecx: number) => {
    const [file, ...args] = [...emulator, built(HOST, "test/claims")];
    return String(spawnSync(file, [...args, ebx.toString(16), ecx.toString(16)]).stdout);
  };

  test("a system that does not save their registers gets neither", () => {
    expect(found(["qemu-x86_64", "-cpu", "max"], AVX2 + F + BW, VBMI + GFNI)).toBe("avx2");
  });

  test.for([
    { has: "all", ebx: AVX2 + F + BW, ecx: VBMI + GFNI, backend: "avx512-gfni" },
    { has: "no GFNI", ebx: AVX2 + F + BW, ecx: VBMI, backend: "avx512" },
    { has: "no VBMI", ebx: AVX2 + F + BW, ecx: GFNI, backend: "avx512" },
    { has: "no AVX-512BW", ebx: AVX2 + F, ecx: VBMI + GFNI, backend: "avx2" },
    { has: "GFNI alone", ebx: AVX2, ecx: GFNI, backend: "avx2" },
  ])("a processor with $has gets $backend", ({ ebx, ecx, backend }, { skip }) => {
    const here = linesOf(spawnSync(built(HOST, "test/driver")).stdout);
    skip(!here.includes("avx512"), "this system has no registers of AVX-512 to save");
    expect(found([], ebx, ecx)).toBe(backend);
  });
});
