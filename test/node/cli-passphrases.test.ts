import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createPassphraseKey } from "elephant-lwc/passphrase";
import { beforeEach, describe, expect, test, vi } from "vitest";
import {
  KEY,
  listing,
  message,
  onTerminal,
  PASSPHRASE,
  read,
  run,
  shell,
  start,
  useScratchFolder,
  write,
} from "../support/cli.js";
import { sha256 } from "../support/vectors.js";

const FILES = ["key", "note", "pass", "plain"];
const lockOf = (passphrase = PASSPHRASE) => createPassphraseKey(passphrase, { cost: 10 });
const utf16 = (text: string) => Buffer.from(text, "utf16le");

useScratchFolder();
beforeEach(async () => {
  write("pass", `${PASSPHRASE}\n`);
  write("note", await (await lockOf()).sealText("a note\n"));
});

function expectNote({ status, stdout, stderr }) {
  expect([status, String(stdout), stderr]).toEqual([0, "a note\n", ""]);
}

test.each([
  ["no line ending", PASSPHRASE],
  ["a byte order mark and CRLF", `\ufeff${PASSPHRASE}\r\n`],
  ["UTF-16LE", utf16(`\ufeff${PASSPHRASE}\r\n`)],
  ["UTF-16BE", utf16(`\ufeff${PASSPHRASE}\n`).swap16()],
  ["accents apart from their letters", `${PASSPHRASE.normalize("NFD")}\n`],
])("a passphrase file may have %s", (_, content) => {
  write("pass", content);
  expectNote(run("decrypt note --passphrase-file pass"));
});

test("a variable may keep the mark and the CR of the file that filled it", () =>
  expectNote(run("decrypt note --passphrase-env P", { env: { P: `\ufeff${PASSPHRASE}\r` } })));

test("the longest passphrase fits in a UTF-16 file", async () => {
  const longest = "x".repeat(65536);
  write("note", await (await lockOf(longest)).sealText("a note\n"));
  write("pass", utf16(`\ufeff${longest}\r\n`));
  expectNote(run("decrypt note --passphrase-file pass"));
});

test.each([
  [/is empty/, "\ufeff\r\n"],
  [/several lines/, "hunter2\nhunter3\n"],
  [/several lines, counting empty ones/, "hunter2\n\n"],
  [/not valid text/, Buffer.from("hunter2é", "latin1")],
  [/UTF-16 with a byte order mark/, utf16("hunter2")],
  [/not valid text/, utf16("\ufeffhunter2\ud800")],
  [/control character/, "hunter2\x1a"],
  [/too long/, "hunter2".padEnd(65537)],
  [/too long/, message],
])("a passphrase file is refused with %s", (cause, content) => {
  write("pass", content);
  const { status, stderr } = run("encrypt plain --passphrase-file pass -o sealed");
  expect([status, stderr, listing()]).toEqual([1, expect.stringMatching(cause), FILES]);
  expect(stderr).not.toMatch(/hunter/);
});

test.each([
  ["encrypt plain --passphrase=hunter2", 2, /never one/],
  ["encrypt plain -phunter2", 2, /never one/],
  ["encrypt plain -pohunter2", 2, /never one/],
  ["encrypt plain -p --hunter2", 2, /never one/],
  ["encrypt plain -p hunter2", 2, /one input.*never one/],
  ["encrypt --passphrase hunter2", 1, /no such file.*never one/],
  ["decrypt -fp -- hunter2", 1, /no such file.*never one/],
  ["-p hunter2 decrypt", 2, /command is missing.*never one/],
  ["encrypt plain --passphrase-file hunter2", 1, /no such file.*name of a file/],
  ["encrypt plain --passphrase-env hunter2", 2, /--passphrase-env names is not set/],
  ["encrypt plain --passphrase-env EMPTY", 1, /variable "EMPTY": it is empty/],
  ["encrypt plain -p", 2, /no terminal.*--passphrase-file.*--passphrase-env/],
  ["encrypt plain -p -k key", 2, /--key-file or --passphrase, not both/],
  ["decrypt note --passphrase-env P --passphrase-file pass", 2, /not both/],
  ["encrypt plain -k key --cost 10", 2, /--cost is for a passphrase/],
  ["decrypt note -k key --max-cost 10", 2, /--max-cost is for a passphrase/],
  ["decrypt note -p --context a", 2, /--context is for a key/],
  ["encrypt plain -p --cost 21", 2, /--cost takes .* 10 to 20/],
  ["decrypt note --max-cost 1e1", 2, /--max-cost takes .* 10 to 20/],
  ["encrypt plain --passphrase-file pass -o ./pass -f", 2, /replace the passphrase file/],
])("%s is refused, and no passphrase is repeated", (args, code, cause) => {
  const { status, stdout, stderr } = run(args, { env: { EMPTY: "" } });
  expect([status, stdout.length, stderr]).toEqual([code, 0, expect.stringMatching(cause)]);
  expect(stderr).not.toMatch(/hunter/);
  expect([listing(), String(read("pass"))]).toEqual([FILES, `${PASSPHRASE}\n`]);
});

