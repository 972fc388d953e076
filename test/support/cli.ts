/** Runs the built command line as a user would, in a folder that each test gets for itself. */
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterEach, beforeEach, onTestFinished, vi } from "vitest";
import { hex, seededBytes } from "./vectors.js";

const MAIN = resolve("dist/cli/main.js");
export const KEY = hex(seededBytes("cli", 16));
export const PASSPHRASE = " Crème brûlée 🐘 ";
export const message = seededBytes("a file", 300_000);
let folder: string;

export const at = (name: string) => join(folder, name);
export const read = (name: string) => fs.readFileSync(at(name));
export const write = (name: string, data) => fs.writeFileSync(at(name), data);
export const listing = () => fs.readdirSync(folder).sort();

/** What chooses this tier's add-on, or none. */
const { PATH, ELEPHANT_LWC_NATIVE, LD_PRELOAD, ASAN_OPTIONS } = process.env;

/** A session of its own has no terminal, so nothing asks on that of whoever runs the tests. */
const settings = (more = {}) => ({
  cwd: folder,
  env: { PATH, ELEPHANT_LWC_NATIVE, LD_PRELOAD, ASAN_OPTIONS, ...more },
  detached: process.platform !== "win32",
});

/** It holds the files `key` and `plain`. */
export function useScratchFolder() {
  beforeEach(() => {
    folder = fs.mkdtempSync(join(tmpdir(), "lwc-cli-"));
    write("key", `${KEY}\n`);
    write("plain", message);
  });
  afterEach(() => fs.rmSync(folder, { recursive: true }));
}

export function run(args: string, { input = "", env = {} } = {}) {
  const words = args.split(" ").filter(Boolean);
  const result = spawnSync(process.execPath, [MAIN, ...words], { ...settings(env), input });
  return { ...result, stderr: String(result.stderr) };
}

export function startOn(stdio, ...args: string[]) {
  return spawn(process.execPath, [MAIN, ...args], { ...settings(), stdio });
}

export const start = (...args: string[]) => startOn("pipe", ...args);

/** Starts an encryption that waits for more input once its temporary file is there. */
export async function stalled(...flags: string[]) {
  const child = start("encrypt", "-k", "key", ...flags);
  onTestFinished(() => void child.kill());
  child.stdin.write(message.subarray(0, 1000));
  await vi.waitUntil(() => listing().some((name) => name.endsWith(".partial")), {
    timeout: 60_000,
    interval: 10,
  });
  return child;
}

/** `$LWC` is the program. */
export function shell(script: string) {
  return spawnSync("sh", ["-c", script], { ...settings({ LWC: MAIN }), encoding: "utf8" });
}

/**
 * Runs `command` on a pseudo-terminal. Each step waits for its prompt, and then types its keys or
 * calls its function. `isRestored` says whether the terminal's modes ended as they began.
 */
export async function onTerminal(command: string, steps = [], env = {}) {
  const script = `trap : INT; stty -g; ${command}; echo "status $?"; stty -g`;
  const child = spawn("script", ["-qec", script, "/dev/null"], settings({ LWC: MAIN, ...env }));
  onTestFinished(() => void child.kill());
  const closed = once(child, "close");
  let screen = "";
  child.stdout.setEncoding("utf8").on("data", (text) => {
    screen += text;
  });
  for (const [prompt, keys] of steps) {
    await vi.waitUntil(() => screen.endsWith(prompt), { timeout: 60_000, interval: 10 });
    if (typeof keys === "function") keys(child);
    else child.stdin.write(keys);
  }
  await closed;
  const [, before, shown, status, after] =
    /^(\S+)\n(.*)status (\d+)\n(\S+)\n$/s.exec(screen.replaceAll("\r", "")) ?? [];
  return { shown, status: Number(status), isRestored: before !== undefined && before === after };
}
