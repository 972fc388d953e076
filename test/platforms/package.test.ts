/** The packed package in other runtimes, and under the tools that judge packages. */
import { writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { afterAll, expect, test } from "vitest";
import { shell } from "../support/shell.js";
import { ALL_PASS } from "./expected.js";
import { createProject, tool } from "./project.js";

const { folder, tarball, remove } = createProject();
afterAll(remove);

test.each(
  Object.entries({
    "a current Node": `"${resolve(".toolchain/node-current/bin/node")}"`,
    Deno: `DENO_NO_UPDATE_CHECK=1 "${tool("deno")}" run --allow-read=.`,
    Bun: `DO_NOT_TRACK=1 "${tool("bun")}" --no-install`,
  }),
)("%s gives the published answers, with a pool", (_, command) => {
  expect(JSON.parse(shell(`${command} script.js`, folder))).toEqual(ALL_PASS);
});

test("workerd gives the published answers", async () => {
  const { metafile } = await build({
    absWorkingDir: folder,
    entryPoints: ["in-workerd.js"],
    outdir: "workerd",
    bundle: true,
    format: "esm",
    conditions: ["workerd"],
    loader: { ".wasm": "copy" },
    metafile: true,
  });
  const modules = Object.keys(metafile.outputs)
    .sort((a, b) => a.endsWith(".wasm") - b.endsWith(".wasm"))
    .map(
      (path) =>
        `(name = "${basename(path)}", ${path.endsWith(".js") ? "esModule" : "wasm"} = embed "${path}")`,
    );
  writeFileSync(
    join(folder, "config.capnp"),
    `using Workerd = import "/workerd/workerd.capnp";
     const config :Workerd.Config = (services = [(name = "check", worker = (modules = [${modules}], compatibilityDate = "2025-01-01"))]);`,
  );
  expect(
    JSON.parse(shell(`"${tool("workerd")}" test config.capnp 2>&1`, folder).match(/\{.*\}/)[0]),
  ).toEqual(ALL_PASS);
});

test("publint and are-the-types-wrong find nothing", () => {
  expect(shell(`"${tool("publint")}" run --strict "${tarball}"`, folder)).toMatch(/All good/);
  // The package is ESM only, by design.
  const report = JSON.parse(
    shell(
      `"${tool("attw")}" --profile esm-only --no-definitely-typed --format json "${tarball}" > attw.json && cat attw.json`,
      folder,
    ),
  );
  expect(Object.keys(report.analysis.entrypoints)).toContain("./stream");
  expect(report.analysis.problems.filter(({ kind }) => kind !== "CJSResolvesToESM")).toEqual([]);
});

test("results pass to Blob, Response and WebCrypto without a cast", () => {
  writeFileSync(
    join(folder, "types.ts"),
    `import { delirium, parseKey } from "elephant-lwc";
     import * as js from "elephant-lwc/js";
     import { createKeyTable, type Results } from "elephant-lwc/packed";
     import { createPool } from "elephant-lwc/pool";
     import { decryptRange, decryptStream, encryptStream } from "elephant-lwc/stream";
     const key = await (delirium ?? js.delirium).importKey(parseKey(""));
     const pool = await createPool({ createWorker: () => new Worker("") });
     const blob = new Blob([await key.seal(new Uint8Array(), { pool }), ...(await delirium.sealMany([]))]);
     const packets = { data: new Uint8Array(), offsets: Uint32Array.of(0), keyIndex: new Uint32Array() };
     const table = await createKeyTable(delirium, { capacity: 1 });
     const results: Results = await table.open({ ...packets, ...table.sealSync(packets) }, { pool });
     new Blob([results.data, results.offsets, results.ok]);
     new Response(await decryptRange(key, blob, 0, 1));
     new Response(blob.stream().pipeThrough(encryptStream(key)).pipeThrough(decryptStream(key)));
     await crypto.subtle.digest("SHA-256", key.openSync(delirium.generateKey()));`,
  );
  const flags =
    "--strict --noEmit --skipDefaultLibCheck --module esnext --moduleResolution bundler --target es2022 --lib es2022,dom";
  expect(
    shell(`node "${resolve("node_modules/typescript/bin/tsc")}" ${flags} types.ts`, folder),
  ).toBe("");
});

test("Delirium alone costs at most 28 kB gzipped, and brings no other family", async () => {
  const { outputFiles, metafile } = await build({
    stdin: { contents: 'export { delirium } from "elephant-lwc";', resolveDir: folder },
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
    metafile: true,
  });
  expect(gzipSync(outputFiles[0].contents).length).toBeLessThanOrEqual(28_000);
  const included = Object.keys(Object.values(metafile.outputs)[0].inputs);
  expect(
    included.filter((path) => path.includes("generated/")).map((path) => basename(path)),
  ).toEqual(["records.js", "keccak-inlined.js", "main-inlined.js"]);
});
