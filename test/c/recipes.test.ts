/** The recipes of docs/integration.md that use no preset. Most take the size profile, which builds fastest. */
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll, expect, test } from "vitest";
import { compilerOf, HOST } from "../../native/tools/targets.js";
import { modelEncrypt } from "../model/aead.js";
import { shell } from "../support/shell.js";
import { hex } from "../support/vectors.js";

const scratch = mkdtempSync(join(tmpdir(), "lwc-recipes-"));
afterAll(() => rmSync(scratch, { recursive: true }));

const [key, nonce, ad, message] = [16, 12, 0, 1].map((length) => new Uint8Array(length));
const SEALED = hex(modelEncrypt("delirium", { key, nonce, ad, message }));

/** A project with a main.c, and a copy of native/ without the named folders. */
function project(...leftOut: readonly string[]): string {
  const folder = mkdtempSync(join(scratch, "project-"));
  const skipped = ["build", ...leftOut].map((path) => resolve("native", path));
  const filter = (path: string): boolean => !skipped.includes(resolve(path));
  cpSync("native", join(folder, "native"), { recursive: true, filter });
  cpSync("test/c/consumer/main.c", join(folder, "main.c"));
  return folder;
}

/** All objects land in one folder. */
function buildByHand(folder: string, flags: string): void {
  const sections = "-ffunction-sections -fdata-sections";
  const sources = "$(find native/src native/arch -name '*.c') main.c";
  shell(`${compilerOf(HOST)} ${flags} ${sections} -Inative/include -c ${sources}`, folder);
  shell(`${compilerOf(HOST)} *.o -Wl,--gc-sections -o main`, folder);
}

test("a CMake project takes native/ with add_subdirectory", () => {
  const folder = project();
  const lines = [
    "cmake_minimum_required(VERSION 3.21)",
    "project(user C)",
    "add_subdirectory(native)",
    "add_executable(main main.c)",
    "target_link_libraries(main lwc::lwc)",
  ];
  writeFileSync(join(folder, "CMakeLists.txt"), lines.join("\n"));
  shell("cmake -B build -DLWC_SIZE_PROFILE=ON && cmake --build build --target main", folder);
  expect(shell("build/main", folder)).toBe(`compact ${SEALED}`);
});

test.skipIf(process.platform !== "linux")(
  "a build by hand in the size profile keeps only the algorithm that it calls",
  () => {
    const folder = project();
    buildByHand(folder, "-Os -DLWC_SIZE_PROFILE=1");
    expect(shell("./main", folder)).toBe(`compact ${SEALED}`);
    const symbols = shell("nm main", folder);
    expect(symbols).toMatch(/keccak/);
    expect(symbols).not.toMatch(/spongent|xoodoo|ascon|aes|gift/);
  },
);

test.skipIf(process.platform !== "linux")(
  "a portable build by hand needs no processor's folder",
  () => {
    const processors = ["armv7m", "neon", "riscv", "simd128", "x86"];
    const folder = project(...processors.map((name) => `arch/${name}`));
    buildByHand(folder, "-DLWC_PORTABLE=1");
    expect(shell("./main", folder)).toMatch(new RegExp(`^scalar(32)? ${SEALED}$`));
  },
);
