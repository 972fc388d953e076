/** The benchmark page, built on the packed package. */
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import jsQR from "jsqr";
import { preview } from "vite";
import { describe, expect, onTestFinished, test } from "vitest";
import { AEADS } from "../../bench-web/registry.js";
import { fromFile, fromLink, toFragment } from "../../bench-web/results/exchange.js";
import { runIn } from "./benchmark-run.js";
import { ENGINES, until } from "./browsers.js";
import {
  clickAndRepeat,
  expectAccessible,
  expectLeavingToAsk,
  focusedId,
  isInView,
  openSite,
  PHONE,
  press,
  says,
} from "./pages.js";

const FIXTURE = resolve("test/fixtures/benchmark-v1.json");
const RELEASED = JSON.parse(readFileSync(FIXTURE, "utf8"));
const RELEASED_LINK = readFileSync("test/fixtures/benchmark-link-v1.txt", "utf8").trim();
const { folder, site, server, visit, visitOverPlainHttp, saved } = await openSite();

function resultFile(name: string, changes = {}) {
  const path = join(folder, `${name}.json`);
  writeFileSync(path, JSON.stringify({ ...RELEASED, label: name, ...changes }));
  return path;
}

/** The page, with a result loaded under each name. */
async function visitWith(names: string[], settings = {}) {
  const page = await visit("bench-web/", settings);
  await page.setInputFiles(
    "#files",
    names.map((name) => resultFile(name)),
  );
  await says(page, "import-status", /^Loaded/);
  return page;
}

const savedResult = async (page) =>
  fromFile(readFileSync(await saved(page, () => press(page, "Save JSON"))));
const namesIn = (page) => page.locator("#shown option").allTextContents();
const unfold = (page) =>
  page.locator("details").evaluateAll((all) => all.map((each) => (each.open = true)));

/** For tests that read no figure. */
async function startHurried(page, button = "Measure this device") {
  const [worker] = await Promise.all([page.waitForEvent("worker"), press(page, button)]);
  await worker.evaluate(`{${readFileSync("test/support/fast-clock.js")}}`);
}

