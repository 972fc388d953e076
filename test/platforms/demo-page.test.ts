/** The demo page, built on the packed package. */
import { execFileSync } from "node:child_process";
import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { hex, seededBytes, sha256 } from "../support/vectors.js";
import { ENGINES, until } from "./browsers.js";
import { expectAccessible, openSite, press, says } from "./pages.js";

const { folder, server, visit, saved } = await openSite();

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
