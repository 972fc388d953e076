/** What a call leaves on the native stack must be the same for any secret, and fit a worker's. */
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { describe, expect, inject, test } from "vitest";
import { addon, FAMILIES } from "../support/addon.js";
import { IS_SANITIZED } from "../support/settings.js";
import { seededBytes } from "../support/vectors.js";

const DEPTH = 256 * 1024;
/** Of the 192 KiB that Node keeps for native code when a worker's JavaScript has used all it may. */
const MOST_STACK = 160 * 1024;
const ROWS = { elephant: 3, sponge: 2, ascon_options: 26, block: 11 };
const [DECRYPTS, ENDS, HAS_BOTH] = [1, 4, 24];
const SECRETS = ["one", "other"].map((seed) => seededBytes(seed, 200_000));

function tagLengthOf(family: string, row: number) {
  if (family === "ascon_options") return 4 + (row % 13);
  return family === "elephant" && row > 0 ? 8 : 16;
}

// Optimised JavaScript has other frames, which would move every stack address between two runs.
setFlagsFromString("--no-turbofan");
setFlagsFromString("--no-maglev");

const path = join(inject("scratch"), `probe-${process.pid}.node`);
const flags = ["-O2", "-shared", "-fPIC", "-Wl,-z,now", "-Idist/addon/node-api"];
execFileSync("gcc", [...flags, "test/addon/stack_probe.c", "-o", path]);
const probe = createRequire(import.meta.url)(path);
const copy = new ArrayBuffer(DEPTH);

/**
 * Runs `scenario` under each secret, and gives the names of the calls that left different bytes
 * below Node's own frames, and the greatest depth. V8's pointers may differ by chance, but not
 * every time.
 */
function residueOf(scenario, attempts = 3) {
  const [first, second] = SECRETS.map((secret) => {
    const stacks = [];
    scenario(secret, (name: string, call, ...args) => {
      const result = probe.residue(copy, call, ...args);
      stacks.push({ name, stack: Buffer.from(copy.slice()) });
      return result;
    });
    return stacks;
  });
  let leaks = first
    .filter(({ stack }, i) => !stack.equals(second[i].stack))
    .map(({ name }) => name);
  if (leaks.length > 0 && attempts > 1) {
    const again = residueOf(scenario, attempts - 1).leaks;
    leaks = leaks.filter((name) => again.includes(name));
  }
  const depths = first.map(({ stack }) => DEPTH - stack.findIndex((byte) => byte !== 0xa5));
  return { leaks, depth: Math.max(...depths) };
}

// ASan gives frames another shape, and keeps its own records on them.
describe.skipIf(IS_SANITIZED).each(FAMILIES)("the %s family", (name) => {
  const family = addon[name];
  const window = new ArrayBuffer(family.window_bytes);
  const dataAt = family.data_address(window);
  const data = new Uint8Array(window, dataAt);
  const keyRoom = 16 * Math.ceil(family.key_bytes / 16);
  const parcel = new Uint8Array(family.data_bytes);
  const page = new Uint8Array(128 * (4 + keyRoom));
  const [zeros, buckets] = [new ArrayBuffer(200), Int32Array.of(1, 0).buffer];

  /** Fills the window with `secret`, and makes its start a key. */
  function putKey(row: number, secret) {
    data.set(secret);
    family.step(window, row, 16, 0, 0, 0, family.steps.indexOf("expand_key"));
    return data.slice(0, family.key_bytes);
  }

  /** The parcel's records. Item i lies at `i * stride`, after its nonce. */
  function writeRecords(key, count: number, stride: number, length: number) {
    const words = new Int32Array(parcel.buffer);
    let end = count * stride;
    for (let i = 0; i < count; i++, end += 28 + keyRoom) {
      words.set([end, i * stride, i * stride + 16, length, 0, 9, i * stride + 16], end / 4);
      parcel.set(key, end + 28);
    }
    return end;
  }

  function batches(row: number, secret, run) {
    const key = putKey(row, secret);
    for (const [wanted, length] of [
      [600, 40],
      [5, 3000],
    ]) {
      const stride = length + 80;
      const count = Math.min(wanted, Math.floor(parcel.length / (stride + 28 + keyRoom)));
      const go = (decrypts: number, length: number) => {
        const lengths = [count, writeRecords(key, count, stride, length), count * stride];
        run(
          `many ${count} ${decrypts}`,
          family.run_many,
          window,
          row,
          decrypts,
          0,
          ...lengths,
          parcel.buffer,
        );
        return data[count * stride];
      };
      parcel.set(secret.subarray(0, count * stride));
      expect(go(0, length)).toBe(0);
      for (let at = 0; at < count * stride; at += stride)
        parcel.set(data.subarray(at + 16, at + stride), at + 16);
      go(1, length + tagLengthOf(name, row));
    }
  }

  /** Forty items under the key in slot 0, whose index is 0. */
  function records(row: number, secret, run) {
    page.set(secret.subarray(0, keyRoom), 4);
    const numbers = [row, 0, 40, 0, 0, 12, 0, 0, 0, 0];
    const buffers = [parcel.buffer, zeros, zeros, zeros, zeros, buckets, page.buffer];
    expect(run("records", family.add_records, window, ...numbers, ...buffers)).toBe(0);
    expect(parcel.subarray(28, 28 + keyRoom)).toEqual(page.subarray(4, 4 + keyRoom));
  }

  function wholes(row: number, secret, run) {
    for (const length of [0, 40, 700, 60_000]) {
      putKey(row, secret);
      const statuses = [0, 1, 1].map((decrypts, i) =>
        run(`whole ${length} ${i}`, family.run_whole, window, row, decrypts, length, 99),
      );
      expect(statuses.slice(0, 2)).toEqual([0, 0]);
    }
  }

  /** Each step that makes a state, and then every other, of which those that suit it run. */
  function steps(row: number, secret, run) {
    const starts = family.steps.filter((each) => /start|write_header/.test(each));
    for (const start of starts) {
      for (const flags of [HAS_BOTH, HAS_BOTH | DECRYPTS]) {
        for (const each of [start, ...family.steps.filter((each) => !starts.includes(each))]) {
          data.set(secret);
          data.set([16, 3]);
          const length = each === start ? 100 : 20_000;
          const numbers = [row, length, length, flags | ENDS, 4096, family.steps.indexOf(each)];
          run(`${start} ${flags} ${each}`, family.step, window, ...numbers);
        }
      }
    }
  }

  test.each(Array.from({ length: ROWS[name] }, (_, row) => row))("leaves none in row %i", (row) => {
    for (const calls of [batches, records, wholes, steps]) {
      const { leaks, depth } = residueOf((secret, run) => calls(row, secret, run));
      expect(leaks).toEqual([]);
      expect(depth).toBeLessThan(MOST_STACK);
    }
  });

  test("has no further row", () => expect(family.run_whole(window, ROWS[name], 0, 0, 0)).toBe(10));

  test("control: 16 bytes that are left are caught", () => {
    const { leaks } = residueOf((secret, run) => {
      data.set(secret);
      run("leak", probe.leak, window, dataAt);
    });
    expect(leaks).toEqual(["leak"]);
  });
});
