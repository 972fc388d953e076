/** The packed package under Jest, with no configuration or with the recipe of docs/browsers.md. */
import { copyFileSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { buildSync } from "esbuild";
import { afterAll, describe, expect, test } from "vitest";
import { shell } from "../support/shell.js";
import { applicationsOn } from "./known.js";
import { CURRENT_NODE, createProject } from "./project.js";

const TOOLS = resolve("test/platforms/node_modules");
const [, RECIPE] = readFileSync("docs/browsers.md", "utf8").match(/## Jest.*?```js\n(.*?)```/s);
const ENTRIES_TESTS = 7;

const { folder, remove } = createProject();
afterAll(remove);

const expected = { simd128: applicationsOn("simd128"), js: applicationsOn("js") };
writeFileSync(join(folder, "jest/expected.js"), `export default ${JSON.stringify(expected)};`);

describe.each([
  [29, "-29"],
  [30, ""],
])("Jest %i", (version, suffix) => {
  const root = join(folder, `jest-${version}`);
  mkdirSync(join(root, "node_modules"), { recursive: true });
  symlinkSync(
    join(TOOLS, `jest-environment-jsdom${suffix}`),
    join(root, "node_modules/jest-environment-jsdom"),
  );
  writeFileSync(join(root, "package.json"), "{}");
  writeFileSync(join(root, "jest.setup.js"), RECIPE);
  writeFileSync(
    join(root, "control.test.js"),
    'test("loads", () => require("../node_modules/elephant-lwc/dist/index.js"));',
  );
  for (const name of ["bare-jsdom", "fake-timers"])
    copyFileSync(join(folder, `jest/${name}.cjs`), join(root, `${name}.test.js`));
  // As Babel and ts-jest do, the first turns each `import` into a `require`.
  for (const format of ["cjs", "esm"] as const) {
    buildSync({
      entryPoints: [join(folder, "jest/entries.js")],
      outfile: join(root, format === "cjs" ? "required.test.js" : "imported/imported.test.js"),
      bundle: true,
      packages: "external",
      format,
    });
  }
  writeFileSync(join(root, "imported/package.json"), '{ "type": "module" }');

  /** Gives the number of tests, and throws if any fails. */
  function run(words: string, node = "node") {
    const jest = join(TOOLS, `jest${suffix}/bin/jest.js`);
    const flags = "--watchman=false --runInBand --cacheDirectory=cache --testTimeout=100000 --json";
    return JSON.parse(shell(`${node} "${jest}" ${flags} ${words}`, root)).numPassedTests;
  }

  test("every entry can be required with no configuration, and they share their keys", () => {
    expect(run("required.test fake-timers.test")).toBe(ENTRIES_TESTS + 1);
  });

  test("control: it cannot require the modules", () => {
    expect(() => run("control.test")).toThrow(/Unexpected token 'export'|ES Module/);
  });

  test("every entry can be imported under --experimental-vm-modules", () => {
    expect(run("imported.test", "node --experimental-vm-modules")).toBe(ENTRIES_TESTS);
  });

  test("in jsdom bytes work, and other calls name what they lack", () => {
    expect(run("bare-jsdom.test")).toBe(9);
  });

  test("in jsdom, the recipe makes everything work", () => {
    expect(run("required.test --env=jsdom --setupFiles=./jest.setup.js")).toBe(ENTRIES_TESTS);
  });

  if (version < 30) return;

  test("on a current Node, where it can require modules, both forms work", () => {
    const node = `"${CURRENT_NODE}" --experimental-vm-modules`;
    expect(run("required.test imported.test", node)).toBe(2 * ENTRIES_TESTS);
  });
});