describe("a run", () => {
  test("gives an answer with its code, and a result that survives export, a reload and the demo", async () => {
    const page = await visit("bench-web/", { permissions: ["clipboard-read", "clipboard-write"] });
    await expectAccessible(page);
    await press(page, "Measure this device");
    await page.keyboard.press("Enter");
    await says(page, "status", /^Step \d of 5\. /);
    expect(await page.textContent("#time-left")).toMatch(/\d s left$/);
    expect(await focusedId(page)).toBe("quick");
    await page.focus("#pasted");
    await says(page, "status", /^Done|failed/);
    expect(await focusedId(page)).toBe("pasted");

    expect(
      await page.locator(".answer").allTextContents(),
      await page.textContent("#status"),
    ).toEqual(
      [/lightweight cipher for .* 64 KiB/, /2,000 packets of 64 B/, /64 B/, /1 MiB/, /8 MiB/].map(
        (each) => expect.stringMatching(each),
      ),
    );
    expect(await page.textContent("#advice-packets")).toContain("Elephant Delirium (packed batch)");
    await page.locator("#copy-cipher").press("Enter");
    await says(page, "copy-cipher-status", /on the clipboard/);
    expect(await page.evaluate("navigator.clipboard.readText()")).toMatch(
      /^import .* "elephant-lwc";/,
    );
    await unfold(page);
    expect(await page.locator("#detail .card:has(canvas):has(table)").count()).toBe(4);
    await expectAccessible(page);

    const report = await savedResult(page);
    expect(report).toMatchObject({
      backend: "simd128",
      runtime: expect.stringContaining("Chrome"),
      wasHidden: false,
    });
    expect(report.coldStart).toBeGreaterThan(0);
    expect(report.rounds).toBe(Math.min(...report.results.map(({ rounds }) => rounds)));
    expect(report.rounds).toBeGreaterThanOrEqual(7);
    expect(readFileSync(await saved(page, () => press(page, "Save CSV")), "utf8")).toContain(
      report.build,
    );

    // Its own link is no other device's.
    const advice = await page.textContent("#advice-packets");
    await press(page, "Copy link");
    const link = await page.inputValue("#link");
    await page.fill("#pasted", link);
    await press(page, "Add link");
    await says(page, "import-status", /^Loaded/);
    await page.getByRole("link", { name: "Demo" }).click();
    await page.getByRole("link", { name: "Benchmark" }).press("Enter");
    await page.waitForSelector("#result");
    await page.reload();
    expect(await page.textContent("h1")).toBe("What is fastest on this device?");
    expect(await namesIn(page)).toEqual([]);
    expect(await savedResult(page)).toEqual(report);

    const linked = await visit(link);
    expect(await linked.textContent("#advice-packets")).toBe(advice);
    expect(await savedResult(linked)).toEqual(report);
  });

  test.each(["Firefox", "WebKit"])(
    "works in %s, and is still there after a reload",
    async (engine) => {
      const browser = await ENGINES[engine]();
      onTestFinished(() => browser.close());
      const answer = 'document.querySelector(".answer")?.textContent ?? null';
      const { status, report } = await runIn(browser, server.url, "quick");
      // These engines now and then stall at the pool, which is the last step.
      expect(status).toMatch(/^Done|no progress/);
      expect(report.results.map(({ candidate }) => candidate)).toContain("delirium packed");
      const before = await browser.evaluate(answer);
      expect(before).toMatch(/the fastest lightweight cipher/);
      await browser.open(`${server.url}bench-web/?again`);
      await until(() => browser.evaluate('location.search === "?again"'));
      expect(await until(() => browser.evaluate(answer))).toBe(before);
    },
  );

  test("copes without SIMD and over plain HTTP, warns of a hidden tab, and leads to the comparison", async () => {
    const page = await visitOverPlainHttp(`bench-web/${new URL(RELEASED_LINK).hash}`, {}, [
      "--js-flags=--no-enable-sse4-1",
    ]);
    await startHurried(page);
    await page.evaluate(() => {
      Object.defineProperty(document, "hidden", { value: true });
      document.dispatchEvent(new Event("visibilitychange"));
    });
    await says(page, "status", /^Done|failed/);
    expect(await page.textContent("#advice"), await page.textContent("#status")).toMatch(
      /the fastest lightweight cipher.*tab was hidden/,
    );
    expect(await page.textContent("#detail")).toMatch(/WebCrypto is missing.*Back endscalar/);
    await press(page, "Copy link");
    await says(page, "export-status", /on the clipboard/);
    await page.getByRole("link", { name: "Compare the 2 results" }).click();
    await expect
      .poll(() => page.evaluate("findings.getBoundingClientRect().bottom < innerHeight"))
      .toBe(true);
    expect(await page.textContent("#findings")).toMatch(/“Chromium”.* against \S+ MB\/s/);
    expect(await page.textContent("#comparison")).toMatch(/18% slower.*tab was hidden/);
  });

  test("in full, keeps the finished steps when it is cancelled, and a second Enter starts nothing", async () => {
    const page = await visit("bench-web/");
    await startHurried(page, "Full run");
    await says(page, "status", /^Step ([2-9]|\d\d) of 48/);
    await press(page, "Cancel");
    await page.keyboard.press("Enter");
    await says(page, "status", /^Cancelled\. The steps that were finished are kept/);
    expect(await focusedId(page)).toBe("running");
    expect(await page.textContent("#advice")).toContain("The run was cancelled before the end");
    const { results } = await savedResult(page);
    expect(results.map(({ candidate }) => candidate)).toEqual(
      expect.arrayContaining([...AEADS.map(({ name }) => `${name} js`), "delirium simd128-4x4"]),
    );
    expect(await page.textContent("#detail")).toContain("The ladder of back ends");
    await expect.poll(() => page.workers()).toEqual([]);
  });

  test("keeps the finished steps when it stalls, and when the page is left", async () => {
    const page = await visit("bench-web/");
    await page.clock.install();
    await press(page, "Measure this device");
    await says(page, "status", /^Step [2-4]/);
    await page.clock.fastForward(21_000);
    await says(page, "status", /no progress for 20 seconds/);
    expect(await page.textContent("#advice")).toMatch(
      /lightweight cipher.*stalled or failed before the end/,
    );
    await press(page, "Measure this device");
    await page.evaluate((hash) => location.assign(hash), toFragment(RELEASED));
    await expect.poll(() => namesIn(page)).toHaveLength(2);
    await says(page, "status", /^Step [2-4]/);
    await page.reload();
    expect(new Set(await namesIn(page)).size).toBe(3);
  });

  test("does not take away a result that is being renamed", async () => {
    const page = await visitWith(["old"]);
    await press(page, "Measure this device");
    await page.locator("#label").selectText();
    await says(page, "status", /^Done.*Choose the new result|failed/);
    await page.keyboard.type("my laptop");
    expect(await namesIn(page)).toEqual([
      "1. my laptop",
      expect.stringMatching(/^2\. Chrome \d+ on Linux, .*\d:\d\d/),
    ]);
  });

  test("is neither cancelled nor followed by another action on a second tap", async () => {
    const page = await visit("bench-web/", PHONE);
    async function tapTwice(id: string) {
      const { x, y, width, height } = await page.locator(id).boundingBox();
      for (let i = 0; i < 2; i++) await page.touchscreen.tap(x + width / 2, y + height / 2);
    }
    await tapTwice("#full");
    await says(page, "status", /^Step/);
    await tapTwice("#cancel");
    await says(page, "status", /^Cancelled/);
    await expect.poll(() => page.workers()).toEqual([]);
  });

  test.each([
    ["worker", "hangs"],
    ["plans", "hangs"],
    ["worker", "is missing"],
    ["plans", "is missing"],
  ])("ends in an error if the script of its %s %s", async (script, fault) => {
    const page = await visit("bench-web/", { tolerated: /Failed to load resource/ });
    await page.clock.install();
    let isRequested = false;
    await page.context().route(`**/assets/${script}-*.js`, (route) => {
      isRequested = true;
      if (fault === "is missing") return route.fulfill({ status: 404 });
    });
    await press(page, "Measure this device");
    await expect.poll(() => isRequested).toBe(true);
    if (fault === "hangs") await page.clock.fastForward(21_000);
    await says(page, "status", /^The benchmark failed\. .*(did not load|Failed to fetch)/);
    expect(await page.locator("#cancel").count()).toBe(0);
  });
});

