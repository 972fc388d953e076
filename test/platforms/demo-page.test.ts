/** The demo page, built on the packed package. test/node/demo-*.test.ts have its rules and formats. */
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { hex, seededBytes, sha256 } from "../support/vectors.js";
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

const { folder, server, visit, visitOverPlainHttp, saved } = await openSite();

const PASSPHRASE = "crème brûlée at noon";
const KEY = hex(seededBytes("key", 16));
const OTHER_KEY = hex(seededBytes("other key", 16));
const content = seededBytes("demo", 3_000_000);
const at = (name: string) => join(folder, name);
writeFileSync(at("photo.jpg"), content);
writeFileSync(at("key"), Buffer.from(`\ufeff${KEY}\r\n`, "utf16le"));
writeFileSync(at("passphrase"), PASSPHRASE);
writeFileSync(at("large"), "");
truncateSync(at("large"), 2e9);

const cli = (...args: string[]) =>
  execFileSync(process.execPath, ["node_modules/elephant-lwc/dist/cli/main.js", ...args], {
    cwd: folder,
    maxBuffer: 2 ** 24,
  });
const links = (page) => page.locator("a[download]").count();
const savedOutput = (page) => saved(page, () => page.press("#output a", "Enter"));

/** Presses a card's button, and waits for its message. */
async function run(page, name: string, pattern: RegExp) {
  await press(page, name);
  await says(page, /file|flipped/.test(name) ? "file-status" : "text-status", pattern);
}

async function visitWithKey(settings = {}, file = "photo.jpg") {
  const page = await visit("demo/", settings);
  await page.check("#use-key");
  await page.fill("#key", KEY);
  await page.setInputFiles("#file", at(file));
  return page;
}

async function enterPassphrase(page) {
  await page.fill("#passphrase", PASSPHRASE);
  await page.fill("#passphrase-again", PASSPHRASE);
}

/** As from the desktop, through the browser's own drag. */
async function drop(page, ...names: string[]) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: names.map(at), dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: 100, y: 100, data });
}

