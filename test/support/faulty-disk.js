/**
 * Loaded into the service before it starts. It writes each change to the disk into the file
 * `$LWC_FAULTS/trace`, and breaks those that `$LWC_FAULTS/fault` names:
 *
 *     write     writes to the counters fail
 *     short     they take at most 100 bytes at a time
 *     sync      syncs fail, after the data has reached the kernel
 *     slow      syncs take half a second
 *     kill N    the process is killed in place of change number N, or halfway through a write
 */
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { basename, join } from "node:path";
import { setTimeout } from "node:timers/promises";

const control = process.env.LWC_FAULTS;
const { writeSync } = fs;
const { open, rename } = fs.promises;
const trace = fs.openSync(join(control, "trace"), "a");
const names = new Map();
const fault = () => fs.readFileSync(join(control, "fault"), "utf8");
const failure = () => Object.assign(new Error("EIO: i/o error"), { code: "EIO" });
let changes = 0;

function note(action, name, lastAct = () => {}) {
  if (fault() === `kill ${changes++}`) {
    lastAct();
    process.kill(process.pid, "SIGKILL");
  }
  writeSync(trace, `${action} ${name.replace(/^.*\.(partial|lwc)$/, "$1")}\n`);
}

fs.writeSync = (fd, bytes, offset, length, position) => {
  if (names.get(fd) !== "counters") return writeSync(fd, bytes, offset, length, position);
  if (fault() === "write") throw failure();
  note("write", "counters");
  return writeSync(
    fd,
    bytes,
    offset,
    fault() === "short" ? Math.min(length, 100) : length,
    position,
  );
};

fs.promises.rename = (from, to) => {
  note("rename", basename(to));
  return rename(from, to);
};

fs.promises.open = async (path, flags = "r", mode = undefined) => {
  const name = basename(path);
  if (/[wa]/.test(flags)) note("create", name);
  const file = await open(path, flags, mode);
  names.set(file.fd, name);
  const { writeFile } = file;
  file.writeFile = (bytes) => {
    note("write", name, () => writeSync(file.fd, bytes, 0, bytes.length >> 1));
    return writeFile.call(file, bytes);
  };
  for (const method of ["sync", "datasync"]) {
    const sync = file[method];
    file[method] = async () => {
      if (fault() === "sync") throw failure();
      if (fault() === "slow") await setTimeout(500);
      await sync.call(file);
      note("sync", name);
    };
  }
  return file;
};

syncBuiltinESMExports();
