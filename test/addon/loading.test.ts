import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import * as native from "elephant-lwc/native";
import { buildSync } from "esbuild";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import * as main from "../../dist/index.js";
import { BINARY } from "../support/addon.js";
import { IS_SANITIZED } from "../support/settings.js";

const EMPTY_OUTPUT = "48bf257607d09ebe1c0e108b91058877";
const LABEL = BINARY.replace(/node$/, "json");

let folder: string;
const here = (path: string) => join(folder, basename(path));
const settings = (more = {}) => ({
  env: { ...process.env, ELEPHANT_LWC_NATIVE: folder, ...more },
  encoding: "utf8",
});

beforeEach(() => {
  folder = fs.mkdtempSync(join(tmpdir(), "lwc addon "));
  for (const path of [BINARY, LABEL]) fs.copyFileSync(path, here(path));
});
afterEach(() => fs.rmSync(folder, { recursive: true }));

const REPORT = `
  const counting = (length) => Uint8Array.from({ length }, (_, i) => i);
  const attempt = (options) => delirium.importKey(counting(16), options).then(
    (key) => [key.backend, Buffer.from(key.encryptSync(counting(12), counting(0))).toString("hex")],
    (error) => [error.code, error.message],
  );
  Promise.all([attempt(), attempt({ backend: "native" })]).then(([chosen, forced]) =>
    console.log(JSON.stringify({ backends: delirium.backends, chosen, forced })));
`;
const SCRIPT = `import { delirium } from "elephant-lwc/native"; ${REPORT}`;

const run = (args: string[], env = {}) =>
  JSON.parse(execFileSync(process.execPath, args, { ...settings(env), stdio: "pipe" }));
const report = (flags = [], source = SCRIPT) =>
  run([...flags, "--input-type=module", "-e", source]);

const ON_ADDON = { chosen: ["native", EMPTY_OUTPUT], forced: ["native", EMPTY_OUTPUT] };

function fallback(reason: RegExp) {
  return {
    backends: ["simd128", "simd128-4x4", "scalar"],
    chosen: ["simd128", EMPTY_OUTPUT],
    forced: ["BACKEND_UNAVAILABLE", expect.stringMatching(reason)],
  };
}

test("the entry has the main one's exports, with the same errors", () => {
  expect(Object.keys(native)).toEqual(Object.keys(main));
  expect(native.LwcError).toBe(main.LwcError);
});

test("it runs on the add-on, even with no WebAssembly, and by require", () => {
  expect(report()).toMatchObject(ON_ADDON);
  expect(report(["--jitless"])).toEqual({ ...ON_ADDON, backends: ["native"] });
  const required = `const { delirium } = require("elephant-lwc/native"); ${REPORT}`;
  expect(run(["--no-experimental-require-module", "-e", required])).toMatchObject(ON_ADDON);
});

test("importing it loads nothing", () => {
  const source = `import "elephant-lwc/native"; import { readFileSync } from "node:fs";
    console.log(readFileSync("/proc/self/maps", "utf8").includes(process.env.ELEPHANT_LWC_NATIVE))`;
  expect(report([], source)).toBe(false);
  const used = source
    .replace('import "', 'import { dumbo } from "')
    .replace("console", "dumbo.backends; $&");
  expect(report([], used)).toBe(true);
});

test.each([
  [
    "missing",
    () => fs.rmSync(here(BINARY)),
    /There is no .*\.node\. Run `npx elephant-lwc build-native`/,
  ],
  ["cut short", () => fs.truncateSync(here(BINARY), 20_000), /cut short.*build-native/],
  ["no binary", () => fs.writeFileSync(here(BINARY), Buffer.alloc(9e7)), /invalid ELF header/],
  ["without its label", () => fs.rmSync(here(LABEL)), /ENOENT.*\.json.*build-native/],
  ["of another release", () => fs.writeFileSync(here(LABEL), '{"sources":"0"}'), /other sources/],
])("where the add-on is %s it runs on WebAssembly, and says why", (_, harm, reason) => {
  harm();
  expect(report()).toEqual(fallback(reason));
});

test.each([
  [["--no-addons"], /addons is disabled/],
  [["--experimental-permission", `--allow-fs-read=${process.cwd()}/*`], /restricted/],
  [["--import=data:text/javascript,delete process.getBuiltinModule"], /no Node-API/],
])("so it does under %s", (flags, reason) => expect(report(flags)).toEqual(fallback(reason)));

test("an add-on that comes later is found once it is named", () => {
  fs.renameSync(here(BINARY), here("aside"));
  const source = `
    import { renameSync } from "node:fs";
    import { delirium } from "elephant-lwc/native";
    const on = (backend) => delirium.importKeySync(new Uint8Array(16), { backend }).backend;
    const before = on();
    renameSync(...${JSON.stringify([here("aside"), here(BINARY)])});
    console.log(JSON.stringify([before, on("native"), on()]));
  `;
  expect(report([], source)).toEqual(["simd128", "native", "native"]);
});

test.each(["esm", "cjs"])(
  "a bundle in %s finds it by the variable, or says to set that",
  (format) => {
    const outfile = here(format === "esm" ? "app.mjs" : "app.cjs");
    const stdin = { contents: SCRIPT, resolveDir: process.cwd() };
    buildSync({ stdin, outfile, format, bundle: true, platform: "node", logLevel: "error" });
    expect(run([outfile])).toMatchObject(ON_ADDON);
    expect(run([outfile], { ELEPHANT_LWC_NATIVE: "" })).toEqual(fallback(/ELEPHANT_LWC_NATIVE/));
  },
);

// The compilers gain nothing from ASan.
describe.skipIf(IS_SANITIZED)("build-native", () => {
  const COMMAND = ["dist/cli/main.js", "build-native"];
  const contents = () =>
    fs.readdirSync(folder).map((name) => [name, fs.statSync(here(name)).mtimeMs]);
  const build = (env) => spawnSync(process.execPath, COMMAND, settings(env));

  test.each([
    ["no compiler", { CC: "no-such-cc" }, /no C compiler "no-such-cc"/],
    ["a compiler that fails", { CFLAGS: "-Dsize_t=" }, /compiler failed.*error/s],
    [
      "a compiler that is wrong",
      { CFLAGS: "-w -O0 -U__BYTE_ORDER__ -D__BYTE_ORDER__=__ORDER_BIG_ENDIAN__" },
      /computes [\w-]+ wrongly/,
    ],
    ["no folder to write to", { ELEPHANT_LWC_NATIVE: "package.json/x" }, /Cannot write to/],
  ])("with %s says so, and leaves the add-on that was there", (_, env, reason) => {
    const before = contents();
    expect(build(env)).toMatchObject({ status: 1, stderr: expect.stringMatching(reason) });
    expect(contents()).toEqual(before);
  });

  test("reads no input, so its standard streams may be one file", () => {
    const log = fs.openSync(here("log"), "a+");
    spawnSync(process.execPath, COMMAND, {
      ...settings({ CC: "no-such-cc" }),
      stdio: [log, log, log],
    });
    fs.closeSync(log);
    expect(fs.readFileSync(here("log"), "utf8")).toMatch(/no C compiler/);
  });

  test("that is interrupted leaves it too", async () => {
    const before = contents();
    const child = spawn(process.execPath, COMMAND, settings());
    await vi.waitUntil(() => fs.readdirSync(folder, { recursive: true }).length > 6, 60_000);
    child.kill("SIGTERM");
    expect(await once(child, "exit")).toEqual([null, "SIGTERM"]);
    expect(contents()).toEqual(before);
  });
});
