import { once } from "node:events";
import * as fs from "node:fs";
import { describe, expect, test } from "vitest";
import {
  at,
  KEY,
  listing,
  message,
  read,
  run,
  shell,
  stalled,
  useScratchFolder,
} from "../support/cli.js";
import { withBitFlipped } from "../support/conformance.js";
import { FIXTURE } from "../support/streams.js";
import { hex, sha256 } from "../support/vectors.js";

useScratchFolder();

test.each(["delirium", "dumbo", "jumbo", "xoodyak", "ascon-aead128"])(
  "%s round-trips a file, and its fixture opens",
  (name) => {
    expect(run(`encrypt -k key plain -o sealed -a ${name} --chunk-size 1024`)).toMatchObject({
      status: 0,
      stderr: "",
    });
    const facts = { version: 1, algorithm: name, chunkSize: 1024, plaintextLength: message.length };
    expect(JSON.parse(run("inspect sealed --json").stdout)).toEqual(facts);
    expect(String(run("inspect", { input: read("sealed") }).stdout)).toMatch(
      /plaintext +300000 bytes/,
    );
    expect(run("decrypt -k key sealed -o opened").status).toBe(0);
    expect(sha256(read("opened"))).toBe(sha256(message));
    expect(listing()).toEqual(["key", "opened", "plain", "sealed"]);

    const options = {
      input: fs.readFileSync(FIXTURE.pathOf(name)),
      env: { MY_KEY: hex(FIXTURE.key) },
    };
    expect(hex(run("decrypt - --key-env MY_KEY --associated-data fixture", options).stdout)).toBe(
      hex(FIXTURE.message),
    );
  },
);

test.each([0, 300_000])(
  "%i bytes go through pipes, with the key in the environment or in UTF-16",
  (length) => {
    fs.writeFileSync(at("key"), `\ufeff${KEY}\r\n`, "utf16le");
    const sealed = run("encrypt", {
      input: message.subarray(0, length),
      env: { ELEPHANT_LWC_KEY: KEY },
    }).stdout;
    const { stdout, status } = run("decrypt -k key", { input: sealed });
    expect([sha256(stdout), status]).toEqual([sha256(message.subarray(0, length)), 0]);
  },
);

test("a key file may be a JWK, and a variable may have kept its quotes", () => {
  const k = Buffer.from(KEY, "hex").toString("base64url");
  fs.writeFileSync(at("key"), JSON.stringify({ kty: "oct", k }));
  const input = run("encrypt -k key plain").stdout;
  const { stdout } = run("decrypt", { input, env: { ELEPHANT_LWC_KEY: `"${KEY}"` } });
  expect(sha256(stdout)).toBe(sha256(message));
});

test("an existing file is replaced only with --force, and the key file never", () => {
  for (const args of ["keygen -o key", "encrypt -k key plain -o plain"]) {
    expect(run(args)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/exists.*--force/),
    });
  }
  expect(run("encrypt -k key plain -o ./key -f").status).toBe(2);
  expect(run("encrypt -k key plain -o plain -f").status).toBe(0);
  expect(run("decrypt -k key plain -o plain -f").status).toBe(0);
  expect([String(read("key")), sha256(read("plain"))]).toEqual([`${KEY}\n`, sha256(message)]);
});

test("a failed decryption names its cause and leaves the folder as it was", () => {
  const sealed = run("encrypt -k key plain").stdout;
  for (const [input, args, cause] of [
    [withBitFlipped(sealed, 2e6), "-k key", /AUTHENTICATION_FAILED/],
    [sealed.subarray(0, 84 + 65552), "-k key", /TRUNCATED/],
    [sealed, "-k key --associated-data other", /associated data/],
    [sealed, "", /WRONG_KEY/],
    [message, "-k key", /UNSUPPORTED_FORMAT/],
  ]) {
    const { status, stderr } = run(`decrypt ${args} -o plain -f`, {
      input,
      env: { ELEPHANT_LWC_KEY: "00".repeat(16) },
    });
    expect([status, stderr]).toEqual([1, expect.stringMatching(cause)]);
    expect([listing(), sha256(read("plain"))]).toEqual([["key", "plain"], sha256(message)]);
  }
});

test.each([
  ["", 2, /command is missing/],
  ["seal", 2, /no command "seal"/],
  ["encrypt plain", 2, /no key/],
  [`encrypt --key=${KEY}`, 2, /must come from --key-file/],
  [`encrypt -k ${KEY}`, 2, /not the key itself/],
  [`encrypt --key-env ${KEY}`, 2, /looks like a key/],
  [`encrypt -k key ${KEY}`, 1, /looks like a key/],
  ["encrypt -k key plain sealed", 2, /one input/],
  ["encrypt -k key -k key", 2, /twice/],
  ["encrypt -k", 2, /argument missing/],
  ["encrypt -k key --fast", 2, /no option "--fast"/],
  ["encrypt -k key -a aes", 2, /no algorithm "aes"/],
  ["encrypt -k key --chunk-size 1000", 2, /256, 512/],
  ["decrypt -k key -a dumbo", 2, /does not take --algorithm/],
  ["encrypt -k plain", 1, /key file "plain".*too long/],
  ["encrypt -k key \x1b[2J", 1, /read "\\u\{1b\}\[2J": no such file/],
  ["encrypt -k key .", 1, /is a folder/],
  ["encrypt -k key plain -o .", 1, /is a folder/],
  ["encrypt -k key plain -o missing/sealed", 1, /write "missing\/sealed": no such file/],
])("wrong use is explained (%#)", (args, code, reason) => {
  const { status, stdout, stderr } = run(args);
  expect([status, stdout.length, stderr]).toEqual([code, 0, expect.stringMatching(reason)]);
  expect(stderr).not.toContain(KEY);
});

