import { readFileSync, truncateSync } from "node:fs";
import { asconAead128, delirium, dumbo } from "elephant-lwc";
import { createKeyring } from "elephant-lwc/keyring";
import { createPassphraseKey } from "elephant-lwc/passphrase";
import { describe, expect, test } from "vitest";
import {
  at,
  KEY,
  listing,
  message,
  PASSPHRASE,
  read,
  run,
  shell,
  useScratchFolder,
  write,
} from "../support/cli.js";
import { withBitFlipped } from "../support/conformance.js";
import { BODIES } from "../support/envelopes.js";
import { hex, seededBytes, sha256 } from "../support/vectors.js";

useScratchFolder();

const env = { PASS: PASSPHRASE };
const ringOf = (aead = delirium, secret = Buffer.from(KEY, "hex")) =>
  createKeyring({ keys: { 7: secret }, primary: 7, algorithms: [aead] });
const lockOf = (aead = delirium) =>
  createPassphraseKey(PASSPHRASE, { cost: 10, algorithms: [aead] });

const seal = async (key, body: string, plaintext = message, options = {}) =>
  Buffer.from(await BODIES[body].seal(key, plaintext, options));

function expectPlaintext({ status, stdout, stderr }, plaintext = message) {
  expect([status, stderr, sha256(stdout)]).toEqual([0, "", sha256(plaintext)]);
}

function expectFailure({ status, stdout, stderr }, code: number, cause: RegExp) {
  expect([status, stdout.length, stderr]).toEqual([code, 0, expect.stringMatching(cause)]);
}

test.each([
  ["message", "-k key", () => ringOf(dumbo), { algorithm: "dumbo", keyId: 7 }],
  ["stream", "-k key", ringOf, { algorithm: "delirium", keyId: 7, chunkSize: 65536 }],
  ["message", "--passphrase-env PASS", lockOf, { algorithm: "delirium", cost: 10 }],
  [
    "stream",
    "--passphrase-env PASS",
    () => lockOf(asconAead128),
    { algorithm: "ascon-aead128", cost: 10, chunkSize: 65536 },
  ],
])("the library's %s opens with %s, as bytes and as text", async (body, flags, key, facts) => {
  const sealed = await seal(await key(), body, message, { associatedData: "é" });
  const input = `\ufeff \r\n${sealed.toString("base64url")}\r\n`;
  write("sealed", sealed);
  const decrypt = `decrypt ${flags} --associated-data é`;
  expectPlaintext(run(`${decrypt} sealed`, { env }));
  expectPlaintext(run(decrypt, { input, env }));
  expectPlaintext(
    run(`${decrypt} sealed --range 65530-131080`, { env }),
    message.subarray(65530, 131081),
  );
  expect(JSON.parse(run("inspect --json", { input: sealed }).stdout)).toEqual({
    format: "envelope",
    version: 1,
    body,
    plaintextLength: message.length,
    ...facts,
  });
});

test("the library opens what a passphrase encrypts", async () => {
  const flags = "--passphrase-env PASS --cost 11 -a dumbo --chunk-size 256 --associated-data x";
  const input = message.subarray(0, 1000);
  write(
    "sealed",
    run(`encrypt ${flags}`, { input, env: { ...env, ELEPHANT_LWC_KEY: KEY } }).stdout,
  );
  const file = await (await lockOf(dumbo)).openStream(read("sealed"), { associatedData: "x" });
  expect(hex(await file.read(0, file.size))).toBe(hex(input));
  expect(String(run("inspect sealed").stdout).split("\n")).toEqual([
    "format      elephant-lwc envelope, version 1",
    "needs       a passphrase (cost 11, 2 MiB of memory)",
    "body        stream",
    "algorithm   dumbo",
    "chunk size  256 bytes",
    "plaintext   1000 bytes",
    "Nothing is verified without the passphrase.",
    "",
  ]);
});

test("contexts derive in order, here from a 32-byte secret in the default variable", async () => {
  const secret = seededBytes("secret", 32);
  const input = await seal((await ringOf(delirium, secret)).derive("Zoë").derive(""), "message");
  const options = { input, env: { ELEPHANT_LWC_KEY: hex(secret) } };
  expectPlaintext(run("decrypt --context Zoë --context=", options));
  expectFailure(run("decrypt --context= --context Zoë", options), 1, /id 7.*--context.*WRONG_KEY/);
});

