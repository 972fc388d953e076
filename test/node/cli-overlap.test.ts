import { once } from "node:events";
import { connect, createServer } from "node:net";
import { buffer } from "node:stream/consumers";
import { delirium } from "elephant-lwc";
import { encryptStream } from "elephant-lwc/stream";
import { beforeEach, describe, expect, onTestFinished, test } from "vitest";
import {
  at,
  KEY,
  message,
  onTerminal,
  read,
  run,
  shell,
  startOn,
  useScratchFolder,
  write,
} from "../support/cli.js";
import { sha256 } from "../support/vectors.js";

useScratchFolder();

const key = await delirium.importKey(Buffer.from(KEY, "hex"));
const sealed = await buffer(new Blob([message]).stream().pipeThrough(encryptStream(key)));
const digests = () => ["key", "pass", "plain", "sealed"].map((name) => sha256(read(name)));
const opened = (input) => sha256(run("decrypt -k key", { input }).stdout);

/** The limits end a command that feeds on its own output. */
const limited = (script: string) =>
  shell(`ulimit -f 4000; lwc() { timeout 60 $LWC "$@"; }; ${script}`);

describe.skipIf(process.platform !== "linux")("on Linux", () => {
  beforeEach(() => {
    write("sealed", sealed);
    write("pass", "a passphrase\n");
  });

  test.each([
    ["lwc encrypt -k key plain >> plain", /into the input file/],
    ["lwc encrypt -k key < plain 1<> plain", /into the input file/],
    ["ln plain hard; lwc encrypt -k key hard -o - >> plain", /into the input file/],
    ["ln -s plain soft; lwc encrypt -k key plain -o /dev/stdout >> soft", /into the input file/],
    ["lwc encrypt -k key /dev/fd/4 -o /dev/fd/3 -f 3>> plain 4< plain", /into the input file/],
    ["ln -s /dev/stdin in; lwc encrypt -k key -o in -f < plain", /into the input file/],
    ["mkfifo pipe; lwc encrypt -k key pipe -o pipe 3<> pipe", /into the input file/],
    ["lwc decrypt -k key sealed 1<> sealed", /into the input file/],
    ["lwc decrypt -k key sealed --range 0-9 -o sealed -f", /only a range/],
    ["lwc inspect sealed >> sealed", /into the input file/],
    ["lwc encrypt -k key plain >> key", /into the key file/],
    ["lwc encrypt -k /dev/stdin plain < key >> key", /into the key file/],
    ["lwc encrypt -k key --help -o other >> key", /into the key file/],
    ["ln key hard; lwc decrypt -k key sealed -o hard -f", /replace the key file/],
    ["lwc encrypt -k key key -o key -f", /replace the key file/],
    ["lwc encrypt --passphrase-file pass plain -o /dev/fd/3 -f 3>> pass", /passphrase file/],
    [": > new; lwc encrypt -k key new > new", /shell's > empties/],
    [": > new; lwc encrypt -k key new -o out 2> new", /^$/],
    ["lwc encrypt -k key plain >> plain 2>&1", /^$/],
    ["lwc encrypt --fast --key-file=key 2>> key", /^$/],
  ])("%s is refused, and changes nothing", (script, cause) => {
    const before = digests();
    expect(limited(script)).toMatchObject({ status: 2, stderr: expect.stringMatching(cause) });
    expect(digests()).toEqual(before);
  });

  test("a descriptor that is not open is no way to the files that get opened", () => {
    expect(limited("lwc encrypt -k key plain -o /dev/fd/99 -f")).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/no such descriptor/),
    });
  });

  test("link/.. leads where the system says, not to the key beside the link", () => {
    const script =
      "mkdir -p a/b; ln -s a/b link; : > a/key; lwc encrypt -k key plain -o link/../key -f";
    expect(limited(script).status).toBe(0);
    expect([String(read("key")), opened(read("a/key"))]).toEqual([`${KEY}\n`, sha256(message)]);
  });

  test("a message that would land in the key file goes to the terminal", async () => {
    expect(await onTerminal("$LWC decrypt -k key plain 2>> key")).toMatchObject({
      status: 1,
      shown: expect.stringMatching(/UNSUPPORTED_FORMAT/),
    });
    expect(String(read("key"))).toBe(`${KEY}\n`);
  });

  test("a script may encrypt its own log", () => {
    expect(limited("lwc encrypt -k key plain -o out >> plain 2>&1").status).toBe(0);
    expect([sha256(read("plain")), opened(read("out"))]).toEqual(Array(2).fill(sha256(message)));
  });

  test("/dev/null and a terminal may be both ends", async () => {
    expect(limited("lwc encrypt -k key < /dev/null > /dev/null 2>&1").status).toBe(0);
    const command = "printf '? '; $LWC decrypt -k /dev/tty sealed --range 0-0 -o /dev/tty";
    expect(await onTerminal(command, [["? ", `${KEY}\r\x04`]])).toMatchObject({ status: 0 });
  });

  test("a socket may be both ends", async () => {
    const server = createServer({ pauseOnConnect: true }).listen(at("socket"));
    onTestFinished(() => void server.close());
    const client = connect(at("socket")).end(message);
    const [socket] = await once(server, "connection");
    const exited = once(startOn([socket, socket, "inherit"], "encrypt", "-k", "key"), "exit");
    socket.destroy();
    expect([opened(await buffer(client)), await exited]).toEqual([sha256(message), [0, null]]);
  });
});