describe.skipIf(process.platform !== "linux")("on Linux", () => {
  test.each([
    ["$LWC decrypt note --passphrase-file pass >> pass", 2, /into the passphrase file/],
    ["$LWC encrypt plain -k key >> key", 2, /into the key file/],
    ["cat pass | $LWC encrypt --passphrase-file /dev/stdin", 2, /both the passphrase and the data/],
    ["$LWC decrypt note --passphrase-file /dev/zero", 1, /too long/],
  ])("%s fails", (script, status, cause) => {
    expect(shell(script)).toMatchObject({ status, stderr: expect.stringMatching(cause) });
    expect(`${read("pass")}${read("key")}`).toBe(`${PASSPHRASE}\n${KEY}\n`);
  });

  test("a passphrase may come through a pipe", () =>
    expectNote(shell("cat pass | $LWC decrypt note --passphrase-file /dev/stdin")));

  test("SIGINT stops scrypt before it has filled its memory, and leaves no file", async () => {
    const child = start(..."encrypt plain --passphrase-file pass --cost 20 -o sealed".split(" "));
    const exited = once(child, "exit");
    let peakMebibytes = 0;
    const watch = setInterval(() => {
      const [, kibibytes = 0] =
        /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8")) ?? [];
      peakMebibytes = Math.max(peakMebibytes, kibibytes / 1024);
    }, 5);
    child.on("exit", () => clearInterval(watch));
    await vi.waitUntil(() => peakMebibytes > 128, { timeout: 60_000, interval: 5 });
    child.kill("SIGINT");
    expect([await exited, listing()]).toEqual([[null, "SIGINT"], FILES]);
    expect(peakMebibytes).toBeLessThan(1024);
  });

  describe("a terminal", () => {
    const ENCRYPT = "$LWC encrypt -p --cost 10 -q -o sealed";
    const NEW = "New passphrase: ";
    const AGAIN = "The same again: ";
    const LINE = `${PASSPHRASE}\r`;

    async function expectSealed() {
      const file = await (await lockOf()).openStream(read("sealed"));
      expect(sha256(await file.read(0, file.size))).toBe(sha256(message));
    }

    test("control: an echo and a changed mode are seen", async () =>
      expect(await onTerminal("printf '? '; read x; stty -echo", [["? ", "typed\r"]])).toEqual({
        shown: "? typed\n",
        status: 0,
        isRestored: false,
      }));

    test.each(["xterm", "dumb"])(
      "of type %s is asked twice without echo, while the data comes through a pipe",
      async (TERM) => {
        const steps = [
          [NEW, `wrong\x15${PASSPHRASE}é🐘\x7f\b\r`],
          [AGAIN, `\x1b[200~${PASSPHRASE}\x1b[201~\r`],
        ];
        expect(await onTerminal(`cat plain | ${ENCRYPT}`, steps, { TERM })).toEqual({
          shown: `${NEW}\n${AGAIN}\n`,
          status: 0,
          isRestored: true,
        });
        await expectSealed();
      },
    );

    test("takes both lines in one paste", async () => {
      await onTerminal(`${ENCRYPT} plain`, [[NEW, `${PASSPHRASE}\r\n`.repeat(2)]]);
      await expectSealed();
    });

    test("is asked by decrypt unprompted, even if the default variable has a key", async () => {
      const steps = [["Passphrase: ", LINE]];
      expect(await onTerminal("cat note | $LWC decrypt", steps, { ELEPHANT_LWC_KEY: KEY })).toEqual(
        {
          shown: "Passphrase: \na note\n",
          status: 0,
          isRestored: true,
        },
      );
    });

    const terminate = () => process.kill(Number(read("plain")), "SIGTERM");

    test.each([
      ["Ctrl-C", `hunter2\x03${LINE}${LINE}`, 130, /^New passphrase: \n$/],
      ["Ctrl-D", "\x04", 1, /No passphrase was entered/],
      ["Ctrl-Z and an empty line", "\x1a\r", 1, /it is empty/],
      ["two lines that differ", "hunter2\rhunter3\r", 1, /differ/],
      ["Latin-1", Buffer.from("hunter2é!\r", "latin1"), 1, /not valid text/],
      ["SIGTERM", terminate, 143, /^New passphrase: /],
    ])("is restored after %s, and no file is left", async (_, keys, status, shown) => {
      const command = `sh -c 'echo $$ > plain; exec ${ENCRYPT} plain'`;
      const result = await onTerminal(command, [[NEW, keys]]);
      expect(result).toEqual({ shown: expect.stringMatching(shown), status, isRestored: true });
      expect(result.shown).not.toMatch(/hunter/);
      expect(listing()).toEqual(FILES);
    });

    test("that is closed ends the program by SIGHUP, and no file is left", async () => {
      // The shell outlives the terminal, so the program learns of it from its input alone.
      const command = `trap '' HUP; ${ENCRYPT} plain; echo $? > status`;
      await onTerminal(command, [[NEW, (script) => script.kill("SIGKILL")]]);
      await expect.poll(() => String(read("status"))).toBe("129\n");
      expect(listing()).toEqual([...FILES, "status"]);
    });

    test("ends a whole loop at Ctrl-C", async () => {
      const command = "sh -c 'for i in 1 2; do $LWC decrypt note; done'";
      expect(await onTerminal(command, [["Passphrase: ", "\x03"]])).toMatchObject({ status: 130 });
    });

    test.each([
      ["encrypt -p missing -o sealed", /no such file/],
      ["encrypt -p plain", /Ciphertext is not written/],
      ["encrypt -p plain -o missing/sealed", /no such file/],
      ["decrypt note -o plain", /already exists/],
      ["decrypt -p plain", /UNSUPPORTED_FORMAT/],
    ])("is not asked by %s", async (args, cause) => {
      const { shown } = await onTerminal(`$LWC ${args}`);
      expect(shown).toMatch(/^elephant-lwc: /);
      expect(shown).toMatch(cause);
    });
  });
});
