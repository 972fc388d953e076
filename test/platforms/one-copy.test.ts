/** A program that both imports and requires the package gets one copy, whose keys fit together. */
import { join } from "node:path";
import { promisify } from "node:util";
import * as esbuild from "esbuild";
import * as vite from "vite";
import { afterAll, expect, test } from "vitest";
import webpack from "webpack";
import { shell } from "../support/shell.js";
import { createProject, RUNTIMES } from "./project.js";

const { folder, remove } = createProject();
afterAll(remove);

const unshared = (command: string) => JSON.parse(shell(command, folder));

test.each(Object.entries({ "this Node": "node", ...RUNTIMES }))("in %s", (_, command) => {
  expect(unshared(`${command} both-ways.js`)).toEqual([]);
});

const withEsbuild = (options) => (outfile: string) =>
  esbuild.build({
    absWorkingDir: folder,
    entryPoints: ["both-ways.js"],
    outfile,
    bundle: true,
    format: "esm",
    ...options,
  });

const withWebpack = (options) => (filename: string) =>
  promisify(webpack)({
    context: folder,
    entry: "./both-ways.js",
    mode: "none",
    experiments: { outputModule: true },
    output: { path: folder, filename, module: true, publicPath: "/" },
    ...options,
  }).then((stats) => stats.toJson("errors-warnings"));

const withVite = (fileName: string) =>
  vite.build({
    root: folder,
    configFile: false,
    logLevel: "error",
    build: {
      minify: false,
      lib: { entry: "both-ways.js", formats: ["es"], fileName: () => fileName },
      outDir: folder,
      emptyOutDir: false,
    },
  });

test.each(
  Object.entries({
    esbuild: withEsbuild({}),
    "esbuild for Node": withEsbuild({ platform: "node" }),
    // These take the place of its `module` condition, and leave what Jest has.
    "esbuild with conditions of its own": withEsbuild({ conditions: ["development"] }),
    webpack: withWebpack({}),
    Vite: withVite,
    Bun: (file: string) => shell(`${RUNTIMES.Bun} build both-ways.js --outfile "${file}"`, folder),
  }),
)("in a bundle by %s", async (name, bundle) => {
  const file = `${name}.mjs`;
  expect((await bundle(file)).warnings ?? []).toEqual([]);
  expect(unshared(`node "${join(folder, file)}"`)).toEqual([]);
});

test("control: where Node may not require modules, it gets Jest's copy", () => {
  expect(unshared("node --no-experimental-require-module both-ways.js")).toHaveLength(9);
});
