/** Both pages in Chromium, built on the packed package. */
import { execFileSync } from "node:child_process";
import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import axe from "axe-core";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { AEADS } from "../../bench-web/registry.js";
import { fromFile } from "../../bench-web/results/exchange.js";
import { hex, seededBytes, sha256 } from "../support/vectors.js";
import { ENGINES, launchChromium, until } from "./browsers.js";
import { buildSite, createProject, serve } from "./project.js";

const FIXTURE = resolve("test/fixtures/benchmark-v1.json");
const { folder, remove } = createProject();
const server = await serve(await buildSite(folder));
const chromium = await launchChromium();

afterAll(async () => {
  await chromium.close();
  await server.close();
  remove();
});

/** The test fails on any error in the page, and on any request to another origin. */
async function visit(path: string, browser = chromium, origin = server.url) {
  const context = await browser.newContext();
  const page = await context.newPage();
  const problems = [];
  page.setDefaultTimeout(200_000);
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  context.on(
    "request",
    (request) => request.url().includes(origin) || problems.push(request.url()),
  );
  onTestFinished(async () => {
    await context.close();
    expect(problems).toEqual([]);
  });
  await page.goto(new URL(path, origin).href);
  return page;
}

const press = (page, name: string) =>
  page.getByRole("button", { name, exact: true }).press("Enter");
const says = (page, id: string, pattern: RegExp) =>
  expect.poll(() => page.textContent(`#${id}`), { timeout: 200_000 }).toMatch(pattern);

