import { once } from "node:events";
import { statSync } from "node:fs";
import { constants } from "node:os";
import { describe, expect, test } from "vitest";
import {
  at,
  listing,
  message,
  read,
  run,
  shell,
  stalled,
  useScratchFolder,
  write,
} from "../support/cli.js";
import { sha256 } from "../support/vectors.js";

useScratchFolder();

const KEY_LINE = /^[\da-f]{32}\n$/;

/** Runs the program with Node's `fs` changed by `patch`: no real disk fails on request. */
function patched(patch: string, args: string) {
  write(
    "patch.cjs",
    `const fs = require("node:fs");
     const failure = (code) =>
       Object.assign(new Error(code), { code, errno: -require("node:os").constants.errno[code] });
     ${patch};
     require("node:module").syncBuiltinESMExports();`,
  );
  return shell(`umask 22; node -r ./patch.cjs $LWC ${args}`);
}

/** Gives each sync's file, with what its folder held then. `code` fails those of folders. */
function syncsOf(args: string, code?: string) {
  const { status, stderr } = patched(
    `const { fsync } = fs;
     fs.fsync = (fd, done) => {
       const isFolder = fs.fstatSync(fd).isDirectory();
       const name = fs.readlinkSync("/proc/self/fd/" + fd).split("/").pop();
       const names = fs.readdirSync("sub").map((each) => each.split(".").pop());
       console.error(isFolder ? name : "file", "with", names.sort().join());
       if (isFolder && ${code !== undefined}) done(failure("${code}"));
       else fsync(fd, done);
     }`,
    args,
  );
  return [status, ...stderr.trim().split("\n")];
}

/** Some machines keep a core dump beside the files. */
function expectUntouched() {
  expect(listing().filter((name) => !name.startsWith("core"))).toEqual(["key", "plain"]);
  expect(sha256(read("plain"))).toBe(sha256(message));
}

describe.skipIf(process.platform !== "linux")("on Linux", () => {
  test.each([
    ["keygen -o sub/out", "", "file with partial"],
    ["encrypt -k key plain -o link -f", ": > sub/out; ln -s sub/out link", "file with out,partial"],
    ["encrypt -k key plain > sub/out", "", "file with out"],
  ])("%s syncs the file, and then its folder", (args, before, first) => {
    shell(`mkdir sub; ${before}`);
    expect(syncsOf(args)).toEqual([0, first, "sub with out"]);
  });

  test.each([
    ["EINVAL", 0, /^file with out$/],
    ["EIO", 1, /is complete, but may not outlast.*i\/o error/],
  ])("a folder's %s gives exit code %i, and the file stays", (code, status, last) => {
    shell("mkdir sub");
    expect(syncsOf("keygen -o sub/out", code)).toEqual([
      status,
      "file with partial",
      "sub with out",
      expect.stringMatching(last),
    ]);
    expect(String(read("sub/out"))).toMatch(KEY_LINE);
  });

  test("a folder that cannot be read takes output", () => {
    // Root reads any folder, unless it gives up that right.
    const drop =
      process.getuid() === 0 ? "setpriv --bounding-set=-dac_override,-dac_read_search" : "";
    const { stdout } = shell(
      `mkdir -m 300 box; ${drop} ls box || echo unreadable; ${drop} $LWC keygen -o box/k; echo $?; chmod 700 box`,
    );
    expect([stdout, String(read("box/k"))]).toEqual([
      "unreadable\n0\n",
      expect.stringMatching(KEY_LINE),
    ]);
  });

  const numbered = (names: string) =>
    names.split(" ").map((name) => [name, constants.signals[`SIG${name}`]]);

  test.each(numbered("HUP INT QUIT ABRT USR2 ALRM TERM STKFLT XCPU VTALRM PROF IO PWR SYS"))(
    "SIG%s ends the program only once the partial file is gone",
    async (name, number) => {
      const child = await stalled("-o", "plain", "-f");
      // With the sweeper stopped, only the program itself can remove it.
      const sweeper = Number(shell(`cat /proc/${child.pid}/task/${child.pid}/children`).stdout);
      expect(sweeper).toBeGreaterThan(1);
      process.kill(sweeper, "SIGSTOP");
      child.kill(number);
      expect(await once(child, "exit")).toEqual([null, `SIG${name}`]);
      expectUntouched();
    },
  );

  test.each([...numbered("ILL TRAP BUS FPE KILL SEGV"), ["RTMIN", 34], ["RTMAX", 64]])(
    "SIG%s to the whole job leaves no partial file either",
    async (_, number) => {
      const child = await stalled("-o", "plain", "-f");
      process.kill(-child.pid, number);
      await once(child, "close");
      expectUntouched();
    },
  );

  test("a profiler's SIGPROF does not end the program", () => {
    expect(shell("node --cpu-prof $LWC encrypt -k key plain -o sealed").status).toBe(0);
    expect(sha256(run("decrypt -k key sealed").stdout)).toBe(sha256(message));
  });

  test("output needs no shell", () => {
    const patch = `const processes = require("node:child_process"), { spawn } = processes;
      processes.spawn = (_, ...rest) => spawn("./missing", ...rest)`;
    expect(patched(patch, "keygen -o out")).toMatchObject({ status: 0, stderr: "" });
    expect(String(read("out"))).toMatch(KEY_LINE);
  });

  test.each(["> new", "-o /dev/stdout >> new"])("keygen %s makes the file private", (redirect) => {
    expect(shell(`umask 0; $LWC keygen ${redirect}`).status).toBe(0);
    expect(statSync(at("new")).mode & 0o777).toBe(0o600);
    expect(String(read("new"))).toMatch(KEY_LINE);
  });

  test.each(['throw failure("EPERM")', ""])(
    "keygen writes nothing to a file that stays open to others (%#)",
    (body) => {
      expect(patched(`fs.fchmodSync = () => { ${body} }`, "keygen > new")).toMatchObject({
        status: 1,
        stderr: expect.stringMatching(/mode cannot be changed/),
      });
      expect(read("new")).toHaveLength(0);
    },
  );
});
