/** The packed package in other runtimes, and under the tools that judge packages. */
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { afterAll, expect, test } from "vitest";
import { shell } from "../support/shell.js";
import { ALL_PASS } from "./expected.js";
import { createProject, RUNTIMES, tool } from "./project.js";

const { folder, tarball, remove } = createProject();
afterAll(remove);

test.each(Object.entries(RUNTIMES))("%s gives the published answers, with a pool", (_, command) => {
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
  const report = JSON.parse(
    shell(
      `"${tool("attw")}" --no-definitely-typed --format json "${tarball}" > attw.json && cat attw.json`,
      folder,
    ),
  );
  expect(Object.keys(report.analysis.entrypoints)).toContain("./stream");
  expect(report.analysis.problems).toEqual([]);
});

function typeErrors(words: string) {
  const flags = "--strict --noEmit --skipDefaultLibCheck --target es2022 --lib es2022,dom";
  return shell(`node "${resolve("node_modules/typescript/bin/tsc")}" ${flags} ${words}`, folder);
}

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
  expect(typeErrors("--module esnext --moduleResolution bundler types.ts")).toBe("");
});

test("the keyring, passphrases, hashes and files have types, for CommonJS too", () => {
  const source = `import { asconCxof128, asconHash256, asconXof128, delirium, type AeadKey } from "elephant-lwc";
     import * as js from "elephant-lwc/js";
     import { createKeyring, deriveKey, deriveKeySync, type Keyring, readEnvelope } from "elephant-lwc/keyring";
     import { createPassphraseKey, type PassphraseKey } from "elephant-lwc/passphrase";
     import { openStream, type StreamFile } from "elephant-lwc/stream";
     export async function main(blob: Blob): Promise<number | undefined> {
       const key: AeadKey = delirium.importKeySync(deriveKeySync(await asconHash256.digest(new ArrayBuffer(0)), "a"));
       const secret = await deriveKey(await asconXof128.digest(key.sealSync(delirium.generateKey())), "b", { length: 32 });
       const ring: Keyring = await createKeyring({ keys: { 1: secret }, primary: 1, algorithms: [js.xoodyak] });
       const locked: PassphraseKey = await createPassphraseKey("c", { cost: 10 });
       const files: StreamFile[] = [await openStream(key, blob), await ring.derive("d").openStream(blob)];
       new Blob([await files[0].read(0, 1), await asconCxof128.digest(secret, { customization: secret })]);
       new Response(files[1].stream().pipeThrough(locked.encryptStream({ associatedData: "e" })));
       // @ts-expect-error: scrypt has no Sync form.
       locked.sealSync(secret);
       return readEnvelope(await locked.sealText(ring.openTextSync("f"))).cost;
     }`;
  for (const name of ["keys.mts", "keys.cts"]) writeFileSync(join(folder, name), source);
  expect(typeErrors("--module node16 keys.mts keys.cts")).toBe("");
  expect(typeErrors("--module commonjs keys.cts")).toBe("");
});

async function bundled(contents: string) {
  const { outputFiles, metafile } = await build({
    stdin: { contents, resolveDir: folder },
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
    metafile: true,
  });
  return {
    gzippedBytes: gzipSync(outputFiles[0].contents).length,
    included: Object.keys(Object.values(metafile.outputs)[0].inputs),
    reached: Object.keys(metafile.inputs),
  };
}

const DELIRIUM = 'export { delirium } from "elephant-lwc";';

test("Delirium alone costs at most 27,738 bytes gzipped, and brings no other family", async () => {
  const { gzippedBytes, included } = await bundled(DELIRIUM);
  expect(
    included.filter((path) => path.includes("generated/")).map((path) => basename(path)),
  ).toEqual(["records.js", "keccak-base64.js", "keccak-inlined.js", "main-inlined.js"]);
  expect(gzippedBytes).toBeLessThanOrEqual(27_738);
});

test("Delirium with all of the keyring costs at most 40,000 bytes gzipped", async () => {
  const { gzippedBytes } = await bundled(`${DELIRIUM} export * from "elephant-lwc/keyring";`);
  expect(gzippedBytes).toBeLessThanOrEqual(40_000);
});

test("the passphrase entry reaches @noble/hashes, and no other does", async () => {
  const { exports } = JSON.parse(readFileSync("package.json", "utf8"));
  const users = [];
  for (const entry of Object.keys(exports).filter((entry) => !entry.endsWith(".json"))) {
    const { reached } = await bundled(`export * from "elephant-lwc${entry.slice(1)}";`);
    if (reached.some((path) => path.includes("@noble/hashes"))) users.push(entry);
  }
  expect(users).toEqual(["./passphrase"]);
});

test("in the CommonJS, one file holds @noble/hashes, with its licence beside it", () => {
  const found = shell(
    "grep -rlE 'noble/hashes|Paul Miller' . | sort",
    join(folder, "node_modules/elephant-lwc/dist/cjs"),
  );
  expect(found.match(/.+(?<!\.d\.ts)$/gm)).toEqual([
    "./keyring/noble-hashes.LICENSE",
    "./keyring/scrypt.js",
  ]);
});
