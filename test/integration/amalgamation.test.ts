/** What `npm run export:c` writes, compiled for every processor. */
import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { ALGORITHMS } from "../../native/tools/algorithms.js";
import { modelEncrypt } from "../model/aead.js";
import { shell } from "../support/shell.js";
import { hex } from "../support/vectors.js";
import {
  clangFor,
  expectNoResidue,
  expectRightAnswers,
  gccFor,
  MACHINES,
  OLDEST_CLANG,
} from "./programs.js";

const scratch = mkdtempSync(join(tmpdir(), "lwc-amalgamation-"));
afterAll(() => rmSync(scratch, { recursive: true }));

const folder = join(scratch, "libraries/elephant-lwc");
const exportTo = (args: string) => shell(`npm run --silent export:c -- ${args}`, resolve("."));
exportTo(`"${folder}"`);

const { host, aarch64, m0plus, m3, rv32, avr } = MACHINES;
const WARNINGS = "-Wall -Wextra -Wconversion -Wshadow -Wvla -Werror";
const read = (path: string): string => readFileSync(join(folder, path), "utf8");

function compile(compiler: string): string {
  // The assembler's remarks are no errors, even with -Werror.
  expect(shell(`${compiler} -std=c11 ${WARNINGS} -c "${folder}/src/lwc.c" 2>&1`, scratch)).toBe("");
  return join(scratch, "lwc.o");
}

test("the export overwrites nothing, and says how it is called", () => {
  expect(() => exportTo(`"${folder}"`)).toThrow(/ended with 1:\n.* exists/);
  expect(() => exportTo("")).toThrow(/ended with 2:\nUsage/);
});

describe("with every switch on", () => {
  test.each([host, m0plus, m3, rv32].map((machine) => [machine.target.preset, machine] as const))(
    "GCC's build for %s gives right answers, and leaves no secret on the stack",
    (_, machine) => {
      const object = compile(`${gccFor(machine)} -O2 -DLWC_WITH_RESEARCH=1`);
      expectRightAnswers(machine, object);
      // The single file has no NIST interface.
      expectNoResidue(machine, object, "-DWITHOUT_NIST");
    },
  );

  test("GCC's build for AVR gives right answers", () => {
    expectRightAnswers(avr, compile(`${gccFor(avr)} -Os -DLWC_WITH_RESEARCH=1`));
  });

  test("Clang finds registers for every operand on AVR", () => {
    expect(() => compile(`${clangFor(avr, 19)} -Os -DLWC_WITH_RESEARCH=1`)).not.toThrow();
  });

  test(`Clang ${OLDEST_CLANG}'s build for AArch64 gives right answers on every back end`, () => {
    const object = compile(`${clangFor(aarch64, OLDEST_CLANG)} -O2 -DLWC_WITH_RESEARCH=1`);
    expect(expectRightAnswers(aarch64, object)).toEqual(["neon-sha3", "neon-aes", "neon"]);
  });

  test.each([
    gccFor(aarch64),
    ...[host, aarch64, m0plus, m3, rv32].map((machine) => clangFor(machine, 19)),
    ...[host, m3, rv32].map((machine) => clangFor(machine, OLDEST_CLANG)),
  ])("%s has no warning", (compiler) => {
    expect(() => compile(`${compiler} -O2 -DLWC_WITH_RESEARCH=1 -fsyntax-only`)).not.toThrow();
  });
});

test.each(["c++", "clang++-19"])("%s takes the header, with C linkage", (compiler) => {
  const input = "#include <lwc.h>\nvoid f(void *p) { lwc_wipe(p, 1); }";
  writeFileSync(join(scratch, "user.cpp"), input);
  shell(`${compiler} -std=c++11 ${WARNINGS} -Wpedantic -I"${folder}/src" -c user.cpp`, scratch);
  expect(shell("nm user.o", scratch)).toMatch(/U lwc_wipe$/m);
});

