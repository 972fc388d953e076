/**
 * The AVX-512 kernels on any processor with AVX2. Valgrind and QEMU have no AVX-512, and many
 * machines have none. So the kernels are optimised for AVX-512, with a model in C of the instructions
 * that they name, and only the choice of machine instructions is for this processor.
 */
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { built, HOST } from "../../../native/tools/targets.js";
import { SECRET_SUBJECTS } from "../../support/kernels.js";
import { testBackend } from "../../support/native.js";
import { shell } from "../../support/shell.js";
import { backends, COMMON, expectClean, HARNESS, LIBRARY, quoted, run } from "./builds.js";

const scratch = mkdtempSync(join(tmpdir(), "lwc-lowered-"));
afterAll(() => rmSync(scratch, { recursive: true }));

const STAND_INS = "test/security/secrets/lowered";
const MODEL = `-DLWC_X86_INSTRUCTIONS='<x86/instructions.h>'`;
const CLANG = `clang-19 -I${quoted([STAND_INS])} -include every_feature.h ${MODEL} ${COMMON}`;
const isWide = (path: string) => /_(avx512|gfni)\.c$/.test(path);

/** Links the library with `sources`, as the program `output`. */
function buildLowered(options: string, sources: string[], output: string) {
  const folder = mkdtempSync(join(scratch, "build-"));
  shell(`${CLANG} ${options} -S -emit-llvm ${quoted(LIBRARY.filter(isWide))}`, folder);
  for (const name of readdirSync(folder))
    writeFileSync(
      join(folder, name),
      readFileSync(join(folder, name), "utf8").replace(/\+(avx512\w+|evex512|gfni),/g, ""),
    );
  shell("clang-19 -O1 -Xclang -disable-llvm-passes -c *.ll", folder);
  const others = [...LIBRARY.filter((path) => !isWide(path)), ...sources];
  shell(`${CLANG} ${options} ${quoted(others)} *.o -o ${quoted([output])}`, folder);
}

describe.skipIf(!backends.includes("avx2") || !backends.includes("aes-ni"))("lowered", () => {
  test("MemorySanitizer finds the controls, and nothing in the AVX-512 back ends", () => {
    // Passing a secret to a function is no fault.
    buildLowered(
      "-O2 -DWITH_MSAN -fsanitize=memory -mllvm -msan-check-access-address=1 -fno-sanitize-memory-param-retval",
      [...HARNESS, "test/security/secrets/timing.c"],
      join(scratch, "timing"),
    );
    for (const control of ["branch", "table"])
      expect(run("./timing", [control], scratch).stderr).toMatch(/use-of-uninitialized-value/);
    for (const backend of ["avx512-gfni", "avx512"])
      expectClean(
        run("./timing", [backend], scratch),
        [backend],
        SECRET_SUBJECTS.filter((name) => !name.startsWith("masked")),
      );
  });

  describe("their answers", () => {
    const target = { ...HOST, preset: "lowered" };
    beforeAll(() => {
      mkdirSync(built(target, "test"), { recursive: true });
      buildLowered(
        "-O1 -ULWC_TRACK_SECRETS -DLWC_TRACE_KERNELS",
        ["test/c/driver.c", "native/harness/algorithms.c", "native/harness/board/hosted.c"],
        built(target, "test/driver"),
      );
    });

    describe.each([
      ["delirium", "avx512-gfni"],
      ["delirium", "avx512"],
      ["dumbo", "avx512"],
      ["jumbo", "avx512"],
      ["jumbo192", "avx512"],
    ])("%s on %s", (name, backend) => testBackend(target, name, backend, true));
  });
});
