import { once } from "node:events";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { BINARY } from "../support/addon.js";
import { message, PASSPHRASE, run, start, useScratchFolder, write } from "../support/cli.js";

useScratchFolder();

test.each(["-k key", "--passphrase-file pass"])(
  "with %s, both ways run on the add-on",
  async (lock) => {
    write("pass", PASSPHRASE);
    const inputs = { encrypt: message, decrypt: run(`encrypt ${lock} plain`).stdout };
    for (const [command, input] of Object.entries(inputs)) {
      const child = start(command, ...lock.split(" "));
      child.stdin.write(input);
      await once(child.stdout, "data");
      expect(readFileSync(`/proc/${child.pid}/maps`, "utf8")).toContain(BINARY);
      child.stdin.end();
      expect(await once(child, "close")).toEqual([0, null]);
    }
  },
);