describe("the main path", () => {
  test("over plain HTTP, a text comes back under a passphrase, and a flipped byte is refused", async () => {
    const page = await visitOverPlainHttp("demo/");
    await expectAccessible(page);
    await page.fill("#passphrase", PASSPHRASE);
    await page.fill("#plain", "Grüße 🐘 <b>");
    await run(page, "Encrypt text", /^Repeat the passphrase/);
    await page.fill("#passphrase-again", "cream");
    await says(page, "passphrase-status", /differ/);
    await page.check("#show-passphrase");
    expect(await page.textContent("#text-status")).toBe("");
    await run(page, "Encrypt text", /^Encrypted/);
    await run(page, "Decrypt text", /^Verified/);
    expect(await page.inputValue("#opened")).toBe("Grüße 🐘 <b>");
    await press(page, "Copy decrypted");
    await says(page, "copy-opened-status", /on the clipboard/);
    expect(await focusedId(page)).toBe("copy-opened");
    await page.press("#associated-data", "Control+V");
    expect(await page.inputValue("#associated-data")).toBe("Grüße 🐘 <b>");
    await run(page, "Encrypt text", /^Encrypted/);
    await run(page, "Flip a byte", /is flipped/);
    await run(page, "Decrypt text", /AUTHENTICATION_FAILED/);
    expect(await page.inputValue("#opened")).toBe("");
    await expectAccessible(page);
  });

  test.each(["Firefox", "WebKit"])("texts and files come back in %s", async (engine) => {
    const browser = await ENGINES[engine]();
    onTestFinished(() => browser.close());
    await browser.open(`${server.url}demo/`);
    const byId = (id: string) => `document.getElementById("${id}")`;
    const click = (id: string) => browser.evaluate(`${byId(id)}.click()`);
    const enter = (id: string, property: string, value: string, type: string) =>
      browser.evaluate(
        `Object.assign(${byId(id)}, { ${property}: ${value} }).dispatchEvent(new Event("${type}"))`,
      );
    async function outcomeOf(action: string, card: string) {
      await click(`${action}-${card}`);
      return until(async () => {
        const status = await browser.evaluate(`${byId(`${card}-status`)}.textContent`);
        return !status.endsWith("…") && status;
      });
    }
    const files =
      '((list) => (list.items.add(new File([new Uint8Array(3e6)], "a.bin")), list.files))(new DataTransfer())';
    await enter("file", "files", files, "change");
    await enter("passphrase", "value", '"two words"', "input");
    await click("show-passphrase");
    for (const secretKind of ["passphrase", "key"]) {
      await click(`use-${secretKind}`);
      if (secretKind === "key") await click("generate");
      for (const card of ["text", "file"]) {
        expect(await outcomeOf("encrypt", card)).toMatch(/^Encrypted/);
        expect(await outcomeOf("decrypt", card)).toMatch(/^Verified/);
      }
      expect(await browser.evaluate(`${byId("opened")}.value`)).toBe("Meet me at the waterhole.");
      expect(await browser.evaluate(`${byId("output")}.textContent`)).toMatch(/a\.bin \(3,000,000/);
    }
    expect(await outcomeOf("flip", "text")).toMatch(/is flipped/);
    expect(await outcomeOf("decrypt", "text")).toMatch(/AUTHENTICATION_FAILED/);
    expect(await outcomeOf("flip", "file")).toMatch(/AUTHENTICATION_FAILED/);
    await click("save-key");
  });

  test("its key and its files open with the command line, and Decrypt opens the result", async () => {
    const page = await visitWithKey();
    await press(page, "Generate");
    const keyFile = await saved(page, () => press(page, "Save key"));
    await run(page, "Encrypt file", /^Encrypted with Delirium/);
    expect(sha256(cli("decrypt", "-k", keyFile, await savedOutput(page)))).toBe(sha256(content));
    await run(
      page,
      "Decrypt with a flipped byte",
      /flipped, and its tags do not match.*AUTHENTICATION_FAILED/,
    );
    expect(await links(page)).toBe(0);
    await run(page, "Decrypt file", /^Verified/);
    expect(await page.locator("a[download]").allTextContents()).toEqual([
      "Save photo.jpg (3,000,000 bytes)",
      "Save photo.jpg.lwc (3,000,820 bytes)",
    ]);
    await expectAccessible(page);
  });

  test("passphrases and associated data work with the command line, both ways", async () => {
    const flags = ["--passphrase-file", "passphrase", "--associated-data", "invoice 17"];
    const page = await visit("demo/");
    await enterPassphrase(page);
    await page.fill("#associated-data", "invoice 17");
    await page.setInputFiles("#file", at("photo.jpg"));
    await run(page, "Encrypt file", /^Encrypted/);
    expect(sha256(cli("decrypt", ...flags, await savedOutput(page)))).toBe(sha256(content));
    cli("encrypt", ...flags, "--cost", "10", "photo.jpg", "-o", "pic.jpg (1).lwc");
    await page.setInputFiles("#file", at("pic.jpg (1).lwc"));
    await run(page, "Decrypt file", /^Verified/);
    const opened = await savedOutput(page);
    expect([basename(opened), sha256(readFileSync(opened))]).toEqual([
      "pic (1).jpg",
      sha256(content),
    ]);
    expect(await page.evaluate("localStorage.length + sessionStorage.length")).toBe(0);
  });

  test("a dropped file opens under a key file, and a cut one or a folder offers nothing", async () => {
    cli("encrypt", "-k", "key", "-a", "jumbo", "photo.jpg", "-o", "copy.lwc");
    writeFileSync(at("cut.lwc"), readFileSync(at("copy.lwc")).subarray(0, 76 + 2 * 65544));
    mkdirSync(at("album"));
    const page = await visit("demo/");
    await page.check("#use-key");
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      page.click("#choose-key-file"),
    ]);
    await chooser.setFiles(at("key"));
    await says(page, "key-status", /^Ready/);
    await drop(page, "copy.lwc");
    await says(page, "chosen", /copy\.lwc/);
    await run(page, "Decrypt file", /^Verified and decrypted with Jumbo/);
    expect(sha256(readFileSync(await savedOutput(page)))).toBe(sha256(content));
    await drop(page, "album");
    await says(page, "file-status", /is a folder/);
    expect(await links(page)).toBe(0);
    await drop(page, "copy.lwc", "cut.lwc");
    await says(page, "file-status", /one file at a time/);
    await drop(page, "cut.lwc");
    await says(page, "chosen", /cut\.lwc/);
    await run(page, "Decrypt file", /cut short.*Jumbo.*TRUNCATED/);
    expect(await links(page)).toBe(0);
  });

  test("no field lets the browser correct, check or keep what is typed", async () => {
    const page = await visit("demo/");
    const verbatim = "[autocorrect=off][autocapitalize=off][autocomplete=off][spellcheck=false]";
    const fields = "textarea, input[type=text], input[type=password]";
    for (const secretKind of ["passphrase", "key"]) {
      await page.check(`#use-${secretKind}`);
      expect(await page.locator(verbatim).count()).toBe(await page.locator(fields).count());
    }
  });

  test("the policy allows no connection and no inline code", async () => {
    const page = await visit("demo/");
    expect(await page.getAttribute("meta[http-equiv]", "content")).toBe(
      "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src data:; base-uri 'none'; form-action 'none'",
    );
  });
});

