/** The C library on this machine, plain and under ASan and UBSan. */
import { readFileSync } from "node:fs";
import { test } from "vitest";
import { HOST, SANITIZED } from "../../native/tools/targets.js";
import { linesOf, run, testTarget } from "../support/native.js";

/** By the system's word where it gives one, so that the library's detection is checked too. */
function hostBackends() {
  if (process.platform !== "linux" || process.arch !== "x64")
    return linesOf(run(HOST, "test/driver").stdout);
  const flags = readFileSync("/proc/cpuinfo", "utf8").split(/\s/);
  const needs = {
    "avx512-gfni": "avx512bw avx512vbmi gfni",
    avx512: "avx512bw",
    avx2: "avx2",
    "aes-ni": "aes",
    ssse3: "ssse3",
    "simd128-4x4": "ssse3",
    scalar: "sse2",
    scalar32: "sse2",
  };
  const runs = (backend: string) => needs[backend].split(" ").every((flag) => flags.includes(flag));
  for (const [backend, wanted] of Object.entries(needs))
    if (!runs(backend)) test.skip(`${backend} needs a processor with ${wanted}`);
  return Object.keys(needs).filter(runs);
}

const backends = hostBackends();
const [sanitized, sanitized32] = SANITIZED;
testTarget(HOST, backends, { thorough: backends[0], withMasked: true });
testTarget(sanitized, backends, { thorough: backends.at(-1) });
testTarget(sanitized32, ["scalar32"]);