test("the wrong kind of key, or none, is told the right kind", async () => {
  write("stream", run("encrypt -k key plain").stdout);
  write("ring", await seal(await ringOf(), "message"));
  const locked = await seal(await lockOf(), "stream");
  write("locked", locked);
  write("costly", Buffer.from(locked).fill(19, 4, 5));
  for (const [args, code, cause] of [
    ["stream", 2, /^elephant-lwc: There is no key/],
    ["missing", 2, /no such file.*\nThere is no key/],
    ["stream -p", 1, /needs a key, not a passphrase.*--key-file/],
    ["stream -k key --context a", 1, /takes no --context/],
    ["ring", 2, /needs key id 7\. Give --key-file/],
    ["ring -p", 1, /needs key id 7, not a passphrase/],
    ["locked", 2, /cost 10, 1 MiB.*no terminal.*--passphrase-file.*--passphrase-env/],
    ["locked -k key", 1, /needs a passphrase \(cost 10, 1 MiB of memory\), not a key/],
    ["locked --context a", 1, /takes no --context/],
    ["locked --passphrase-file key", 1, /another passphrase.*WRONG_KEY/],
    ["costly", 1, /512 MiB.*limit is 18.*--max-cost 19.*TOO_LARGE/],
    ["costly --max-cost 19", 2, /no terminal/],
  ])
    expectFailure(run(`decrypt ${args} -o opened`), code, cause);
  expect(listing()).toEqual(["costly", "key", "locked", "plain", "ring", "stream"]);
});

test("a damaged envelope is refused, and leaves no file", async () => {
  const sealed = await seal(await ringOf(), "message");
  const stream = await seal(await ringOf(), "stream");
  for (const [command, input, cause] of [
    ["decrypt", withBitFlipped(sealed, 2e6), /--associated-data.*AUTHENTICATION_FAILED/],
    ["decrypt", withBitFlipped(stream, 2e6), /--associated-data.*AUTHENTICATION_FAILED/],
    ["decrypt", stream.subarray(0, 40), /TRUNCATED/],
    ["decrypt", Buffer.from(sealed).fill(2, 1, 2), /unknown version 2/],
    ["inspect", sealed.subarray(0, 79), /was cut/],
    ["inspect", stream.subarray(0, 100), /TRUNCATED/],
  ]) {
    const flags = command === "decrypt" ? "-k key -o opened" : "";
    expectFailure(run(`${command} ${flags}`, { input }), 1, cause);
  }
  expect(listing()).toEqual(["key", "plain"]);
});

test("an envelope's text is read as people save it, or the fault is named", async () => {
  const plaintext = Buffer.from("\ufeffa note\n".repeat(20));
  const text = await (await ringOf()).sealText(String(plaintext));
  const base64 = Buffer.from(text, "base64url").toString("base64");
  for (const input of [
    `${" \n".repeat(500)}${base64.replace(/.{76}/g, "$&\r\n")}\n\n`,
    Buffer.from(`\ufeff${text}\r\n`, "utf16le"),
    Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  ])
    expectPlaintext(run("decrypt -k key", { input }), plaintext);
  // The last of its 2 + 4n digits has four bits to spare.
  expect(text.length % 4).toBe(2);
  const withSpareBit = text.slice(0, -1) + String.fromCharCode(text.at(-1).charCodeAt(0) + 1);
  for (const [input, cause] of [
    [`${text}\n${text}\n`, /several envelopes/],
    [`"${text}"`, /in quotes/],
    [`${text};`, /not base64/],
    [withSpareBit, /cut or changed/],
    [text.slice(0, -1), /cut or changed/],
  ])
    expectFailure(run("decrypt -k key", { input }), 1, cause);
});

const asText = (bytes, encoding: string) => `${new TextDecoder(encoding).decode(bytes)}\r\n`;
const marked = (bytes) => `\ufeff${asText(bytes, "ibm866")}`;

test.each([
  ["UTF-16 text", (bytes) => Buffer.from(marked(bytes), "utf16le")],
  ["UTF-16 text", (bytes) => Buffer.from(asText(bytes, "utf-8"), "utf16le").swap16()],
  ["UTF-8 text with a byte order mark", (bytes) => Buffer.from(marked(bytes))],
  ["UTF-8 or ASCII text", (bytes) => Buffer.from(asText(bytes, "utf-8"))],
  ["UTF-8 or ASCII text", (bytes) => Buffer.from(asText(bytes, "latin1"))],
  ["UTF-8 or ASCII text", (bytes) => bytes.map((byte) => (byte < 128 ? byte : 0x3f))],
])("ciphertext that was rewritten as %s is called that (%#)", (form, rewrite) => {
  for (const [kind, name, command] of [
    ["a stream", "delirium-v1", "decrypt -k key"],
    ["a stream", "dumbo-v1", "inspect"],
    ["an envelope", "envelope-keyring-message-v1", "decrypt -k key"],
    ["an envelope", "envelope-passphrase-stream-v1", "inspect"],
  ]) {
    const input = rewrite(readFileSync(`test/fixtures/${name}.lwc`));
    const cause = new RegExp(`${kind} that was rewritten as ${form}, .*PowerShell.*UNSUPPORTED`);
    expectFailure(run(command, { input }), 1, cause);
  }
});

