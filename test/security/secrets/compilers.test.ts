/** Constant time, a clean stack and clean registers on this machine, as GCC and Clang compile the library. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { built, compilerOf, HOST } from "../../../native/tools/targets.js";
import { shell } from "../../support/shell.js";
import { backends, COMMON, expectClean, HARNESS, LIBRARY, MODES, quoted, run } from "./builds.js";

const scratch = mkdtempSync(join(tmpdir(), "lwc-secrets-"));
afterAll(() => rmSync(scratch, { recursive: true }));

const isHostGcc = shell(`${compilerOf(HOST)} --version`, ".").includes("Free Software");

// The harness is not what is judged, so one build of it serves every build of the library.
const PROGRAMS = ["timing", "residue", "registers"];
beforeAll(() => {
  const programs = PROGRAMS.map((name) => `test/security/secrets/${name}.c`);
  shell(`gcc ${COMMON} -O1 -c ${quoted(HARNESS)} && ar rc harness.a *.o`, scratch);
  shell(`gcc ${COMMON} -O2 -DWITH_VALGRIND -c ${quoted(programs)}`, scratch);
});

const wideBackends = backends.filter((name) => name.startsWith("avx"));
const wideTest = test.skipIf(wideBackends.length === 0);

/** Of the program in `folder`. Each back end's kernels have seven kinds of function between them. */
function expectCleanRegisters(folder: string) {
  const { stdout, stderr, status } = run("./registers", [], folder);
  expect({ stderr, status }).toEqual({ stderr: "", status: 0 });
  const kinds = "permute pack unpack keystream absorb scan-keystream scan-absorb".split(" ");
  expect(new Set(stdout.trim().split("\n"))).toEqual(
    new Set(wideBackends.flatMap((backend) => kinds.map((kind) => `clean ${backend} ${kind}`))),
  );
}

describe.each(
  ["gcc", "clang-19"].flatMap((compiler) =>
    ["-O2", "-O3", "-Os"].map((level) => [compiler, level]),
  ),
)("%s %s", (compiler, level) => {
  const folder = mkdtempSync(join(scratch, "build-"));
  // The host preset has compiled these kernels already. LWC_TRACK_SECRETS changes only the modes.
  const isPreset = isHostGcc && compiler === "gcc" && level === "-O2";
  const valgrind = (...args: string[]) =>
    run("valgrind", ["--quiet", "--error-exitcode=9", "./timing", ...args], folder);

  beforeAll(() => {
    const tuning = compiler === "gcc" ? "-fno-schedule-insns" : "";
    const sources = isPreset ? MODES : LIBRARY;
    const kernels = isPreset ? quoted([built(HOST, "liblwc.a")]) : "";
    shell(`${compiler} ${COMMON} ${level} ${tuning} -ffreestanding -c ${quoted(sources)}`, folder);
    for (const name of PROGRAMS)
      shell(`${compiler} ../${name}.o *.o ../harness.a ${kernels} -o ${name}`, folder);
  });

  // They are in the harness, which every row shares.
  if (level === "-O2")
    test.each([
      ["branch", /Conditional jump/],
      ["table", /Use of uninitialised value/],
    ])("Valgrind finds the control's %s", (control, report) => {
      expect(valgrind(control)).toMatchObject({ status: 9, stderr: expect.stringMatching(report) });
    });

  test("Valgrind finds no branch or address in the library that depends on a secret", () => {
    expectClean(
      valgrind(),
      backends.filter((name) => !name.startsWith("avx512")),
    );
  });

  test("the control leaves a secret on the stack, and the library none", () => {
    expect(run("./residue", ["residue"], folder)).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^RESIDUE/),
    });
    expectClean(run("./residue", [], folder), backends);
  });

  wideTest("the wide kernels leave the registers clean", () => expectCleanRegisters(folder));

  if (level === "-O2")
    for (const [control, backend] of Object.entries({ upper: "avx2", last: "avx512" }))
      test.skipIf(!backends.includes(backend))(`the control's ${control} register is found`, () => {
        expect(run("./registers", [control], folder).stdout).toBe(`DIRTY control ${control}\n`);
      });
});

// Only the wide kernels are built again. test/emulated/stack.test.ts has the stack at -O0.
wideTest.each(
  ["gcc", "clang-19"].flatMap((compiler) => ["-O0", "-O1"].map((level) => [compiler, level])),
)("%s %s: the wide kernels leave the registers clean", (compiler, level) => {
  const folder = mkdtempSync(join(scratch, "build-"));
  const kernels = quoted(LIBRARY.filter((path) => /_(avx2|avx512|gfni)\.c$/.test(path)));
  const rest = `../registers.o ../harness.a ${quoted([built(HOST, "liblwc.a")])}`;
  shell(`${compiler} ${COMMON} ${level} -ffreestanding ${kernels} ${rest} -o registers`, folder);
  expectCleanRegisters(folder);
});
