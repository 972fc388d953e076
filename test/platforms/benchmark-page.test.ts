/** The benchmark page, built on the packed package. */
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { AEADS } from "../../bench-web/registry.js";
import { fromFile } from "../../bench-web/results/exchange.js";
import { expectAccessible, openSite, press, says } from "./pages.js";

const FIXTURE = resolve("test/fixtures/benchmark-v1.json");
const { folder, visit, visitOverPlainHttp, saved } = await openSite();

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
    const page = await visitOverPlainHttp("bench-web/", {}, ["--js-flags=--no-enable-sse4-1"]);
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