test("help and version go to standard output", () => {
  expect(String(run("encrypt --help").stdout)).toMatch(/^Usage:/m);
  expect(String(run("--version").stdout)).toMatch(/^\d+\.\d+\.\d+\n$/);
});

test("a file that appears meanwhile is not replaced either", async () => {
  const child = await stalled("-o", "sealed");
  fs.writeFileSync(at("sealed"), "mine");
  child.stdin.end();
  expect(await once(child, "exit")).toEqual([1, null]);
  expect([listing(), String(read("sealed"))]).toEqual([["key", "plain", "sealed"], "mine"]);
});

describe.skipIf(process.platform !== "linux")("on Linux", () => {
  test("keys are fresh, and they and plaintext are private", () => {
    shell(
      "$LWC keygen -o a; $LWC keygen -o key -f; $LWC encrypt -k a plain | $LWC decrypt -k a -o opened",
    );
    expect(String(read("a"))).toMatch(/^[\da-f]{32}\n$/);
    expect(read("a")).not.toEqual(read("key"));
    for (const name of ["a", "key", "opened"])
      expect(fs.statSync(at(name)).mode & 0o777).toBe(0o600);
  });

  test("a write that fails is reported, and leaves no partial file", () => {
    expect(shell("ulimit -f 100; $LWC encrypt -k key plain -o plain -f")).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/write "plain": file too large/),
    });
    expect([listing(), sha256(read("plain"))]).toEqual([["key", "plain"], sha256(message)]);
    expect(shell("$LWC encrypt -k key plain > /dev/full")).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/no space left/),
    });
    expect(shell("ulimit -f 1; head -c 600 plain | $LWC encrypt -k key > short").status).toBe(1);
  });

  test("links and pipes are written through, not replaced", () => {
    shell(
      "ln -s plain link; mkfifo pipe; $LWC encrypt -k key link -o link -f; cat pipe > opened & $LWC decrypt -k key plain -o pipe; wait",
    );
    expect([fs.lstatSync(at("link")).isSymbolicLink(), fs.statSync(at("pipe")).isFIFO()]).toEqual([
      true,
      true,
    ]);
    expect(sha256(read("opened"))).toBe(sha256(message));
  });

  test("a reader that leaves early gets no complaint, and a folder is no empty input", () => {
    expect(shell("($LWC encrypt -k key plain; echo $? >&2) | head -c 8")).toMatchObject({
      stdout: "lwc-strm",
      stderr: "141\n",
    });
    expect(shell("$LWC encrypt -k key < .").status).toBe(1);
  });

  test.each([
    ["$LWC encrypt -k key plain 1< .", 1, /write standard output/],
    ["cat key | $LWC encrypt -k /dev/stdin -o sealed", 2, /both the key and the data/],
    [`$LWC encrypt -k key plain --associated-data "$(printf '\\351')"`, 2, /UTF-8/],
    ["ln -s nowhere link; $LWC encrypt -k key plain -o link -f", 1, /link to nothing/],
    [
      "mkfifo pipe; exec 3<> pipe; printf 'foreign%092d' 0 >&3; timeout 60 $LWC inspect pipe",
      1,
      /UNSUPPORTED_FORMAT/,
    ],
  ])("%s fails", (script, status, reason) => {
    expect(shell(script)).toMatchObject({ status, stderr: expect.stringMatching(reason) });
  });

  test("/dev/stdout is standard output, and a named pipe is input", () => {
    shell(
      "printf old > log; mkfifo pipe; $LWC encrypt -k key plain > pipe & $LWC decrypt -k key pipe -o /dev/stdout -f >> log",
    );
    expect(sha256(read("log"))).toBe(sha256("old", message));
  });

  const onTerminal = (command: string) => shell(`script -qec '${command}' /dev/null < /dev/null`);

  test("a terminal gets no ciphertext", () => {
    for (const flags of ["", "-o /dev/tty"]) {
      const { status, stdout } = onTerminal(`$LWC encrypt -k key plain ${flags}`);
      expect([status, stdout]).toEqual([
        2,
        expect.stringMatching(/^elephant-lwc: Ciphertext is not written/),
      ]);
    }
  });

  test("a terminal gets a progress bar, unless --quiet", () => {
    fs.writeFileSync(at("large"), "");
    fs.truncateSync(at("large"), 1e8);
    const command = "$LWC encrypt -k key -a jumbo large -o /dev/null";
    expect(onTerminal(command).stdout).toMatch(/\[#*-+\] +\d+% .* MB\/s/);
    expect(onTerminal(`${command} -q`)).toMatchObject({ status: 0, stdout: "" });
  });
});
