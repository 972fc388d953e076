/** The three engines, from the system's packages, behind one interface. */
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout } from "node:timers/promises";
import { chromium } from "playwright-core";
import puppeteer from "puppeteer-core";

/** The setting, if there is one, or the first of the commands on PATH. */
function locate(setting: string, ...commands: string[]) {
  return (
    process.env[setting] ??
    execSync(commands.map((name) => `command -v ${name}`).join(" || "), { encoding: "utf8" }).trim()
  );
}

export function launchChromium(args: string[] = []) {
  return chromium.launch({
    executablePath: locate("LWC_CHROMIUM", "chromium", "chromium-browser"),
    args: ["--disable-quic", ...args],
  });
}

async function withPage(browser) {
  const page = await browser.newPage();
  return {
    open: (url: string) => page.goto(url),
    evaluate: (expression: string) => page.evaluate(expression),
    close: () => browser.close(),
  };
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export async function until(attempt: () => Promise<unknown>, seconds = 200) {
  for (let tries = 0; tries < 4 * seconds; tries++) {
    const result = await attempt();
    if (result) return result;
    await setTimeout(250);
  }
  throw new Error(`Nothing came within ${seconds} seconds.`);
}

async function webKit() {
  const port = await freePort();
  const driver = spawn(
    "xvfb-run",
    ["-a", "WebKitWebDriver", "--host=127.0.0.1", `--port=${port}`],
    { detached: true, stdio: "ignore" },
  );
  async function send(method: string, path: string, body?: object) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebDriver: ${value.error} ${value.message}`);
    return value;
  }
  try {
    await until(() => send("GET", "/status").catch(() => false), 60);
    const session = `/session/${(await send("POST", "/session", { capabilities: {} })).sessionId}`;
    const evaluate = (expression: string) =>
      send("POST", `${session}/execute/sync`, { script: `return ${expression}`, args: [] });
    return {
      // This driver may answer before the page's modules have run, when clicks still do nothing.
      async open(url: string) {
        await send("POST", `${session}/url`, { url });
        await until(() =>
          evaluate('document.URL != "about:blank" && document.readyState == "complete"'),
        );
      },
      evaluate,
      // Rarely, and for no known reason, a page stays silent here. A wrong outcome is never retried.
      mayStall: true,
      close: () => send("DELETE", session).finally(() => process.kill(-driver.pid)),
    };
  } catch (error) {
    process.kill(-driver.pid);
    throw error;
  }
}

export const ENGINES = {
  Chromium: async () => withPage(await launchChromium()),
  Firefox: async () =>
    withPage(
      await puppeteer.launch({
        browser: "firefox",
        executablePath: locate("LWC_FIREFOX", "firefox-esr", "firefox"),
      }),
    ),
  WebKit: webKit,
};

/** What app/main.js, or a page like it, has found. */
export async function outcomeAt(browser, url: string) {
  async function visit(seconds?: number) {
    await browser.open(url);
    return JSON.parse(
      await until(() => browser.evaluate("document.body?.dataset.outcome ?? null"), seconds),
    );
  }
  if (!browser.mayStall) return visit();
  return visit(60).catch((error) => {
    console.warn(`${url} gave no outcome, and gets a second try: ${error.message}`);
    return visit();
  });
}