test.each(["bench-web/", "demo/"])("%s says so if its own script does not load", async (path) => {
  const prepare = (page) => page.route("**/*.js", (route) => route.abort());
  const page = await visit(path, { prepare, tolerated: /Failed to load resource/ });
  await expect.poll(() => page.getByText("script has not loaded").isVisible()).toBe(true);
});

test.each(["bench-web", "demo"])("%s keeps the released policy", (name) => {
  expect(readFileSync(join(site, name, "index.html"), "utf8")).toContain(
    `"Content-Security-Policy" content="default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src data:; base-uri 'none'; form-action 'none'"`,
  );
});

describe("results", () => {
  test("load side by side, their text stays text, and a bad one is named", async () => {
    const markup = "<img src=x onerror=alert(1)>";
    const long = "W".repeat(190);
    const results = [
      ...RELEASED.results,
      { ...RELEASED.results[0], candidate: `${markup} simd128`, work: "__proto__" },
      { ...RELEASED.results[0], candidate: `${long} simd128`, work: long },
    ];
    writeFileSync(join(folder, "bad.json"), "{}");
    const page = await visit("bench-web/");
    await page.setInputFiles("#files", [
      FIXTURE,
      join(folder, "bad.json"),
      resultFile("other", { label: markup, runtime: markup, build: long, results }),
    ]);
    await says(page, "import-status", /^bad\.json was not loaded/);
    expect(await page.locator("#comparison tbody th").allTextContents()).toEqual([
      RELEASED.label,
      markup,
    ]);
    expect(await page.locator("img").count()).toBe(0);
    await page.selectOption("#job", "encrypting messages of 64 B");
    await page.selectOption("#candidate", "Elephant Dumbo");
    expect(await page.textContent("#findings")).toContain("too close to call: 13.3 against 13.3");
    await unfold(page);
    await expectAccessible(page);
  });

  test("from a released link open whole, and are not passed off as this device's", async () => {
    const page = await visit(`bench-web/${new URL(RELEASED_LINK).hash}`);
    expect(await page.textContent("h1")).toBe("What was fastest on “Chromium”?");
    expect((await page.textContent("body")).replace("Measure this device", "")).not.toMatch(
      /this device|measured here/i,
    );
    expect(await savedResult(page)).toEqual(RELEASED);
    await page.fill("#label", "renamed");
    await page.reload();
    expect(await page.textContent("h1")).toBe("What was fastest on “renamed”?");
    expect(await namesIn(page)).toEqual([]);
  });

  test("load from a pasted link on Enter, and the refusal goes with the text", async () => {
    const page = await visit("bench-web/", PHONE);
    await page.fill("#pasted", RELEASED_LINK.slice(0, -50));
    await page.keyboard.press("Enter");
    await says(page, "import-status", /cut short/);
    expect(await isInView(page, "#import-status")).toBe(true);
    await page.fill("#pasted", RELEASED_LINK);
    await says(page, "import-status", /^$/);
    await page.keyboard.press("Enter");
    await says(page, "advice", /Elephant Delirium/);
    expect(await focusedId(page)).toBe("pasted");
    // The answer, and then the comparison, appear above the field.
    expect(await isInView(page, "#import-status")).toBe(true);
    await page.fill("#pasted", toFragment({ ...RELEASED, label: "second" }));
    await page.keyboard.press("Enter");
    await says(page, "findings", /second/);
    expect([await isInView(page, "#pasted"), await isInView(page, "#import-status")]).toEqual([
      true,
      true,
    ]);
  });

  test("with one label get names and downloads of their own", async () => {
    const page = await visitWith(["twin"]);
    const first = await saved(page, () => press(page, "Save JSON"));
    await page.setInputFiles("#files", resultFile("second", { label: "twin", drift: 1 }));
    await expect.poll(() => namesIn(page)).toEqual(["1. twin", "2. twin (2)"]);
    const second = await saved(page, () => press(page, "Save JSON"));
    expect([first, second].map((path) => basename(path))).toEqual(
      ["twin", "twin-2"].map((name) => `elephant-lwc-2026-12-25T094010-${name}.json`),
    );
  });

  test("go one for each double click or double Enter, and come back with Undo", async () => {
    const page = await visitWith(["a", "b", "c", "d"]);
    await page.dblclick("#remove");
    await says(page, "removal-status", /^Removed “d”/);
    await press(page, "Remove");
    await page.keyboard.press("Enter");
    expect(await namesIn(page)).toEqual(["1. a", "2. b"]);
    await press(page, "Undo");
    await press(page, "Undo");
    await says(page, "removal-status", /^$/);
    await page.selectOption("#shown", { index: 0 });
    await press(page, "Remove");
    await page.reload();
    expect(await namesIn(page)).toEqual(["1. b", "2. c", "3. d"]);
  });

  test.each([
    [700, ["1. a", "2. b", "3. c"], /^Removed “d”\.$/],
    [2000, ["1. a", "2. b"], /^Removed “c”, and 1 before it/],
  ])("after two clicks on Remove, %i ms apart, are %j", async (pause, left, message) => {
    const page = await visitWith(["a", "b", "c", "d"], { viewport: { width: 1200, height: 2400 } });
    await clickAndRepeat(page, "#remove", pause);
    await says(page, "removal-status", message);
    expect(await namesIn(page)).toEqual(left);
  });

  test("say that their link is on the clipboard only while it is", async () => {
    const page = await visitWith(["a", "b"]);
    const changes = [
      () => page.fill("#label", "other"),
      () => page.selectOption("#shown", { index: 0 }),
      () => page.locator("#copy-cipher").press("Enter"),
      () => page.locator("#link").press("ControlOrMeta+C"),
      () => page.evaluate('dispatchEvent(new Event("blur"))'),
      () => press(page, "Remove"),
    ];
    for (const change of changes) {
      await press(page, "Copy link");
      await says(page, "export-status", /^The link is on the clipboard/);
      expect(fromLink(await page.inputValue("#link")).label).toBe(await page.inputValue("#label"));
      await change();
      await says(page, "export-status", /^$/);
    }
    expect(await page.locator("#link").count()).toBe(0);
  });

  test("from two tabs are all kept, beside what the page cannot read", async () => {
    const page = await visitWith(["a"]);
    const later = "elephant-lwc benchmark result 0";
    await page.evaluate((key) => localStorage.setItem(key, '{"report":{"version":2}}'), later);
    const other = await page.context().newPage();
    await other.goto(page.url());
    await other.setInputFiles("#files", resultFile("b"));
    await says(other, "import-status", /^Loaded/);
    await page.setInputFiles("#files", resultFile("c"));
    for (const each of [page, other])
      await expect.poll(() => namesIn(each)).toEqual(["1. a", "2. b", "3. c"]);
    await page.reload();
    expect(await namesIn(page)).toHaveLength(3);
    expect(await page.evaluate((key) => localStorage.getItem(key), later)).toContain("version");
  });

  test("work on where storage is refused, and a link then stays in the address", async () => {
    const prepare = (page) =>
      page.addInitScript(() =>
        Object.defineProperty(window, "localStorage", {
          get() {
            throw new DOMException("Denied.", "SecurityError");
          },
        }),
      );
    const page = await visit(`bench-web/${toFragment(RELEASED)}`, { prepare });
    await says(page, "unkept", /will be lost when you leave/);
    await page.reload();
    expect(await savedResult(page)).toEqual(RELEASED);

    // A run, unlike the link, exists nowhere else.
    await startHurried(page);
    await says(page, "status", /^Done/);
    await expectLeavingToAsk(page);
  });

  test("work on where storage is full, and are kept once there is room", async () => {
    const page = await visitWith(["a"]);
    await page.evaluate(() => {
      for (let size = 2 ** 23; size > 64; size >>= 1)
        try {
          localStorage.setItem(`filler ${size}`, "x".repeat(size));
        } catch {}
    });
    await page.setInputFiles("#files", resultFile("b"));
    await says(page, "unkept", /storage is full/);
    await page.selectOption("#shown", { index: 0 });
    await press(page, "Remove");
    expect(await page.locator("#unkept").count()).toBe(0);
    await page.reload();
    expect(await page.inputValue("#label")).toBe("b");
  });

  test("past the fiftieth are refused, and none is dropped for them", async () => {
    const page = await visit("bench-web/");
    const results = RELEASED.results.slice(0, 4);
    await page.setInputFiles(
      "#files",
      Array.from({ length: 51 }, (_, i) => resultFile(`n${i}`, { results })),
    );
    await says(page, "import-status", /^n50\.json was not loaded\. The page holds up to 50/);
    await press(page, "Measure this device");
    await says(page, "status", /Remove one first/);
    expect(await namesIn(page)).toHaveLength(50);
  });

  test.each([360, 700, 1200])(
    "show each whole number with its row's name, at %i px",
    async (width) => {
      const page = await visitWith(["a", "b"], { viewport: { width, height: 640 } });
      await unfold(page);
      const cells = await page.locator("td > :first-child").evaluateAll((numbers) =>
        numbers.map((number) => {
          const [own, cell, name] = [
            number,
            number.parentElement,
            number.closest("tr").firstElementChild,
          ].map((each) => each.getBoundingClientRect());
          const isWhole =
            number.getClientRects().length === 1 &&
            own.left >= cell.left &&
            own.right <= cell.right + 1;
          const isTogether =
            name.left >= 0 && own.right <= innerWidth && own.bottom - name.top < innerHeight;
          return isWhole && isTogether ? "visible" : number.closest("tr").textContent;
        }),
      );
      expect(new Set(cells)).toEqual(new Set(["visible"]));
    },
  );
});

