/** Constant time and a clean stack on this machine, as GCC and Clang compile the library. */
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { built, compilerOf, HOST } from "../../../native/tools/targets.js";
import { SECRET_SUBJECTS } from "../../support/kernels.js";
import { linesOf, releasedOf } from "../../support/native.js";
import { shell } from "../../support/shell.js";

const scratch = mkdtempSync(join(tmpdir(), "lwc-secrets-"));
afterAll(() => rmSync(scratch, { recursive: true }));

const quoted = (paths: string[]) => paths.map((path) => `"${resolve(path)}"`).join(" ");
const sourcesIn = (top: string) =>
  readdirSync(top, { recursive: true })
    .filter((name) => name.endsWith(".c"))
    .map((name) => join(top, name));

const MODES = sourcesIn("native/src");
const LIBRARY = [...MODES, ...sourcesIn("native/arch")].filter(
  (path) => !/arch.(armv7m|riscv|neon)/.test(path) || process.arch !== "x64",
);
const HARNESS = [
  "test/security/secrets/scenario.c",
  "test/security/secrets/keyring_scenario.c",
  "test/security/secrets/controls.c",
  "native/harness/algorithms.c",
  "native/harness/board/hosted.c",
];
const INCLUDES = ["include", "src", "arch", "harness", "harness/board"].map(
  (name) => `-I${quoted([`native/${name}`])}`,
);
const COMMON = `-std=c11 -D_GNU_SOURCE -DLWC_TRACK_SECRETS ${INCLUDES.join(" ")}`;

function run(command: string, args: string[], cwd: string) {
  const { stdout, stderr, status } = spawnSync(command, args, {
    cwd,
    input: "\x4d",
    encoding: "utf8",
  });
  return { stdout, stderr, status };
}

/** No finding, and a line for each subject on each of the back ends that it names. */
function expectClean({ stdout, stderr, status }, backends: string[], subjects = SECRET_SUBJECTS) {
  expect({ stderr, status, findings: stdout.match(/^RESIDUE.*/gm) }).toEqual({
    stderr: "",
    status: 0,
    findings: null,
  });
  expect(stdout.trim().split("\n").sort()).toEqual(
    backends.flatMap((backend) => subjects.map((name) => `${name} on ${backend}`)).sort(),
  );
}

const backends = releasedOf(linesOf(shell("native/build/host/test/driver", ".")));
const isHostGcc = shell(`${compilerOf(HOST)} --version`, ".").includes("Free Software");

// The harness is not what is judged, so one build of it serves every build of the library.
const PROGRAMS = ["timing", "residue"];
beforeAll(() => {
  const programs = PROGRAMS.map((name) => `test/security/secrets/${name}.c`);
  shell(`gcc ${COMMON} -O1 -c ${quoted(HARNESS)} && ar rc harness.a *.o`, scratch);
  shell(`gcc ${COMMON} -O2 -DWITH_VALGRIND -c ${quoted(programs)}`, scratch);
});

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
      backends.filter((name) => name !== "avx512"),
    );
  });

  test("the control leaves a secret on the stack, and the library none", () => {
    expect(run("./residue", ["residue"], folder)).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^RESIDUE/),
    });
    expectClean(run("./residue", [], folder), backends);
  });
});

// Valgrind has no AVX-512, and many machines have none. So the kernels are optimised and
// instrumented for AVX-512, and only the choice of machine instructions is for this processor.
test.skipIf(!backends.includes("avx2") || !backends.includes("aes-ni"))(
  "MemorySanitizer finds the controls, and nothing in the AVX-512 back end",
  () => {
    const folder = mkdtempSync(join(scratch, "msan-"));
    const stubs = quoted(["test/security/secrets/every_feature.h"]);
    // Passing a secret to a function is no fault.
    const clang = `clang-19 ${COMMON} -O2 -DWITH_MSAN -fsanitize=memory -mllvm -msan-check-access-address=1 -fno-sanitize-memory-param-retval -include ${stubs}`;
    const isWide = (path: string) => path.includes("avx512");
    shell(`${clang} -S -emit-llvm ${quoted(LIBRARY.filter(isWide))}`, folder);
    for (const name of readdirSync(folder))
      writeFileSync(
        join(folder, name),
        readFileSync(join(folder, name), "utf8").replace(/\+(avx512\w+|evex512),/g, ""),
      );
    shell("clang-19 -O1 -Xclang -disable-llvm-passes -c *.ll", folder);
    shell(
      `${clang} ${quoted([...LIBRARY.filter((path) => !isWide(path)), ...HARNESS, "test/security/secrets/timing.c"])} *.o -o timing`,
      folder,
    );
    for (const control of ["branch", "table"])
      expect(run("./timing", [control], folder).stderr).toMatch(/use-of-uninitialized-value/);
    expectClean(
      run("./timing", ["avx512"], folder),
      ["avx512"],
      SECRET_SUBJECTS.filter((name) => !name.startsWith("masked")),
    );
  },
);
