/** What the demo page's buttons make and open, and what they say of the rest. */
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { INITIAL } from "../../demo/page/state/state.js";
import { FILE_ACTIONS } from "../../demo/page/work/file-actions.js";
import { readKeyFile } from "../../demo/page/work/key-text.js";
import { openedName } from "../../demo/page/work/names.js";
import { refusalOf } from "../../demo/page/work/refusals.js";
import { TEXT_ACTIONS } from "../../demo/page/work/text-actions.js";
import { KEY, message, PASSPHRASE, run, useScratchFolder } from "../support/cli.js";
import { FIXTURE } from "../support/streams.js";
import { counting, hex, sha256, WITH_STREAMS } from "../support/vectors.js";

useScratchFolder();

const CONTROLS = { signal: new AbortController().signal, onProgress() {} };
const WITH_KEY = { secretKind: "key", key: KEY };
const WITH_PASSPHRASE = { secretKind: "passphrase", passphrase: PASSPHRASE };
const SHOWN = { repeated: "", isShown: true };

function stateOf(settings, more) {
  return {
    ...INITIAL,
    confirmation: SHOWN,
    settings: { ...INITIAL.settings, ...settings },
    ...more,
  };
}
const onText = (action: string, settings, more) =>
  TEXT_ACTIONS[action](stateOf(settings, more), CONTROLS);
const onFile = (action: string, settings, content, controls = CONTROLS) =>
  FILE_ACTIONS[action](stateOf(settings, { chosen: new File([content], "a.lwc") }), controls);
const bytesOf = async (file: File) => Buffer.from(await file.arrayBuffer());
const refusal = (pending) => pending.then(() => "It was accepted.", refusalOf);
const cli = (args: string, input) => run(args, { input, env: { PASSPHRASE } }).stdout;
const fixture = (name: string) => readFileSync(`test/fixtures/envelope-${name}`);
const wrapped = (bytes: Buffer) => `${bytes.toString("base64").replace(/.{76}/g, "$&\r\n")}\r\n`;
const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, "utf16le");

describe.each([
  ...WITH_STREAMS.map((algorithm) => [algorithm, "-k key", WITH_KEY, ""]),
  ["xoodyak", "--passphrase-env PASSPHRASE", WITH_PASSPHRASE, "--cost 10"],
])("%s with %s", (algorithm, flag, secret, cost) => {
  const settings = { ...secret, associatedData: "café/17" };
  const flags = `${flag} --associated-data café/17`;

  test("the command line opens the page's files and texts", async () => {
    const file = await bytesOf(
      (await onFile("encrypt", { ...settings, algorithm }, message)).sealed,
    );
    expect(JSON.parse(cli("inspect --json", file)).algorithm).toBe(algorithm);
    expect(sha256(cli(`decrypt ${flags}`, file))).toBe(sha256(message));
    const { sealed } = await onText("encrypt", { ...settings, algorithm }, { plain: "Grüße\n🐘" });
    expect(String(cli(`decrypt ${flags}`, sealed))).toBe("Grüße\n🐘");
  });

  test("the page opens the command line's, and names the algorithm", async () => {
    const sealed = cli(`encrypt ${flags} ${cost} -a ${algorithm}`, "Grüße\r\n");
    const { opened, notice } = await onFile("decrypt", settings, sealed);
    expect([await opened.text(), opened.name]).toEqual(["Grüße\r\n", "a"]);
    expect(notice.text.toLowerCase()).toContain(algorithm);
    const text = await onText("decrypt", settings, { pasted: wrapped(sealed) });
    expect(text.opened).toBe("Grüße\r\n");
  });
});

test.each(WITH_STREAMS)("a released %s stream opens, as bytes and as base64", async (name) => {
  const settings = { ...WITH_KEY, key: hex(FIXTURE.key), associatedData: "fixture" };
  const stream = readFileSync(FIXTURE.pathOf(name));
  for (const form of [stream, stream.toString("base64"), utf16(wrapped(stream))]) {
    const { opened } = await onFile("decrypt", settings, form);
    expect(hex(await bytesOf(opened))).toBe(hex(FIXTURE.message));
  }
});

test.each([
  ["keyring", { ...WITH_KEY, key: hex(counting(32)) }],
  ["passphrase", { ...WITH_PASSPHRASE, passphrase: "fixture cafe\u0301" }],
])("every released envelope of a %s opens", async (lock, secret) => {
  const settings = { ...secret, associatedData: "fixture" };
  for (const body of ["message", "stream"]) {
    const { opened } = await onFile("decrypt", settings, fixture(`${lock}-${body}-v1.lwc`));
    expect(hex(await bytesOf(opened))).toBe(hex(counting(600)));
  }
  const pasted = String(fixture(`${lock}-text-v1.txt`));
  expect((await onText("decrypt", settings, { pasted })).opened).toBe("\ufeffGrüße 🐘");
});

test("an empty file comes back", async () => {
  const { sealed } = await onFile("encrypt", WITH_KEY, "");
  expect((await onFile("decrypt", WITH_KEY, sealed)).opened.size).toBe(0);
});