describe("the QR code", () => {
  async function scanned(page) {
    const pixels = await page.locator(".qr").evaluate(async (image) => {
      await image.decode();
      const context = new OffscreenCanvas(300, 300).getContext("2d");
      context.drawImage(image, 0, 0, 300, 300);
      return [...context.getImageData(0, 0, 300, 300).data];
    });
    return jsQR(Uint8ClampedArray.from(pixels), 300, 300).data;
  }

  test("opens the page, where that is served on the network", async () => {
    const page = await visitOverPlainHttp("bench-web/#compare");
    expect(await scanned(page)).toBe(page.url().replace("#compare", ""));
    await expectAccessible(page);
  });

  test("on localhost has the address that `npm run web -- --host` prints, or says how to get one", async () => {
    const own = await preview({
      configFile: "bench-web/vite.config.ts",
      logLevel: "error",
      build: { outDir: site },
      preview: { host: "127.0.0.1", port: 0 },
    });
    onTestFinished(() => own.close());
    const page = await visit("bench-web/", { origin: own.resolvedUrls.local[0] });
    await says(page, "phone", /npm run web -- --host/);
    // What --host adds, without listening on the network.
    own.resolvedUrls.network.push("http://192.0.2.7:4173/");
    await page.reload();
    expect(await scanned(page)).toBe("http://192.0.2.7:4173/bench-web/");
  });
});
