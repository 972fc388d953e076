/** Sizes, which are exact, and the benchmark's own workings. Its speed figures are not judged here. */
import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { footprint } from "../../native/tools/footprint.js";
import { built, command } from "../../native/tools/targets.js";
import { shell } from "../support/shell.js";
import { target } from "./targets.js";

const bench = (args: string) => shell(`node --import tsx native/bench/main.ts ${args}`, ".");

function deliriumOn(preset: string) {
  const [{ counts }] = JSON.parse(bench(`--json ${preset}`));
  return counts.find(({ algorithm }) => algorithm === "delirium");
}

test.each(["cortex-m0plus", "cortex-m3"])(
  "%s runs Delirium at full speed in 1,280 bytes of stack",
  (preset) => {
    const { stackBytes } = deliriumOn(preset);
    expect(stackBytes).toBeGreaterThan(500);
    expect(stackBytes).toBeLessThanOrEqual(1280);
  },
);

// Cortex-M3 spends its further half a KiB on a kernel that is four times as fast.
test.each([
  ["cortex-m3-size", 3072],
  ["rv32imac-size", 2560],
])(
  "%s holds Delirium in %i bytes of flash and 320 of stack, and with a keyring in 5.5 KiB and 768",
  (preset, mostFlash) => {
    const { flashBytes, stackBytes, keyring } = deliriumOn(preset);
    expect(flashBytes).toBeGreaterThan(1000);
    expect(flashBytes).toBeLessThanOrEqual(mostFlash);
    expect(stackBytes).toBeGreaterThan(100);
    expect(stackBytes).toBeLessThanOrEqual(320);
    expect(keyring.flashBytes).toBeGreaterThan(flashBytes + 1000);
    expect(keyring.flashBytes).toBeLessThanOrEqual(5632);
    expect(keyring.stackBytes).toBeGreaterThan(stackBytes);
    expect(keyring.stackBytes).toBeLessThanOrEqual(768);
  },
);

describe.each(["cortex-m3", "rv32imac", "aarch64"])("%s", (preset) => {
  const { toolPrefix } = target(preset);
  const library = shell(`${toolPrefix}nm -j "${built(target(preset), "liblwc.a")}"`, ".");

  test.each([
    ["delirium", /keccak/, "spongent dumbo jumbo xoodoo ascon"],
    ["xoodyak", /xoodoo/, "keccak spongent elephant ascon cyclist lwc_keyring lwc_xof"],
    ["ascon-aead128", /ascon/, "keccak xoodoo _v12 _options lwc_xof"],
    ["dumbo", /spongent160/, "keccak spongent176 delirium jumbo aes_ gift"],
    ["keyring-delirium", /lwc_xof/, "spongent dumbo jumbo xoodoo ascon_aead ascon_hash"],
    ["sundae-gift-96", /gift/, "keccak spongent aes_ colm lightmac"],
  ])("a program that uses %s links nothing else", (algorithm, own, others) => {
    const symbols = footprint(target(preset), algorithm).symbols.join();
    expect(symbols).toMatch(own);
    for (const word of `${others} lwc_stream crypt_many elephant_run_many _update _seek`.split(
      " ",
    )) {
      expect(library, "a word that names nothing is always absent").toContain(word);
      expect(symbols).not.toContain(word);
    }
  });

  test("only a 64-bit library has packets in lanes, and single messages do not link them", () => {
    expect(library.includes("lwc_run_packets")).toBe(preset === "aarch64");
    expect(footprint(target(preset), "delirium").symbols).not.toContain("lwc_run_packets");
  });
});

test("the benchmark names the emulator and its unit, and refuses an unknown target", () => {
  expect(bench("riscv64")).toMatch(
    /^riscv64: instructions .*\nqemu.*16 B +64 B +a byte at 1 KiB.*jumbo +scalar/s,
  );
  expect(() => bench("z80")).toThrow(/There is no target z80/);
});

test.each(["cortex-m0plus", "cortex-m3", "cortex-m4", "rv32imac", "avr", "aarch64", "riscv64"])(
  "the counter of %s is exact",
  (preset) => {
    const printed = execFileSync(...command(target(preset), "test/counter", [], { counts: true }), {
      stdio: "pipe",
    });
    expect(String(printed)).toBe(preset === "avr" ? "600000" : "200000");
  },
);

test("every masked AND, refresh and comparison draws its own randomness", () => {
  const [{ masking }] = JSON.parse(bench("--json cortex-m3"));
  const drawn = (name: string, job: string) =>
    masking.find(({ algorithm, work }) => algorithm === name && work === job).randomBytes;
  // The key's new shares, and then rounds × bytes for each of three permutations.
  expect(["delirium", "dumbo", "jumbo"].map((name) => drawn(name, "encrypt 16 B"))).toEqual([
    28 + 3 * 18 * 40,
    20 + 3 * 80 * 24,
    24 + 3 * 90 * 24,
  ]);
  // Key and state; 45 and 32 permutations; the ciphertext's shares; the comparison; the second pass.
  expect(drawn("xoodyak", "decrypt 1 KiB")).toBe(16 + 48 + (45 + 32) * 12 * 48 + 1024 + 32 + 48);
});