describe("no output outlives what made it", () => {
  test("every change of a setting or an input clears the results and their messages", async () => {
    const page = await visitWithKey({ permissions: ["clipboard-write"] });
    const editInputs = async () => {
      await page.press("#plain", "x");
      await page.setInputFiles("#file", at("photo.jpg"));
    };
    for (const change of [
      () => page.selectOption("#algorithm", "xoodyak"),
      () => page.fill("#associated-data", "x"),
      editInputs,
      () => press(page, "Generate").then(() => press(page, "Replace it")),
      () => page.check("#use-passphrase"),
    ]) {
      await run(page, "Encrypt text", /^Encrypted/);
      await run(page, "Decrypt text", /^Verified/);
      await run(page, "Encrypt file", /^Encrypted/);
      await press(page, "Copy encrypted");
      await says(page, "copy-sealed-status", /on the clipboard/);
      await change();
      expect(await links(page)).toBe(0);
      expect((await page.inputValue("#sealed")) + (await page.inputValue("#opened"))).toBe("");
      expect((await page.locator(".columns [role=status]").allTextContents()).join("")).toBe("");
    }
    expect(await page.inputValue("#plain")).toContain("Meet me at the waterhole.");
  });

  test("an unsaved key is replaced only after a question, by whichever route", async () => {
    const page = await visitWithKey();
    await run(page, "Encrypt file", /^Encrypted/);
    for (const replace of [
      () => press(page, "Generate"),
      () => page.press("#key", "Delete").then(() => page.keyboard.type("xy")),
      () => page.fill("#key", OTHER_KEY),
      () =>
        page.setInputFiles("#key-file", {
          name: "k",
          mimeType: "text/plain",
          buffer: Buffer.from(OTHER_KEY),
        }),
    ]) {
      await replace();
      await says(page, "key-status", /never saved/);
      expect(await links(page)).toBe(0);
      await press(page, "Keep old key");
      expect(await focusedId(page)).toBe("secret-card");
      expect([await page.inputValue("#key"), await links(page)]).toEqual([KEY, 1]);
    }
    await page.fill("#key", OTHER_KEY);
    await expectAccessible(page);
    const keyFile = await saved(page, () => press(page, "Save key"));
    expect(readFileSync(keyFile, "utf8")).toBe(`${KEY}\n`);
    await press(page, "Replace it");
    expect([await page.inputValue("#key"), await links(page)]).toEqual([OTHER_KEY, 0]);
  });

  test("an unsaved key survives a switch to a passphrase, and leaving asks first", async () => {
    const page = await visitWithKey();
    await run(page, "Encrypt text", /^Encrypted/);
    await page.check("#use-passphrase");
    await expectLeavingToAsk(page);
    await page.check("#use-key");
    expect(await page.inputValue("#key")).toBe(KEY);
  });

  test("a refused paste or key file leaves no key in use", async () => {
    const page = await visitWithKey();
    await page.setInputFiles("#key-file", at("photo.jpg"));
    await says(page, "key-status", /Cannot use photo\.jpg.*not a key/);
    await press(page, "Encrypt text");
    await says(page, "text-paused", /Settle the key/);
    await press(page, "Keep old key");
    expect(await page.inputValue("#sealed")).toBe("");
    for (const text of ["my secret password", "{0x2b, // first\n0x7e}"]) {
      await page.fill("#key", text);
      await says(page, "key-status", /not a key/);
      await run(page, "Encrypt text", /not a key/);
    }
  });
});