const SWITCHES = [...read("src/lwc.c").matchAll(/^#define (LWC_WITH_\w+) LWC_WITH_/gm)].map(
  ([, name]) => name,
);

describe("the switches", () => {
  /** Unoptimised, so that the compiler removes nothing. */
  function symbolsWith(flags: string): string[] {
    const listing = shell(`arm-none-eabi-nm "${compile(`${gccFor(m3)} ${flags}`)}"`, scratch);
    expect(listing.match(/U (lwc_|\w+__).*/g)).toBe(null);
    return listing.match(/\S+$/gm);
  }
  const only = (...names: string[]): string[] =>
    symbolsWith(`-DLWC_WITH_ALL=0 ${names.map((name) => `-DLWC_WITH_${name}=1`).join(" ")}`);
  const keysIn = (symbols: string[]): string[] =>
    symbols.filter((name) => name.endsWith("_key_init") && read("src/lwc.h").includes(` ${name}(`));

  test("there is one for each AEAD, and for all else", () => {
    const others = ["lightmac-aes", "ascon-hash", "cyclist", "stream", "keyring", "masked-dumbo"];
    const names = [...ALGORITHMS.map(({ name }) => name), ...others];
    const macros = names.map((name) => `LWC_WITH_${name.replaceAll("-", "_").toUpperCase()}`);
    expect(SWITCHES).toEqual(expect.arrayContaining(macros));
  });

  test.each(SWITCHES)("%s alone needs nothing more, and brings no other algorithm", (macro) => {
    const id = macro.replace("LWC_WITH_", "");
    const prefix = `lwc_${id.toLowerCase()}_`;
    const symbols = only(id);
    expect(symbols.some((name) => name.startsWith(prefix))).toBe(true);
    expect(keysIn(symbols).filter((name) => name !== `${prefix}key_init`)).toEqual([]);
  });

  test.each([
    ["ASCON_AEAD128", /keccak|spongent|xoodoo|aes|gift|elephant|masked|stream_|envelope|hash|v12/],
    ["DELIRIUM", /ascon|spongent|xoodoo|aes|gift|masked|envelope|dumbo|_v1_/],
    ["DUMBO", /keccak|spongent176|spongent192|jumbo/],
    ["LIGHTMAC_GIFT", /aes|sundae|colm/],
  ])("with only %s, nothing is left of the others' kernels and modes", (id, others) => {
    expect(only(id).filter((name) => others.test(name))).toEqual([]);
  });

  test("a stream or an envelope needs its own switch and its algorithm's", () => {
    const tables = (symbols: string[]) =>
      symbols.filter((name) => /^lwc_(stream|envelope)_(dumbo|xoodyak)$/.test(name));
    expect(tables(only("STREAM", "XOODYAK"))).toEqual(["lwc_stream_xoodyak"]);
    expect(tables(only("KEYRING", "DUMBO"))).toEqual(["lwc_envelope_dumbo"]);
  });

  test("by default all is there but research, and one can be turned off", () => {
    const keys = keysIn(symbolsWith("-DLWC_WITH_JUMBO=0"));
    const has = (id: string) => keys.includes(`lwc_${id}_key_init`);
    expect(["dumbo", "masked_jumbo", "jumbo", "colm0"].filter(has)).toEqual([
      "dumbo",
      "masked_jumbo",
    ]);
  });
});

// Neither system is here, so stand-ins print what their commands are given.
test.each([
  [
    "zephyr/",
    [
      "zephyr_library_named",
      "zephyr_library_sources",
      "zephyr_include_directories",
      "zephyr_library_compile_options",
      "zephyr_library_compile_definitions",
    ],
  ],
  ["", ["idf_component_register", "target_compile_options", "target_compile_definitions"]],
])(
  "%sKconfig offers every switch, and its CMake file passes on those chosen",
  (place, commands) => {
    expect(read(`${place}Kconfig`).match(/(?<=config )LWC_WITH_\w+/g)).toEqual(SWITCHES);
    const script = [
      ...commands.map((name) => `function(${name})\nmessage(STATUS "\${ARGV}")\nendfunction()`),
      ...["LWC", "LWC_SIZE_PROFILE", "LWC_WITH_DUMBO"].map((name) => `set(CONFIG_${name} y)`),
      `include("${folder}/${place}CMakeLists.txt")`,
    ];
    writeFileSync(
      join(scratch, "system.cmake"),
      ["cmake_policy(VERSION 3.20)", ...script].join("\n"),
    );
    const printed = shell("cmake -P system.cmake", scratch);
    expect(printed.match(/LWC_\w+=\d/g)).toEqual([
      "LWC_SIZE_PROFILE=1",
      "LWC_WITH_DUMBO=1",
      "LWC_WITH_ALL=0",
    ]);
    expect(read(place + /[\w./]+\.c\b/.exec(printed)[0])).toContain("lwc_wipe");
  },
);

/** The first lines on the serial port, which simavr prints in colour and with dots for their ends. */
async function serialLines(program: string, count: number): Promise<string[]> {
  const board = spawn("simavr", ["-m", "atmega328p", "-f", "16000000", program], {
    timeout: 20_000,
  });
  onTestFinished(() => void board.kill());
  let [printed, lines] = ["", []];
  for await (const piece of board.stderr) {
    printed += piece;
    lines = printed.match(/(?<=\[32m).*(?=\.\.\n)/g) ?? [];
    if (lines.length >= count) break;
  }
  return lines.slice(0, count);
}

test("the Arduino example builds for an Uno, and seals, opens and refuses on it", async () => {
  mkdirSync(join(scratch, "uno"));
  const options = [
    "-hardware /usr/share/arduino/hardware -hardware /usr/share/arduino-builder -tools /usr/bin",
    `-libraries libraries -build-path "${scratch}/uno" -fqbn arduino:avr:uno -warnings all`,
    // Without it, Debian 12's core does not compile with Debian 12's compiler.
    "-prefs compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__",
  ];
  const sketch = `${folder}/examples/SealAndOpen/SealAndOpen.ino`;
  const log = shell(`arduino-builder -compile ${options.join(" ")} "${sketch}" 2>&1`, scratch);
  expect(log.match(/.*(lwc|SealAndOpen).*warning.*|^warning.*/gim)).toBe(null);

  const [nonce, key] = [new Uint8Array(16), Uint8Array.from({ length: 16 }, (_, i) => i)];
  const inputs = { key, nonce, ad: new Uint8Array(), message: Buffer.from("21.5 C") };
  const packet = hex(nonce) + hex(modelEncrypt("ascon-aead128", inputs));
  const lines = await serialLines(join(scratch, "uno/SealAndOpen.ino.elf"), 3);
  expect(lines).toEqual([packet.toUpperCase(), "21.5 C", "refused"]);
});
