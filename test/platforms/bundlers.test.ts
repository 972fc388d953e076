/** The packed package, bundled with no configuration, in the three engines. */
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import * as esbuild from "esbuild";
import * as vite from "vite";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import webpack from "webpack";
import { ENGINES, outcomeAt } from "./browsers.js";
import { ALL_PASS, JS_PASSES } from "./expected.js";
import { createProject, serve } from "./project.js";

/** Nothing but scripts may be loaded, so any fetch would fail. */
const NO_WASM = "default-src 'none'; img-src data:; script-src 'self'";
const POLICY = `${NO_WASM} 'wasm-unsafe-eval'`;

const { folder, remove } = createProject();
const inFolder = { root: folder, configFile: false, logLevel: "error" };
await vite.build(inFolder);
afterAll(remove);

async function served(name: string, policy: string) {
  const { url, close } = await serve(join(folder, name), { "Content-Security-Policy": policy });
  onTestFinished(close);
  return url;
}

const unavailable = (message: RegExp) => ({
  code: "BACKEND_UNAVAILABLE",
  message: expect.stringMatching(message),
});

describe.each(Object.keys(ENGINES))("%s", (engine) => {
  let browser: Awaited<ReturnType<typeof ENGINES.WebKit>>;
  beforeAll(async () => {
    browser = await ENGINES[engine]();
    return () => browser.close();
  });

  test.each(["page", "worker"])(
    "a Vite build gives the published answers in a %s, under a strict policy",
    async (task) => {
      expect(await outcomeAt(browser, `${await served("dist", POLICY)}?${task}`)).toEqual(ALL_PASS);
    },
  );

  test("where WebAssembly is forbidden, the error points to the js entry, which works", async () => {
    const url = await served("dist", NO_WASM);
    expect(await outcomeAt(browser, `${url}?wasm`)).toEqual({
      outcome: Array(2).fill(unavailable(/wasm-unsafe-eval.*elephant-lwc\/js/s)),
      usesWebAssembly: true,
      // WebKit refuses WebAssembly without a report.
      breaksPolicy: engine !== "WebKit",
    });
    expect(await outcomeAt(browser, `${url}?js`)).toEqual({
      outcome: JS_PASSES,
      usesWebAssembly: false,
      breaksPolicy: false,
    });
  });

  test("where a page cannot compile at once, importKeySync works after one importKey, and says so", async () => {
    expect(await outcomeAt(browser, `${await served("dist", POLICY)}?small-modules`)).toEqual([
      unavailable(/Await one importKey first/),
      "simd128",
      "simd128",
    ]);
  });

  test("timers and frames go on during scrypt, and a timer's abort stops it", async () => {
    const pace = await outcomeAt(browser, `${await served("dist", POLICY)}?scrypt`);
    expect(pace.timers).toBeGreaterThan(10);
    expect(pace.frames).toBeGreaterThan(2);
    expect(pace.aborted).toBe("TimeoutError");
    expect(pace.timersUntilAbort).toBeLessThan(pace.timers / 2);
  });

  test("scrypt ends on a page that is never idle", async () => {
    expect(await outcomeAt(browser, `${await served("dist", POLICY)}?busy`)).toBe(true);
  });

  if (engine !== "Chromium") return;

  test("control: left at the page's own priority, scrypt starves its timers", async () => {
    const url = `${await served("dist", POLICY)}?scrypt-without-priorities`;
    expect((await outcomeAt(browser, url)).timers).toBeLessThanOrEqual(10);
  });

  test("Vite's development server finds the pool's workers", async () => {
    const server = await (
      await vite.createServer({ ...inFolder, server: { host: "127.0.0.1", port: 0 } })
    ).listen();
    onTestFinished(() => server.close());
    expect(await outcomeAt(browser, `${server.resolvedUrls.local[0]}?page`)).toEqual(ALL_PASS);
  });

  test("webpack finds the pool's workers", async () => {
    const output = { path: join(folder, "webpack"), publicPath: "/" };
    const stats = await promisify(webpack)({
      context: folder,
      entry: "./main.js",
      mode: "production",
      performance: false,
      output,
    });
    expect(stats.toString("errors-warnings")).toMatch(/^(webpack compiled successfully)?$/);
    copyFileSync(join(folder, "index.html"), join(output.path, "index.html"));
    expect(await outcomeAt(browser, `${await served("webpack", POLICY)}?page`)).toEqual(ALL_PASS);
  });

  test("with esbuild, the pool asks for createWorker, and then works", async () => {
    const entryPoints = ["main.js", "pool-worker.js"];
    const { warnings } = await esbuild.build({
      absWorkingDir: folder,
      entryPoints,
      outdir: "esbuild",
      bundle: true,
      format: "esm",
    });
    expect(warnings).toEqual([]);
    copyFileSync(join(folder, "index.html"), join(folder, "esbuild/index.html"));
    const url = await served("esbuild", POLICY);
    expect(await outcomeAt(browser, `${url}?page`)).toEqual({
      code: "WORKER_FAILED",
      message: expect.stringMatching(/createWorker/),
    });
    expect(await outcomeAt(browser, `${url}?own-workers`)).toEqual(ALL_PASS);
  });
});