test("a stream that was cut where it is still valid UTF-8 is not called rewritten", () =>
  expectFailure(run("inspect", { input: "lwc-strm\x01\x01\x10\0é" }), 1, /TRUNCATED/));

test("white space in a text takes no memory of its own", () => {
  write("spaced", `4QEDAAAAAAcA${"a\n".repeat(8e6)}AAAA`);
  const env = { NODE_OPTIONS: "--max-old-space-size=64" };
  expect(String(run("inspect spaced", { env }).stdout)).toMatch(/needs +key id 7/);
});

test("what is read into memory has a limit, which a stream has not", async () => {
  const sealed = await seal(await ringOf(), "message", message.subarray(0, 100));
  for (const [start, size, cause] of [
    [sealed, 2 ** 30 + 1, /one message.*1024 MiB.*TOO_LARGE/],
    [sealed.toString("base64url"), 2 ** 28 + 1, /text.*256 MiB.*TOO_LARGE/],
  ]) {
    write("large", start);
    truncateSync(at("large"), size);
    expectFailure(run("decrypt -k key large"), 1, cause);
  }
  write("large", await seal(await ringOf(), "stream"));
  truncateSync(at("large"), 2 ** 30 + 1);
  expect(run("decrypt -k key large").stderr).toMatch(/AUTHENTICATION_FAILED/);
});

describe("--range", () => {
  test("includes both ends, and may end but not begin beyond the plaintext", () => {
    run("encrypt -k key plain -o sealed --chunk-size 256");
    for (const [range, start, end] of [
      ["0-0", 0, 1],
      ["255-512", 255, 513],
      ["299999-", 299_999],
      [`1-${"9".repeat(400)}`, 1],
    ])
      expectPlaintext(run(`decrypt -k key sealed --range ${range}`), message.subarray(start, end));
    expectFailure(run("decrypt -k key sealed --range 300000- -o part"), 1, /has 300000 bytes/);
    expect(listing()).toEqual(["key", "plain", "sealed"]);
  });

  test("works on a file that is shorter than one read, and on text", async () => {
    const sealed = await seal(await ringOf(), "stream", message.subarray(0, 9));
    for (const content of [sealed, sealed.toString("base64")]) {
      write("sealed", content);
      expectPlaintext(run("decrypt -k key sealed --range 2-4"), message.subarray(2, 5));
    }
  });

  test("minds damage only in its own chunks and the last, and then leaves no file", async () => {
    const plaintext = Buffer.concat(Array(8).fill(message));
    const sealed = await seal(await ringOf(), "stream", plaintext);
    write("sealed", withBitFlipped(sealed, 8 * 2e6));
    expect(run("decrypt -k key sealed --range 5-1500000 -o part").status).toBe(0);
    expect(sha256(read("part"))).toBe(sha256(plaintext.subarray(5, 1_500_001)));
    expectFailure(run("decrypt -k key sealed --range 5- -o rest"), 1, /AUTHENTICATION_FAILED/);
    write("sealed", sealed.subarray(0, -1));
    expectFailure(run("decrypt -k key sealed --range 0-9 -o rest"), 1, /AUTHENTICATION_FAILED/);
    expect(listing()).toEqual(["key", "part", "plain", "sealed"]);
  });

  test.each([
    ["=-5", /FIRST-LAST or FIRST-/],
    ["=0-1k", /FIRST-LAST or FIRST-/],
    ["=0-1,5-6", /FIRST-LAST or FIRST-/],
    ["=5-4", /ends before it begins/],
    ["=0-1", /needs a file.*not a pipe/],
  ])("%s is refused on a pipe", (value, cause) =>
    expectFailure(run(`decrypt -k key --range${value}`), 2, cause),
  );
});

describe.skipIf(process.platform !== "linux")("on Linux", () => {
  test("--range seeks in a file on standard input, and reads little of it", async () => {
    const plaintext = Buffer.concat(Array(20).fill(message));
    write("sealed", await seal(await ringOf(), "stream", plaintext, { chunkSize: 4096 }));
    // A shell's count takes in that of each child that has ended.
    function bytesRead(flags: string) {
      const { stdout } = shell(`$LWC decrypt -k key ${flags} < sealed > part; cat /proc/$$/io`);
      return Number(/rchar: (\d+)/.exec(stdout)[1]);
    }
    const forLoading = bytesRead("--help");
    expect(bytesRead("--range 0-") - forLoading).toBeGreaterThan(plaintext.length);
    expect(bytesRead("--range 3000000-3000009") - forLoading).toBeLessThan(65536);
    expect(hex(read("part"))).toBe(hex(plaintext.subarray(3_000_000, 3_000_010)));
  });

  test("endless text on a pipe is refused", () =>
    expectFailure(shell("(printf 4QEDAA; cat /dev/zero) | $LWC inspect"), 1, /TOO_LARGE/));
});
