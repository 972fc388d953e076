/** The sources inside another project's build, with its headers, its flags and its compiler. */
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { shell } from "../support/shell.js";
import {
  clangFor,
  expectNoResidue,
  expectRightAnswers,
  gccFor,
  MACHINES,
  OLDEST_CLANG,
} from "./programs.js";

const scratch = mkdtempSync(join(tmpdir(), "lwc-fetching-"));
afterAll(() => rmSync(scratch, { recursive: true }));

const root = resolve(".");
const { host, m3, rv32, aarch64 } = MACHINES;

const pathsIn = (...tops: string[]): string[] =>
  tops.flatMap((top) =>
    readdirSync(`native/${top}`, { recursive: true, encoding: "utf8" }).map((name) =>
      join("native", top, name),
    ),
  );

/** But for features.h, which would hide the C library's own. */
const HEADERS = [
  ...new Set(pathsIn("src", "arch", "include", "nist").map((path) => basename(path))),
].filter((name) => /\.(h|inc)$/.test(name) && !existsSync(`/usr/include/${name}`));

function folderOfHeaders(name: string, text: string): string {
  const folder = join(scratch, name);
  mkdirSync(folder);
  for (const header of HEADERS) writeFileSync(join(folder, header), text);
  return folder;
}

const poison = folderOfHeaders("poison", "#error The library took the application's header.\n");
const own = folderOfHeaders("own", "+ 1\n");
writeFileSync(
  join(own, "application.c"),
  `#include <lwc/lwc.h>
enum { OWN = 0\n${HEADERS.map((name) => `#include <${name}>\n`).join("")}};
_Static_assert(OWN == ${HEADERS.length}, "The application got the library's header.");\n`,
);

function fetchAndBuild(name: string, settings: string): string {
  const folders = `-DROOT="${root}" -DPOISON="${poison}" -DOWN="${own}"`;
  shell(`cmake -S test/integration/fetching -B "${scratch}/${name}" ${folders} ${settings}`, root);
  shell(`cmake --build ${name}`, scratch);
  return join(scratch, name);
}

const libraryIn = (build: string): string => join(build, "_deps/lwc-build/liblwc.a");

function commandFor(build: string, file: string): string {
  const commands = JSON.parse(readFileSync(join(build, "compile_commands.json"), "utf8"));
  return commands.find(({ command }) => command.includes(file)).command;
}

describe("FetchContent on this machine", () => {
  let build: string;
  beforeAll(() => {
    build = fetchAndBuild("host", "-DLWC_SIZE_PROFILE=ON -DLWC_PORTABLE=ON -DLWC_WERROR=ON");
  });

  test("gives a library that works, though every header's name is taken", () => {
    expect(HEADERS).toEqual(expect.arrayContaining(["platform.h", "target.h", "aead.h", "api.h"]));
    expect(expectRightAnswers(host, libraryIn(build))).toEqual(["compact"]);
  });

  test("gives the application the public headers, and no flag", () => {
    // A public header may follow the profile.
    const command = commandFor(build, "application").replace(" -DLWC_SIZE_PROFILE=1", "");
    expect(command.match(/ -\S+/g)).toEqual(
      [`-I${root}/native/include`, `-I${own}`, "-o", "-c"].map((flag) => ` ${flag}`),
    );
  });

  test("builds only what is asked for, and leaves the project's installation alone", () => {
    const made = readdirSync(join(build, "_deps/lwc-build")).filter((name) =>
      name.startsWith("lib"),
    );
    expect(made.sort()).toEqual(["liblwc-nist-delirium.a", "liblwc.a"]);
    expect(readFileSync(join(build, "CMakeCache.txt"), "utf8")).not.toContain(
      "CMAKE_INSTALL_LIBDIR",
    );
  });
});

test.each(Object.entries(MACHINES))(
  "no source for %s takes an application's header",
  (_, machine) => {
    const sources = pathsIn("src", "arch").filter((path) => path.endsWith(".c"));
    const used = shell(
      `${gccFor(machine)} -MM -I"${poison}" -Inative/include ${sources.join(" ")}`,
      root,
    );
    expect(used).not.toContain(poison);
  },
);

const linesWithR9 = (path: string): string[] =>
  shell(`arm-none-eabi-objdump -d -M reg-names-raw "${path}" | sed -n '/\\br9\\b/p'`, root).match(
    /.+/g,
  ) ?? [];

describe("FetchContent for a Cortex-M3 whose project reserves r9", () => {
  let build: string;
  beforeAll(() => {
    const toolchain = `--toolchain "${root}/native/cmake/toolchains/cortex-m.cmake"`;
    build = fetchAndBuild(
      "m3",
      `${toolchain} "-DOPTIONS=-Os;-ffixed-r9;-ffreestanding" -DLWC_WERROR=ON`,
    );
  });

  test("keeps the project's optimisation", () => {
    expect(commandFor(build, "dispatch.c").match(/ -O\S*/g)).toEqual([" -Os"]);
  });

  test("never touches r9", () => {
    expect(linesWithR9(libraryIn(build))).toEqual([]);
  });

  test("still has Keccak and the masked rounds in assembly", () => {
    const symbols = shell(`arm-none-eabi-nm "${libraryIn(build)}"`, root);
    for (const name of [
      "R lwc_keccak200_x4_armv7m",
      "T lwc_gadget_keccak_round",
      "T lwc_gadget_xoodoo_rounds",
    ])
      expect(symbols).toContain(name);
  });

  test("gives right answers, and leaves no secret on the stack", () => {
    expectRightAnswers(m3, libraryIn(build));
    expectNoResidue(m3, libraryIn(build));
  });
});

describe("a build of your own for Cortex-M3", () => {
  const sources = pathsIn("arch/armv7m").filter((path) => path.endsWith(".c"));
  const object = join(scratch, "armv7m.o");
  /** Each source is refused, or has r9, or is free of it. */
  const outcomes = (compiler: string): Set<string> =>
    new Set(
      sources.map((source) => {
        try {
          shell(`${compiler} -Inative/include -c ${source} -o "${object}"`, root);
        } catch (error) {
          expect(String(error)).toContain("define LWC_RESERVES_R9=1");
          return "refused";
        }
        return linesWithR9(object).length > 0 ? "has r9" : "free";
      }),
    );

  test.each([
    `${gccFor(m3)} -O1 -ffixed-r9`,
    `${gccFor(m3)} -O1 -fpic -msingle-pic-base`,
    `${clangFor(m3, 19)} -O1 -ffixed-r9`,
  ])("with %s is refused", (compiler) => {
    const found = outcomes(compiler);
    expect([found.has("refused"), found.has("has r9")]).toEqual([true, false]);
  });

  test("with Clang's -frwpi spares r9 unasked", () => {
    const compile = `${clangFor(m3, 19)} -O1 -frwpi -Inative/include -c -o "${object}"`;
    shell(`${compile} native/arch/armv7m/masked_armv7m.c`, root);
    expect(linesWithR9(object)).toEqual([]);
    expect(shell(`arm-none-eabi-nm "${object}"`, root)).toContain("T lwc_gadget_keccak_round");
  });

  test.each([gccFor(m3), clangFor(m3, 19)])(
    "with a frame pointer is not refused by %s",
    (compiler) => {
      expect(outcomes(`${compiler} -O0 -fno-omit-frame-pointer`)).toEqual(
        new Set(["free", "has r9"]),
      );
    },
  );
});

test("the assembly for RV32 leaves gp and tp alone, and RV32E gets none", () => {
  const listing = shell("cat native/arch/riscv/generated/*", root);
  expect(listing.match(/".*\b([gt]p|x[34])\b.*"/g)).toBe(null);
  const forE = `${gccFor(rv32)} -march=rv32ec -mabi=ilp32e -Inative/include`;
  expect(shell(`${forE} -E -dM native/arch/target.h`, root)).not.toContain("LWC_CPU_RV32");
});

test.skipIf(OLDEST_CLANG !== 14)("Clang 14 compiles the AES instructions of AArch64", () => {
  const compile = `${clangFor(aarch64, 14)} -O1 -Wall -Wextra -Werror -Inative/include -S -o -`;
  const mnemonics = shell(`${compile} native/arch/neon/aes_armv8.c`, root).match(
    /\baes\w+(?=\sv)/g,
  );
  expect(new Set(mnemonics)).toEqual(new Set(["aese", "aesmc", "aesd", "aesimc"]));
});
