/** The add-on, built by Clang in an installed package, on the other runtimes and in a new tarball. */
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { shell } from "../support/shell.js";
import { ALL_PASS } from "./expected.js";
import { CURRENT_NODE, createProject, RUNTIMES } from "./project.js";

const { folder, remove } = createProject();
afterAll(remove);

const installed = join(folder, "node_modules/elephant-lwc");
const ASK = `import("elephant-lwc/native").then(({ delirium }) => console.log(delirium.backends[0]))`;
const backendIn = (project: string) => shell(`node -e '${ASK}'`, project).trim();

/** What the main entry reports of `simd128`, it must report of `native`. */
const EXPECTED = Object.fromEntries(
  Object.entries(ALL_PASS)
    .filter(([name]) => name.endsWith(" simd128"))
    .map(([name, report]) => [
      name.replace("simd128", "native"),
      JSON.parse(JSON.stringify(report).replaceAll("simd128", "native")),
    ]),
);

const before = backendIn(folder);
// With no other tool in reach, and no network.
mkdirSync(join(folder, "tools"));
shell("ln -s $(command -v node npx sh clang-19 ld) tools", folder);
shell("PATH=$PWD/tools CC=clang-19 npx --offline elephant-lwc build-native", folder);

test("installing builds nothing, and one command does", () => {
  expect([before, backendIn(folder)]).toEqual(["simd128", "native"]);
});

test.each(
  Object.entries({ Node: "node", ...RUNTIMES, Deno: `${RUNTIMES.Deno} --allow-env --allow-ffi` }),
)("%s gives the published answers on it, with a pool", (_, command) => {
  expect(JSON.parse(shell(`${command} native-script.js`, folder))).toMatchObject(EXPECTED);
});

test("Deno without the permissions runs the entry on WebAssembly", () => {
  writeFileSync(join(folder, "ask.js"), ASK);
  expect(shell(`${RUNTIMES.Deno} ask.js`, folder)).toBe("simd128\n");
});

describe.each(["node", `"${CURRENT_NODE}"`])("Jest on %#", (node) => {
  test("loads it in each of its files", () => {
    const root = join(folder, "jest-native");
    mkdirSync(root, { recursive: true });
    writeFileSync(join(root, "package.json"), "{}");
    const source = `test("seals", () => {
      const key = require("elephant-lwc/native").dumbo.importKeySync(Buffer.alloc(16), { backend: "native" });
      expect(key.openSync(key.sealSync(Buffer.alloc(5)))).toHaveLength(5);
    });`;
    for (const name of ["a", "b"]) writeFileSync(join(root, `${name}.test.js`), source);
    const jest = resolve("test/platforms/node_modules/jest/bin/jest.js");
    const flags = "--watchman=false --runInBand --cacheDirectory=cache --json";
    expect(JSON.parse(shell(`${node} "${jest}" ${flags}`, root)).numPassedTests).toBe(2);
  });
});

test("a tarball that is packed afterwards carries it", () => {
  const other = join(folder, "other");
  mkdirSync(join(other, "node_modules"), { recursive: true });
  const tarball = shell(`npm pack --silent --ignore-scripts "${installed}"`, other).trim();
  shell(`tar xf ${tarball} && mv package node_modules/elephant-lwc`, other);
  expect(backendIn(other)).toBe("native");
  expect(readdirSync(join(other, "node_modules/elephant-lwc/native/build/addon"))).toHaveLength(2);
});
