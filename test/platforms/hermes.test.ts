/** The packed package, bundled by Metro with React Native's settings, on the Hermes VM. */
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { getDefaultConfig, mergeConfig } from "@react-native/metro-config";
import { runBuild } from "metro";
import { afterAll, beforeAll, expect, test } from "vitest";
import * as lwc from "../../dist/index.js";
import { deriveKeySync } from "../../dist/keyring.js";
import * as research from "../../dist/research.js";
import { encryptStream } from "../../dist/stream.js";
import { ANSWERS, counting, hex } from "./app/answers.js";
import { applicationsOn } from "./known.js";
import { createProject } from "./project.js";

const TOOLS = resolve("test/platforms/node_modules");
const HERMES = join(
  TOOLS,
  "hermes-engine-cli",
  process.platform === "darwin" ? "osx-bin" : "linux64-bin",
  "hermes",
);
/** What a React Native project has beside the package, and a bundle draws on. */
const RUNTIME = [
  "@babel/runtime",
  "@react-native/js-polyfills",
  "@zxing/text-encoding",
  "abort-controller",
  "base-64",
  "event-target-shim",
  "metro-runtime",
  "web-streams-polyfill",
];
const ABSENT = [
  "atob",
  "crypto",
  "MessageChannel",
  "performance",
  "ReadableStream",
  "TextDecoder",
  "TextEncoder",
  "WebAssembly",
];
const HOLDERS = [
  "AEAD key",
  "key table",
  "MAC key",
  "MAC state",
  "block cipher key",
  "Cyclist",
  "keyring",
];

const { folder, remove } = createProject();
afterAll(remove);

async function bundle() {
  const config = mergeConfig(getDefaultConfig(folder), {
    // Keyed by content. Most of a first run goes to the translated modules.
    cacheStores: ({ FileStore }) => [new FileStore({ root: join(TOOLS, ".cache/metro") })],
    fileMapCacheDirectory: folder,
    maxWorkers: 1,
    reporter: { update() {} },
    resolver: { nodeModulesPaths: [TOOLS], useWatchman: false },
    // React Native's own start-up needs a device. app/react-native.js stands in for it.
    serializer: { getModulesRunBeforeMainModule: () => [] },
    watchFolders: [folder, ...RUNTIME.map((name) => join(TOOLS, name))],
  });
  const options = { entry: "in-hermes.js", platform: "android", dev: false, minify: false };
  writeFileSync(join(folder, "bundle.js"), (await runBuild(config, options)).code);
}

let outcomes: Map<string, unknown>;

beforeAll(async () => {
  const key = await lwc.xoodyak.importKey(counting(16));
  const encrypted = new Blob([counting(1000)])
    .stream()
    .pipeThrough(encryptStream(key, { chunkSize: 256 }));
  const stream = [...new Uint8Array(await new Response(encrypted).arrayBuffer())];
  writeFileSync(join(folder, "given.json"), JSON.stringify({ absent: ABSENT, stream }));
  await bundle();
  const { error, status, stdout, stderr } = spawnSync(
    HERMES,
    ["-w", "-O", "-Xmicrotask-queue", "bundle.js"],
    { cwd: folder, encoding: "utf8", timeout: 200_000 },
  );
  expect({ error, status, stderr }).toEqual({ status: 0, stderr: "" });
  outcomes = new Map(stdout.match(/.+/g).map((line) => JSON.parse(line)));
});

const failure = (failed: string, message = /./) => ({
  failed,
  message: expect.stringMatching(message),
});
const unavailable = (cause: RegExp) => failure("BACKEND_UNAVAILABLE", cause);
const forHolders = (outcome: unknown) => Object.fromEntries(HOLDERS.map((name) => [name, outcome]));

test("the VM has none of the Web APIs that these tests do without", () => {
  expect(outcomes.get("globals")).toEqual([]);
});

test.each(Object.keys(ANSWERS))("Hermes agrees with Node on %s", async (name) => {
  const expected = await ANSWERS[name]({ ...lwc, ...research });
  expect(Object.keys(expected).length).toBeGreaterThan(1);
  expect(outcomes.get(name)).toEqual(expected);
});

test("a forgery is refused, short or long", () => {
  expect(outcomes.get("forgeries")).toEqual(Array(3).fill(failure("AUTHENTICATION_FAILED")));
});

test("timers run during a long call, although setImmediate is a microtask", () => {
  expect(outcomes.get("timer")).toEqual(["started", "timer", "finished"]);
});

test("a signal without a reason rejects with an AbortError: before a call, in it, or at a source", () => {
  expect(outcomes.get("aborts")).toEqual(Array(3).fill(failure("AbortError")));
});

test("without a random generator, the calls that need one name getRandomValues", () => {
  expect(outcomes.get("no generator")).toEqual(Array(4).fill(unavailable(/getRandomValues/)));
});

test("a generator that is installed later serves seal, and Node opens the results", async () => {
  const key = await lwc.delirium.importKey(counting(16));
  const sealed = outcomes.get("a generator");
  expect(sealed).toEqual([expect.any(String), expect.any(String)]);
  expect(sealed[0]).not.toBe(sealed[1]);
  for (const text of sealed) expect(await key.open(Buffer.from(text, "hex"))).toEqual(counting(40));
});

test("neither JSON nor own properties show a secret, although Metro exposes private fields", () => {
  expect(outcomes.get("an ordinary class")).toEqual([expect.stringContaining("secret")]);
  expect(outcomes.get("secrets")).toEqual(forHolders([]));
});

test("a destroyed key is refused", () => {
  expect(outcomes.get("destroyed")).toEqual(forHolders(failure("KEY_DESTROYED")));
});

test("parseKey reads hex, and names what it lacks for base64 and for bytes", () => {
  expect(outcomes.get("key text")).toEqual([
    hex(counting(16)),
    unavailable(/atob/),
    unavailable(/TextDecoder/),
  ]);
});

test("without Web Streams, the two transforms name them, and decryptRange works", () => {
  expect(outcomes.get("streams")).toEqual(
    Array(2).fill(unavailable(/(Readable|Writable|Transform|Web )Stream/)),
  );
  expect(outcomes.get("range")).toBe(hex(counting(1000).subarray(200, 600)));
});

test("the main entry points to the js entry", () => {
  expect(outcomes.get("main entry")).toEqual(unavailable(/elephant-lwc\/js/));
});

test("so does a keyring that is given no algorithms", () => {
  expect(outcomes.get("default algorithm")).toEqual(unavailable(/elephant-lwc\/js/));
});

test("import and require give one copy", () => {
  expect(outcomes.get("one copy")).toBe(true);
});

test("without polyfills a keyring works on bytes, and names what text and streams need", () => {
  expect(outcomes.get("bare keyring")).toEqual([
    ...Array(2).fill(hex(counting(600))),
    hex(deriveKeySync(counting(32), counting(5))),
    ...Array(3).fill(unavailable(/TextEncoder/)),
    unavailable(/atob/),
    unavailable(/Web Streams/),
  ]);
});

test.each(Object.entries(applicationsOn("js")))(
  "Hermes agrees with Node on %s",
  (name, expected) => {
    expect(outcomes.get(name)).toEqual(expected);
  },
);

test("no rejection goes unhandled", () => {
  expect(outcomes.get("unhandled")).toBeUndefined();
});