test("a file that does not open is refused with its cause", async () => {
  const stream = cli("encrypt -k key -a jumbo", message);
  const changed = (bytes, at: number, value = ~bytes[at]) =>
    Buffer.from(bytes).fill(value, at, at + 1);
  const locked = fixture("passphrase-stream-v1.lwc");
  for (const [content, cause, settings] of [
    [stream.subarray(0, 76 + 2 * 65544), /cut short: its end is missing.*Jumbo.*TRUNCATED/],
    [stream.subarray(0, 40), /ends inside its header/],
    [stream.subarray(0, -1), /cut short or extended, or changed in its last chunk.*Jumbo/],
    [changed(stream, 100_000), /changed, not cut.*Jumbo.*AUTHENTICATION_FAILED/],
    [stream, /associated data is wrong or missing, or the header/, { associatedData: "x" }],
    [stream, /key is wrong.*Jumbo.*WRONG_KEY/, { key: hex(counting(16)) }],
    [stream, /Jumbo under a key, not a passphrase/, WITH_PASSPHRASE],
    [stream, /load a key first/, { key: "" }],
    [locked, /under a passphrase, not a key/],
    [locked, /passphrase is wrong/, WITH_PASSPHRASE],
    [changed(locked, 4, 20), /1 GiB of memory.*--max-cost 20/, WITH_PASSPHRASE],
    [fixture("derived-message-v1.lwc"), /key id 7.*--context/, { key: hex(counting(32)) }],
    [utf16(stream.toString("latin1")), /rewritten as UTF-16/],
    [message, /not encrypted by elephant-lwc/],
    ["", /is empty/],
    ["4QED".repeat(2 ** 24 + 1), /up to 64 MiB.*command line/],
  ])
    expect(await refusal(onFile("decrypt", { ...WITH_KEY, ...settings }, content))).toMatch(cause);
});

test("a text that does not open is refused with its cause", async () => {
  const { sealed } = await onText("encrypt", WITH_KEY, { plain: "ab" });
  // The last digit has four spare bits, all zero.
  const spareBitSet = sealed.slice(0, -1) + String.fromCharCode(sealed.at(-1).charCodeAt(0) + 1);
  for (const [pasted, cause] of [
    [spareBitSet, /changed at its end/],
    [sealed.slice(0, 100), /changed or cut/],
    [`"${sealed}"`, /such as a quote/],
    [`${sealed}\n${sealed}`, /several/],
    ["Meet me", /not encrypted/],
    [" \n", /Encrypt some text first/],
    [wrapped(cli("encrypt -k key", Buffer.of(0xff))), /genuine, but.*not text/],
    ["4".repeat(2 ** 19 + 1), /up to 512 KiB/],
  ])
    expect(await refusal(onText("decrypt", WITH_KEY, { pasted }))).toMatch(cause);
});

test("nothing is encrypted that could not be opened again", async () => {
  const hidden = (repeated: string) => ({ confirmation: { repeated, isShown: false } });
  for (const [settings, more, cause] of [
    [WITH_PASSPHRASE, hidden(""), /Repeat the passphrase/],
    [WITH_PASSPHRASE, hidden(PASSPHRASE.trim()), /differ/],
    [{ passphrase: "" }, hidden(""), /Enter a passphrase/],
    [{ passphrase: "a\x1bb" }, {}, /control character/],
    [{ passphrase: "a".repeat(2 ** 16 + 1) }, {}, /up to 65536 bytes/],
    [{ ...WITH_KEY, associatedData: "a\0" }, {}, /control character/],
    [{ ...WITH_KEY, associatedData: "é".repeat(2 ** 15 + 1) }, {}, /up to 64 KiB/],
  ]) {
    const state = stateOf(settings, { ...more, chosen: new File(["a"], "a") });
    for (const { encrypt } of [TEXT_ACTIONS, FILE_ACTIONS])
      expect(await refusal(encrypt(state, CONTROLS))).toMatch(cause);
  }
});

test("the longest text comes back, and more than a limit is refused unread", async () => {
  const plain = "é".repeat(2 ** 17);
  const { sealed } = await onText("encrypt", WITH_KEY, { plain });
  expect((await onText("decrypt", WITH_KEY, { pasted: sealed })).opened).toBe(plain);
  expect(await refusal(onText("encrypt", WITH_KEY, { plain: `${plain}a` }))).toMatch(/256 KiB/);
  const huge = stateOf(WITH_KEY, { chosen: { size: 2 ** 34 + 1 } });
  expect(await refusal(FILE_ACTIONS.encrypt(huge, CONTROLS))).toMatch(/up to 16 GiB/);
});

test("a job that is stopped half way gives no part of its result", async () => {
  const content = new Uint8Array(2 ** 23);
  const { sealed } = await onFile("encrypt", WITH_KEY, content);
  for (const [action, input] of Object.entries({ encrypt: content, decrypt: sealed })) {
    const stopping = new AbortController();
    let furthest = 0;
    const onProgress = (share: number) => {
      furthest = share;
      if (share > 0.2) stopping.abort();
    };
    const pending = onFile(action, WITH_KEY, input, { signal: stopping.signal, onProgress });
    await expect(pending).rejects.toMatchObject({ name: "AbortError" });
    expect(furthest).toBeLessThan(0.9);
  }
});

test("key files are read as people save them", async () => {
  for (const content of [`${KEY}\n`, `\ufeff${KEY}\r\n`, utf16(`${KEY}\r\n`), utf16(KEY).swap16()])
    expect(await readKeyFile(new Blob([content]))).toEqual({ hex: KEY });
  expect((await readKeyFile(new Blob([message]))).problem).toMatch(/too long/);
});

test.each([
  ["photo.jpg.lwc", "photo.jpg"],
  ["photo.jpg (1).lwc", "photo (1).jpg"],
  ["photo.jpg(2).LWC", "photo(2).jpg"],
  ["photo.jpg-2.lwc", "photo-2.jpg"],
  ["photo.jpg - Copy (2).lwc", "photo - Copy (2).jpg"],
  ["photo.jpg.lwc (1)", "photo.jpg"],
  ["app-1.2-3.lwc", "app-1.2-3"],
  ["notes (1).lwc", "notes (1)"],
  [".lwc", ".lwc.decrypted"],
  ["backup.bin", "backup.bin.decrypted"],
])("%s decrypts to %s", (name, expected) => expect(openedName(name)).toBe(expected));
