/** The generator of the amalgamation, on small libraries that do what the real one may come to. */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { amalgamate } from "../../native/tools/amalgam/amalgamate.js";
import { compilerOf, HOST } from "../../native/tools/targets.js";
import { shell } from "../support/shell.js";

const scratch = mkdtempSync(join(tmpdir(), "lwc-amalgam-"));
afterAll(() => rmSync(scratch, { recursive: true }));

const guarded = (name: string, text: string) => `#ifndef ${name}\n#define ${name}\n${text}\n#endif`;

/** What lwc_a_key_init and lwc_b_key_init return, from the amalgamation. */
function results(a: string, b: string, headers: Record<string, string> = {}): string {
  const root = mkdtempSync(join(scratch, "library-"));
  const files = {
    "include/lwc/lwc.h": guarded("LWC_H", "int lwc_a_key_init(void);\nint lwc_b_key_init(void);"),
    "src/a.c": a,
    "src/b.c": b,
    "arch/empty.h": "",
    "main.c": `#include <stdio.h>\n#include "lwc.h"
      int main(void) { printf("%d %d", lwc_a_key_init(), lwc_b_key_init()); }`,
    ...headers,
  };
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  const { header, source } = amalgamate(root);
  writeFileSync(join(root, "lwc.h"), header);
  writeFileSync(join(root, "lwc.c"), source);
  return shell(`${compilerOf(HOST)} -Wall -Wshadow -Werror lwc.c main.c && ./a.out`, root);
}

const returning = (id: string, value: string) =>
  `int lwc_${id}_key_init(void) { return ${value}; }`;

test.each<[string, (n: number) => string, string]>([
  ["a macro", (n) => `#ifndef N\n#define N ${n}\n#endif`, "N"],
  ["an enumerator", (n) => `enum kind { M, N = ${n} };`, "N"],
  ["a type", (n) => `typedef struct tag { char of[${n}]; } word;`, "sizeof(word)"],
  [
    "a pointer to a function",
    (n) => `static int f(void) { return ${n}; }\nstatic int (*const g)(void) = f;`,
    "g()",
  ],
  [
    "a pasted name",
    (n) => `#define F(x) static int f##x(void) { return ${n}; }\nF(1)\n#if 1\n#endif`,
    "f1()",
  ],
  [
    "an attribute's name",
    (n) => `typedef struct { char c[${n}]; } __attribute__((packed)) packed;`,
    "sizeof(packed)",
  ],
  [
    "a member's name",
    (n) => `enum { x = ${n} };\nstatic const struct { int y, x; } s = {.x = x};`,
    "s.x",
  ],
])("two sources may each have %s of the same spelling", (_, declare, value) => {
  expect(
    results(`${declare(1)}\n${returning("a", value)}`, `${declare(2)}\n${returning("b", value)}`),
  ).toBe("1 2");
});

test("a template is included afresh, but a type between sources is defined once", () => {
  const unit = (n: number) =>
    `#define N ${n}\n#include "../arch/template.h"\n#include "../arch/pair.h"\n`;
  const headers = {
    "arch/template.h": guarded("TEMPLATE_H", "static int get(void) { return N; }"),
    "arch/pair.h": guarded(
      "PAIR_H",
      "typedef struct { int (*get)(void); } lwc_pair;\nextern lwc_pair lwc_it;",
    ),
  };
  const a = `${unit(1)}lwc_pair lwc_it = {.get = get};\n${returning("a", "get()")}`;
  expect(results(a, unit(20) + returning("b", "get() + lwc_it.get()"), headers)).toBe("1 21");
});

test("a source's macro still steers a header that all share", () => {
  const text =
    "#ifdef FAST\n#define SPEED 2\n#else\n#define SPEED 1\n#endif\ntypedef struct { int i; } lwc_t;";
  const unit = (id: string) => `#include "common.h"\n${returning(id, "SPEED")}`;
  expect(
    results(`#define FAST\n${unit("a")}`, unit("b"), { "src/common.h": guarded("C_H", text) }),
  ).toBe("2 1");
});

test.each([
  ["", /declares lwc_b_key_init, but no source defines it/],
  ['#include "missing.h"', /src\/b.c includes "missing.h"/],
  ["#if A\nint f(int a) {\n#else\nint f(void) {\n#endif\n}", /same branch of an #if: int f/],
  ["#if A\n#define F(x) a##x\n#else\n#define F(x) b##x\n#endif\nint F(1);", /F pastes names/],
])("what it cannot take is refused by name: %j", (b, message) => {
  expect(() => results(returning("a", "1"), b)).toThrow(message);
});
