/** What the folders of native/arch/ may know of each other. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";

const ARCH = "native/arch";
const COMMON = ["portable", "shared"];

/** Even those that this machine's compiler would skip. A macro's value cannot be told here. */
function foreignIncludes(path: string, text: string): string[] {
  const isForeign = (operand: string): boolean => {
    const name = /^["<](.+?)[">]/.exec(operand)?.[1];
    if (name === undefined) return true;
    const found = [posix.dirname(path), ARCH].map((at) => posix.join(at, name)).find(existsSync);
    const [folder = "", ...rest] = posix.relative(ARCH, found ?? ARCH).split("/");
    return rest.length > 0 && !COMMON.includes(folder);
  };
  const operands = [...text.matchAll(/^\s*#\s*include\s*(.+)/gm)].map(([, each = ""]) => each);
  return operands.filter(isForeign);
}

test.each(COMMON)("%s/ includes no other processor's files", (folder) => {
  const paths = readdirSync(`${ARCH}/${folder}`, { recursive: true, encoding: "utf8" })
    .filter((name) => /\.(c|h|inc)$/.test(name))
    .map((name) => `${ARCH}/${folder}/${name}`);
  expect(paths).not.toHaveLength(0);
  expect(paths.flatMap((path) => foreignIncludes(path, readFileSync(path, "utf8")))).toEqual([]);
});

test.each(['"armv7m/generated/masked_xoodoo.inc"', '"../x86/cpu.h"', "<simd128/vector.h>", "NAME"])(
  "a planted #include %s is found",
  (operand) => {
    const path = `${ARCH}/portable/masked_xoodoo.c`;
    const planted = `${readFileSync(path, "utf8")}#if 0\n#include ${operand}\n#endif\n`;
    expect(foreignIncludes(path, planted)).toEqual([operand]);
  },
);
