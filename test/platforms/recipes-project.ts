/** The code blocks of docs/recipes.md, as the files of a user's project. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { buffer, text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { CURRENT_NODE } from "./project.js";

export const PAGE = readFileSync("docs/recipes.md", "utf8");

/** By the name on their first line. */
export const BLOCKS = Object.fromEntries(
  Array.from(PAGE.matchAll(/```js\n(\/\/ (\S+)\n.*?)```/gs), ([, code, name]) => [name, code]),
);

/** A block with a planted fault. */
export function faulty(name: string, right: string, wrong: string) {
  if (!BLOCKS[name].includes(right)) throw new Error(`${name} no longer has ${right}`);
  return { [name]: BLOCKS[name].replace(right, wrong) };
}

/** It lasts for one test. */
export function projectWith(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "lwc-recipes-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(resolve("."), join(folder, "node_modules/elephant-lwc"));
  const all = { "package.json": '{ "type": "module" }', ...BLOCKS, ...files };
  for (const [name, content] of Object.entries(all)) writeFileSync(join(folder, name), content);
  return folder;
}

/** The current Node, with a channel for messages, and with `env` as its whole environment. */
export function start(cwd: string, env: object, ...args: string[]) {
  const stdio = ["ignore", "pipe", "pipe", "ipc"];
  const child = spawn(CURRENT_NODE, args, { cwd, env, stdio });
  const ended = Promise.all([once(child, "exit"), buffer(child.stdout), text(child.stderr)]).then(
    ([[status], stdout, stderr]) => ({ status, stdout, stderr }),
  );
  onTestFinished(async () => {
    child.kill();
    await ended;
  });
  async function nextMessage() {
    const first = await Promise.race([once(child, "message"), ended]);
    if (Array.isArray(first)) return first[0];
    throw new Error(`${args.join(" ")} ended with ${first.status}:\n${first.stderr}`);
  }
  return { child, ended, nextMessage };
}

/** Serves on loopback for one test, and gives the URL. */
export async function listen(handle) {
  const server = createServer(handle).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}
