/** What the tests of both pages do, in Chromium unless they say otherwise. */
import { join } from "node:path";
import axe from "axe-core";
import { afterAll, expect, onTestFinished } from "vitest";
import { launchChromium } from "./browsers.js";
import { buildSite, createProject, serve } from "./project.js";

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true };

/** Builds the pages on the packed package, and serves them until the file's tests end. */
export async function openSite() {
  const { folder, remove } = createProject();
  const site = await buildSite(folder);
  const server = await serve(site);
  const chromium = await launchChromium();
  afterAll(async () => {
    await chromium.close();
    await server.close();
    remove();
  });

  /**
   * The test fails on any error in the page that `tolerated` does not match, and on any request
   * to another origin. `prepare` gets the page before it loads. The rest are the context's options.
   */
  async function visit(path: string, settings = {}) {
    const { browser = chromium, origin = server.url, prepare, tolerated, ...options } = settings;
    const context = await browser.newContext(options);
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
      expect(problems.filter((problem) => !tolerated?.test(problem))).toEqual([]);
    });
    await prepare?.(page);
    await page.goto(new URL(path, origin).href);
    return page;
  }

  /** Under a name of its own, the same loopback server is not a secure context. */
  async function visitOverPlainHttp(path: string, settings = {}, flags: string[] = []) {
    const browser = await launchChromium([
      "--host-resolver-rules=MAP phone.test 127.0.0.1",
      "--no-proxy-server",
      ...flags,
    ]);
    onTestFinished(() => browser.close());
    const origin = server.url.replace("127.0.0.1", "phone.test");
    const page = await visit(path, { ...settings, browser, origin });
    expect(await page.evaluate("typeof crypto.subtle")).toBe("undefined");
    return page;
  }

  /** The path of the download that `action` starts, under the name that the page gave it. */
  async function saved(page, action: () => Promise<unknown>) {
    const [download] = await Promise.all([page.waitForEvent("download"), action()]);
    const path = join(folder, download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  return { folder, site, server, visit, visitOverPlainHttp, saved };
}

export const press = (page, name: string) =>
  page.getByRole("button", { name, exact: true }).press("Enter");

export const says = (page, id: string, pattern: RegExp) =>
  expect.poll(() => page.textContent(`#${id}`), { timeout: 200_000 }).toMatch(pattern);

/** Clicks the element, and after `pause` ms the same place. The events carry their own times. */
export async function clickAndRepeat(page, selector: string, pause: number, between = () => {}) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  const session = await page.context().newCDPSession(page);
  const start = Date.now();
  for (const time of [start, start + pause]) {
    const event = {
      x: x + width / 2,
      y: y + height / 2,
      button: "left",
      clickCount: 1,
      timestamp: time / 1000,
    };
    for (const type of ["mousePressed", "mouseReleased"])
      await session.send("Input.dispatchMouseEvent", { type, ...event });
    if (time === start) await between();
  }
}

/**
 * Tries to leave, expects the browser's question, and stays. It leaves by a reload: after a dismissed
 * `page.close({ runBeforeUnload: true })`, a busy Chromium 156 often crashes as the context closes.
 */
export async function expectLeavingToAsk(page) {
  const [question] = await Promise.all([
    page.waitForEvent("dialog"),
    page.evaluate("setTimeout(() => location.reload())"),
  ]);
  expect(question.type()).toBe("beforeunload");
  await question.dismiss();
}

export const isInView = (page, selector: string) =>
  page.locator(selector).evaluate((element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight + 1;
  });

export const focusedId = (page) => page.evaluate("document.activeElement.id");

/** No finding of axe-core in either theme, and no sideways scroll, even with text twice as large. */
export async function expectAccessible(page) {
  const viewport = page.viewportSize();
  const expectToFit = (width: number) =>
    expect
      .poll(() => page.evaluate("document.documentElement.scrollWidth"))
      .toBeLessThanOrEqual(width);
  await page.evaluate(axe.source);
  for (const [colorScheme, width] of [
    ["light", 1200],
    ["dark", 360],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    const { violations } = await page.evaluate("axe.run({ preload: false })");
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
    await expectToFit(width);
  }
  await page.evaluate('document.documentElement.style.fontSize = "200%"');
  await expectToFit(360);
  await page.evaluate('document.documentElement.style.fontSize = ""');
  await page.setViewportSize(viewport);
}