describe("jobs, focus and presses", () => {
  const progress = (page) =>
    expect.poll(() => page.evaluate("progress.value"), { timeout: 60_000 }).toBeGreaterThan(0);

  test("a long job shows progress, ignores a second Enter, and stops at Cancel or a change", async () => {
    const page = await visitWithKey({}, "large");
    await page.selectOption("#algorithm", "dumbo");
    await press(page, "Encrypt file");
    await page.keyboard.press("Enter");
    await progress(page);
    await press(page, "Cancel");
    await page.keyboard.press("Enter");
    expect(await page.textContent("#file-status")).toBe("Cancelled.");
    expect([await focusedId(page), await links(page)]).toEqual(["file-card", 0]);
    await press(page, "Encrypt file");
    await press(page, "Generate");
    expect([await page.textContent("#file-status"), await page.isVisible("#cancel")]).toEqual([
      "",
      false,
    ]);
  });

  test("during scrypt the page answers: it can be cancelled, and typing keeps the focus", async () => {
    const page = await visit("demo/");
    await enterPassphrase(page);
    await page.setInputFiles("#file", at("photo.jpg"));
    // The timer fires only if scrypt gives way, and finds Cancel only while the job runs.
    await page.evaluate(`(document.getElementById("encrypt-text").click(),
      setTimeout(() => document.getElementById("cancel-text").click(), 30))`);
    await says(page, "text-status", /^Cancelled/);
    await page.fill("#plain", "");
    await page.evaluate('document.getElementById("encrypt-file").click()');
    await says(page, "file-status", /^Encrypted/);
    await page.keyboard.type("a b");
    expect([await page.inputValue("#plain"), await links(page)]).toEqual(["a b", 1]);
  });

  test.each([
    ["a phone", PHONE],
    ["a wide screen", { viewport: { width: 1200, height: 640 } }],
  ])("on %s, a slow second tap finds the same action or none", async (_, settings) => {
    const page = await visitWithKey(settings, "large");
    const actionAt = ({ x, y, width, height }) =>
      page.evaluate(
        `document.elementFromPoint(${x + width / 2}, ${y + height / 2}).closest("a, button, select")?.id`,
      );
    async function expectAfter(id: string, expected?: string, settle = async () => {}) {
      await page.evaluate(`document.getElementById("${id}").scrollIntoView({ block: "center" })`);
      const box = await page.locator(`#${id}`).boundingBox();
      await page.dispatchEvent(`#${id}`, "click");
      await settle();
      expect(await actionAt(box)).toBe(expected);
    }
    const done = () => says(page, "file-status", /^(Encrypted|Verified|Refused)/);
    await expectAfter("encrypt-file", "encrypt-file");
    const cancel = await page.locator("#cancel").boundingBox();
    await page.setInputFiles("#file", at("photo.jpg"));
    await expectAfter("encrypt-file", "encrypt-file", done);
    expect(await actionAt(cancel)).toBeUndefined();
    for (const id of ["decrypt-file", "flip-file"]) await expectAfter(id, id, done);
    for (const id of ["keep-key", "replace-key"]) {
      await expectAfter("generate", "generate");
      await expectAfter(id, undefined);
    }
  });

  test("on a phone, the next thing to press comes into view, but not under a slow second tap", async () => {
    const page = await visitWithKey(PHONE);
    const putAtBottom = (selector: string) =>
      page.locator(selector).evaluate((element) => element.scrollIntoView({ block: "end" }));
    await putAtBottom("#encrypt-file");
    await clickAndRepeat(page, "#encrypt-file", 700, async () => {
      await says(page, "file-status", /^Encrypted/);
      expect(await isInView(page, "#output a")).toBe(true);
      // Wherever the page has moved to, the worst case is another button at that place.
      await putAtBottom("#flip-file");
    });
    expect(await page.textContent("#file-status")).toMatch(/^Encrypted/);
    await putAtBottom("#generate");
    await press(page, "Generate");
    expect(await isInView(page, "#keep-key")).toBe(true);
  });

  test("a key of 32 bytes says that it encrypts no files", async () => {
    const page = await visitWithKey();
    expect(await page.textContent("#key-status")).not.toMatch(/no files/);
    await page.fill("#key", KEY + OTHER_KEY);
    await says(page, "key-status", /texts but no files/);
  });

  test("on a phone, messages come into view, and the whole key shows", async () => {
    const page = await visitWithKey(PHONE);
    await page.fill("#key", KEY + OTHER_KEY);
    const hidden =
      "Math.max(key.scrollWidth - key.clientWidth, key.scrollHeight - key.clientHeight)";
    expect(await page.evaluate(hidden)).toBe(0);
    for (const card of ["text", "file"]) {
      await page.evaluate(`document.getElementById("decrypt-${card}").scrollIntoView(false)`);
      await page.tap(`#decrypt-${card}`, { position: { x: card === "text" ? 10 : 60, y: 20 } });
      await says(page, `${card}-status`, /text first|not encrypted/);
      const { y, height } = await page.locator(`#${card}-status`).boundingBox();
      expect(y).toBeGreaterThan(0);
      expect(y + height).toBeLessThanOrEqual(PHONE.viewport.height);
    }
  });
});
