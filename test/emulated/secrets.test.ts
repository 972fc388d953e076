/** Constant time and a clean stack on the other targets, in the very library that each preset builds. */
import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { command, EMULATED } from "../../native/tools/targets.js";
import { expectCleanStack, expectEverySubject } from "./scenarios.js";

describe.each(EMULATED)("$preset", (target) => {
  test("the library leaves no secret on the stack, and keeps to <lwc/stack.h>", () =>
    expectCleanStack(target));

  /** The seeds give secrets of zeros and mixed ones, and forge a tag's first and last bytes. */
  function traces(...args: string[]) {
    return [0, 79].map((seed) => {
      const traced = command(target, "secrets/timing-roomy", args, {
        plugin: "../test/security/secrets/trace_plugin.c",
      });
      const { stdout, stderr, status } = spawnSync(...traced, { input: Uint8Array.of(seed) });
      expect(status).toBe(0);
      if (args.length === 0) expectEverySubject(stdout);
      return /\d+ events, digest \w+/.exec(String(stderr))[0];
    });
  }

  test("other secrets change the controls' instructions or addresses, but not the library's", () => {
    for (const control of ["branch", "table"]) expect(new Set(traces(control)).size).toBe(2);
    const [first, second] = traces();
    expect(second).toBe(first);
  });
});