async function saved(page, action: () => Promise<unknown>) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  const path = join(folder, download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

async function expectAccessible(page) {
  await page.evaluate(axe.source);
  for (const [colorScheme, width] of [
    ["light", 1200],
    ["dark", 360],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    const { violations } = await page.evaluate("axe.run({ preload: false })");
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
    await expect
      .poll(() => page.evaluate("document.documentElement.scrollWidth"))
      .toBeLessThanOrEqual(width);
  }
}

describe("the benchmark page", () => {
  test("one press gives advice, charts with tables, and exports that load again", async () => {
    const page = await visit("bench-web/");
    await press(page, "Measure this device");
    await says(page, "status", /^Done|failed/);
    expect(await page.locator(".tiles li").count(), await page.textContent("#status")).toBe(5);
    expect(await page.locator("#detail .card:has(canvas):has(table)").count()).toBe(6);
    const detail = await page.textContent("#detail");
    for (const name of [
      ...AEADS.map(({ name }) => `${name} js`),
      "simd128-4x4",
      "WebCrypto AES",
      "noble",
      "pool of 2",
      "sundae-gift-96 encryptMany",
    ])
      expect(detail).toContain(name);
    await expectAccessible(page);

    const report = fromFile(readFileSync(await saved(page, () => press(page, "Save JSON"))));
    expect(report).toMatchObject({
      backend: "simd128",
      runtime: expect.stringContaining("Chrome"),
      wasHidden: false,
    });
    expect(report.coldStart).toBeGreaterThan(0);
    expect(readFileSync(await saved(page, () => press(page, "Save CSV")), "utf8")).toContain(
      report.build,
    );
    await press(page, "Copy link");
    const linked = await visit(await page.inputValue("#link"));
    await says(linked, "status", /Loaded/);
    expect(fromFile(readFileSync(await saved(linked, () => press(linked, "Save JSON"))))).toEqual(
      report,
    );
  });

  test("it copes without SIMD and without WebCrypto, and warns of a hidden tab", async () => {
    // Under a name of its own, the same loopback server is not a secure context.
    const modest = await launchChromium([
      "--js-flags=--no-enable-sse4-1",
      "--host-resolver-rules=MAP phone.test 127.0.0.1",
      "--no-proxy-server",
    ]);
    onTestFinished(() => modest.close());
    const page = await visit("bench-web/", modest, server.url.replace("127.0.0.1", "phone.test"));
    const [worker] = await Promise.all([
      page.waitForEvent("worker"),
      press(page, "Measure this device"),
    ]);
    await page.evaluate(() => {
      Object.defineProperty(document, "hidden", { value: true });
      document.dispatchEvent(new Event("visibilitychange"));
    });
    // This test reads no figure.
    await worker.evaluate(`{${readFileSync("test/support/fast-clock.js")}}`);
    await says(page, "status", /^Done|failed/);
    expect(await page.textContent("#advice"), await page.textContent("#status")).toMatch(
      /tab was hidden.*Lightweight cipher\S+ scalar/,
    );
    expect(await page.textContent("#detail")).toContain("WebCrypto is missing");
  });

  test("a run that stalls keeps the sections that were finished", async () => {
    const page = await visit("bench-web/");
    await page.clock.install();
    await press(page, "Measure this device");
    await says(page, "status", /packets/);
    await page.clock.fastForward(21_000);
    await says(page, "advice", /stalled before the end.*Large files/);
  });

  test("a full run can be cancelled, which ends its worker", async () => {
    const page = await visit("bench-web/");
    await press(page, "Full run");
    await says(page, "status", /encrypting: 16 B/);
    await page.keyboard.press("Enter");
    await says(page, "status", /Cancelled/);
    await expect.poll(() => page.workers(), { timeout: 60_000 }).toEqual([]);
  });

  test("results load side by side, their text stays text, and a bad one is named", async () => {
    const markup = "<img src=x onerror=alert(1)>";
    const report = JSON.parse(readFileSync(FIXTURE, "utf8"));
    const results = [
      ...report.results,
      { ...report.results[0], candidate: `${markup} simd128`, work: "__proto__" },
    ];
    writeFileSync(
      join(folder, "other.json"),
      JSON.stringify({ ...report, label: markup, runtime: markup, results }),
    );
    writeFileSync(join(folder, "bad.json"), "{}");
    const page = await visit("bench-web/");
    await page.setInputFiles("#files", [
      FIXTURE,
      join(folder, "bad.json"),
      join(folder, "other.json"),
    ]);
    await says(page, "import-status", /^bad\.json was not loaded/);
    expect(await page.locator("#comparison thead th").allTextContents()).toEqual([
      "Device",
      report.label,
      markup,
    ]);
    expect(await page.locator("img").count()).toBe(0);
    await expectAccessible(page);
  });
});

describe("the demo page", () => {
  const cli = (...args: string[]) =>
    execFileSync(process.execPath, ["node_modules/elephant-lwc/dist/cli/main.js", ...args], {
      cwd: folder,
    });
  const content = seededBytes("demo", 3_000_000);
  writeFileSync(join(folder, "photo.jpg"), content);

  test("text comes back, and a flipped byte is refused", async () => {
    const page = await visit("demo/");
    await page.fill("#key", "my secret password");
    await says(page, "key-status", /not a key/);
    await press(page, "Generate");
    await page.fill("#plain", "Grüße 🐘");
    await press(page, "Encrypt text");
    await says(page, "text-status", /^Encrypted/);
    await page.fill("#plain", "");
    await press(page, "Decrypt text");
    await says(page, "text-status", /^Verified/);
    expect(await page.inputValue("#plain")).toBe("Grüße 🐘");
    await press(page, "Flip a byte");
    await says(page, "text-status", /is flipped/);
    await press(page, "Decrypt text");
    await says(page, "text-status", /AUTHENTICATION_FAILED/);
    await expectAccessible(page);
  });

  test.each(["Firefox", "WebKit"])("it also works in %s", async (engine) => {
    const browser = await ENGINES[engine]();
    onTestFinished(() => browser.close());
    await browser.open(`${server.url}demo/`);
    const status = 'document.getElementById("text-status").textContent';
    const messages = [];
    for (const id of ["encrypt-text", "decrypt-text", "flip-text", "decrypt-text"]) {
      const buttons = JSON.stringify(messages.length === 0 ? ["generate", id] : [id]);
      await browser.evaluate(
        `(${status} = "", ${buttons}.map((id) => document.getElementById(id).click()).length)`,
      );
      messages.push(await until(() => browser.evaluate(status)));
    }
    expect(messages.join()).toMatch(/^Encrypted.*Verified.*is flipped.*AUTHENTICATION_FAILED/);
  });

  test("its key and its files open with the command line", async () => {
    const page = await visit("demo/");
    await press(page, "Generate");
    const keyFile = await saved(page, () => press(page, "Save key"));
    await page.setInputFiles("#file", join(folder, "photo.jpg"));
    await press(page, "Encrypt file");
    cli(
      "decrypt",
      "-k",
      keyFile,
      await saved(page, () => page.click("#output a")),
      "-o",
      "from-page",
    );
    expect(sha256(readFileSync(join(folder, "from-page")))).toBe(sha256(content));
    await press(page, "Decrypt with a flipped byte");
    await says(page, "file-status", /AUTHENTICATION_FAILED/);
  });

  test("a dropped file from the command line opens, and a cut one offers nothing", async () => {
    writeFileSync(join(folder, "key"), hex(seededBytes("key", 16)));
    cli("encrypt", "-k", "key", "-a", "jumbo", "photo.jpg", "-o", "copy.lwc");
    const page = await visit("demo/");
    await page.fill("#key", readFileSync(join(folder, "key"), "utf8"));
    async function dropAndDecrypt(bytes: Buffer) {
      const dataTransfer = await page.evaluateHandle((base64) => {
        const transfer = new DataTransfer();
        transfer.items.add(
          new File([Uint8Array.from(atob(base64), (each) => each.charCodeAt(0))], "copy.lwc"),
        );
        return transfer;
      }, bytes.toString("base64"));
      await page.dispatchEvent("#drop", "drop", { dataTransfer });
      await press(page, "Decrypt file");
    }
    const stream = readFileSync(join(folder, "copy.lwc"));
    await dropAndDecrypt(stream);
    expect(sha256(readFileSync(await saved(page, () => page.click("#output a"))))).toBe(
      sha256(content),
    );
    await dropAndDecrypt(stream.subarray(0, 76 + 2 * 65544));
    await says(page, "file-status", /TRUNCATED/);
    expect(await page.locator("#output a").count()).toBe(0);
  });

  test("a long encryption shows progress and can be cancelled", async () => {
    writeFileSync(join(folder, "large"), "");
    truncateSync(join(folder, "large"), 2e9);
    const page = await visit("demo/");
    await press(page, "Generate");
    await page.setInputFiles("#file", join(folder, "large"));
    await press(page, "Encrypt file");
    await expect
      .poll(() => page.evaluate("progress.value"), { timeout: 60_000 })
      .toBeGreaterThan(0);
    await page.keyboard.press("Enter");
    await says(page, "file-status", /Cancelled/);
    expect(await page.locator("#output a").count()).toBe(0);
  });
});
