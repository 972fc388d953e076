import { spawnSync } from "node:child_process";
import { beforeAll, expect, test } from "vitest";
import { buildFuzzers, FOLDER, optionsFor, TARGETS } from "./fuzzers.js";

const RUNS = { kernels: 600, hashing: 600, decryption: 600, streams: 200, envelopes: 600 };

function fuzz(target: string, fault = "") {
  // A control stops when it is found. How soon depends on the processor's back ends.
  const runs = RUNS[target] * (fault ? 20 : 1);
  const options = [...optionsFor(target), "-seed=1", `-runs=${runs}`];
  // Naming the frames of a control's crash would take longer than finding it.
  const quiet = fault && { ASAN_OPTIONS: "symbolize=0", UBSAN_OPTIONS: "symbolize=0" };
  return spawnSync(FOLDER + target, [...options, "-print_funcs=0"], {
    env: { ...process.env, ...quiet, LWC_FUZZ_FAULT: fault },
    encoding: "utf8",
  });
}

beforeAll(buildFuzzers, 600_000);

test.each([
  // Decryption refuses the wrong bytes.
  ["kernels", "wrong-kernel", /kernels.c.*broken promise: (are_equal|m->status|.*decrypt_many)/],
  ["kernels", "wrong-lane", /kernels.c.*broken promise: are_equal/],
  ["kernels", "overrun", /AddressSanitizer: heap-buffer-overflow/],
  ["kernels", "misaligned-load", /runtime error: load of misaligned address/],
  ["hashing", "idle-ratchet", /hashing.c.*broken promise: are_equal/],
  ["hashing", "lost-piece", /hashing.c.*broken promise: are_equal/],
  ["decryption", "accepted-forgery", /broken promise: m->status/],
  ["decryption", "forged-lane", /broken promise: .*decrypt_many|broken promise: m->status/],
  ["decryption", "unwiped-byte", /broken promise: has_no_plaintext/],
  ["decryption", "unverified-run", /broken promise: is_all.*UNTOUCHED/],
  ["streams", "accepted-truncation", /broken promise: status != LWC_OK/],
  ["streams", "unwiped-buffer", /broken promise: is_all.*buffer/],
  ["envelopes", "header-overrun", /AddressSanitizer: heap-buffer-overflow/],
  ["envelopes", "ignored-commitment", /envelopes.c.*broken promise: status == expected/],
  ["envelopes", "any-cost", /envelopes.c.*broken promise: status == expected/],
])("the %s target finds the planted fault %s", (target, fault, report) => {
  const { status, stderr } = fuzz(target, fault);
  expect(stderr).toMatch(report);
  expect(status).not.toBe(0);
});

test.each(TARGETS)("the %s target finds nothing in the library", (target) => {
  const { status, stderr } = fuzz(target);
  expect(status, stderr).toBe(0);
  expect(stderr).toContain(`Done ${RUNS[target]} runs`);
});
