/** Counters cross 2^31 and 2^32 where a size_t has 32 bits. test/c/counters.c has the formats. */
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { delimiter } from "node:path";
import { setTimeout } from "node:timers/promises";
import { beforeAll, describe, expect, test } from "vitest";
import { built, HOST, NATIVE } from "../../native/tools/targets.js";
import { modelEncrypt } from "../model/aead.js";
import { BLOCK_MODELS } from "../model/block-modes.js";
import { keccak200, rotateLeft, spongent } from "../model/permutations.js";
import { run } from "../support/native.js";
import { IS_ENDURANCE } from "../support/settings.js";
import {
  BLOCK_MODES,
  counting,
  hex,
  isV1,
  MACS,
  oncePerName,
  WITH_STREAMS,
} from "../support/vectors.js";
import { target } from "./targets.js";

const TEXT = Uint8Array.from({ length: 600 }, (_, i) => i);
const EMPTY = new Uint8Array();
const [OK, TRUNCATED, TOO_LARGE] = [0, 6, 7];

const xor = (a, b) => a.map((byte, i) => byte ^ b[i]);
const fitted = (bytes, length: number) => Uint8Array.from({ length }, (_, i) => bytes[i] ?? 0);
const bigEndian = (value: number, length: number) =>
  Buffer.from(value.toString(16).padStart(2 * length, "0"), "hex");
const word = (value: number) => bigEndian(value, 8).reverse();
const cut = (bytes, size: number) =>
  Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) =>
    bytes.slice(i * size, (i + 1) * size),
  );

/** The last whole unit before 2^31 bytes, and before 2^32. */
const byteEdges = (unit: number) => [31, 32].map((bits) => Math.ceil(2 ** bits / unit) - 1);

const spongentFeedback = (turn: number, tap: number) => (s) =>
  rotateLeft(s[0], turn) ^ (s[3] << 7) ^ (s[tap] >> 7);

/** Block length, tag length, permutation and the masks' recurrence. */
const ELEPHANTS = {
  delirium: [25, 16, keccak200, (s) => rotateLeft(s[0], 1) ^ rotateLeft(s[2], 1) ^ (s[13] << 1)],
  dumbo: [20, 8, (block) => spongent(block, 80, 0x75), spongentFeedback(3, 13)],
  jumbo: [22, 8, (block) => spongent(block, 90, 0x45), spongentFeedback(1, 19)],
  jumbo192: [24, 8, (block) => spongent(block, 100, 0x47), spongentFeedback(1, 7)],
};
const ELEPHANT_NAMES = [...Object.keys(ELEPHANTS), "delirium-v1", "dumbo-v1", "jumbo-v1"];

/** Powers of the step's matrix, which share nothing with the library's polynomials. */
function maskJumper(n: number, feedback) {
  const toNumber = (bytes) => BigInt(`0x${hex(bytes)}`);
  const toBytes = (value) => Buffer.from(value.toString(16).padStart(2 * n, "0"), "hex");
  const step = (mask) => Uint8Array.of(...mask.subarray(1), feedback(mask));
  const apply = (columns, value) =>
    [...value.toString(2)].reverse().reduce((sum, bit, i) => (+bit ? sum ^ columns[i] : sum), 0n);
  const powers = [
    Array.from({ length: 8 * n }, (_, i) => toNumber(step(toBytes(1n << BigInt(i))))),
  ];
  while (powers.length <= 32) powers.push(powers.at(-1).map((c, _, last) => apply(last, c)));
  return (first, steps: number, count: number) => {
    const taken = powers.filter((_, bit) => Math.floor(steps / 2 ** bit) % 2);
    const start = taken.reduce((value, power) => apply(power, value), toNumber(first));
    const masks = [Uint8Array.from(toBytes(start))];
    while (masks.length < count) masks.push(step(masks.at(-1)));
    return masks;
  };
}

function seeking(name: string) {
  const [n, tagLength, permute, feedback] = ELEPHANTS[name.split("-")[0]];
  const masksFrom = maskJumper(n, feedback);
  const encipher = (mask, block) => xor(permute(xor(fitted(block, n), mask)), mask);
  const first = permute(fitted(counting(16), n));
  const nonceBlock = fitted([...counting(12), 1], n);
  const near = masksFrom(first, 0, 3);
  const expected = (block: number) => {
    const x = masksFrom(first, block, TEXT.length / n + 3);
    const [y, z] = [1, 2].map((gap) => x.slice(gap).map((mask, i) => xor(mask, x[i])));
    const [textMasks, sumMasks] = isV1(name) ? [x, y] : [y, z];
    const ciphertext = cut(TEXT, n).flatMap((piece, i) => [
      ...xor(piece, encipher(textMasks[i], counting(12))),
    ]);
    const sum = cut([...ciphertext, 1], n)
      .map((piece, i) => encipher(sumMasks[i], piece))
      .reduce(xor);
    const tag = isV1(name)
      ? xor(sum, encipher(xor(near[0], near[2]), nonceBlock))
      : encipher(first, xor(sum, nonceBlock));
    return [Uint8Array.from(ciphertext), tag.slice(0, tagLength)];
  };
  // The fork begins before each edge and the seek lands after it, but a block's index has 32 bits.
  return { positions: [...byteEdges(n), 2 ** 31 - 2, 2 ** 32 - 6], expected };
}

function numbering(name: string) {
  const cipher = BLOCK_MODELS[name === "lightmac-aes" ? "aes128" : "giftb128"];
  const [inner, outer] = cut(counting(32), 16);
  const expected = (before: number) => {
    const blocks = cut(TEXT, 8).flatMap((chunk, i) => [...bigEndian(before + i + 1, 8), ...chunk]);
    const terms = cut(cipher({ key: inner, message: Uint8Array.from(blocks) }), 16);
    return [cipher({ key: outer, message: terms.reduce(xor, fitted([0x80], 16)) })];
  };
  return { positions: [...byteEdges(8), 2 ** 31 - 1, 2 ** 32 - 1].map((at) => at - 4), expected };
}

function streaming(name: string) {
  const id = ["dumbo", "jumbo", "delirium", "xoodyak", "ascon-aead128"].indexOf(name) + 1;
  const encrypt = (key, nonce, message) =>
    modelEncrypt(name, { key, nonce: fitted(nonce, id > 3 ? 16 : 12), ad: EMPTY, message });
  const header = Uint8Array.of(...Buffer.from("lwc-strm"), 1, id, 8, 0, ...counting(24));
  const derived = cut(header, 12).reduce(
    (key, nonce) => encrypt(key.slice(0, 16), nonce, new Uint8Array(28)),
    counting(16),
  );
  const expected = (index: number) => {
    const texts = cut(TEXT, 256).slice(0, 2 ** 32 - 1 - index);
    const chunks = texts.map((text, i) =>
      encrypt(derived.slice(0, 16), xor(derived.slice(16, 28), bigEndian(index + i + 1, 12)), text),
    );
    const [written, read] = texts.length === 3 ? [OK, OK] : [TOO_LARGE, TRUNCATED];
    return [word(written), ...chunks, ...texts, word(read)];
  };
  // The last two end on the highest number, and would pass it.
  return { positions: [...byteEdges(256), 2 ** 31 - 2, 2 ** 32 - 4, 2 ** 32 - 3], expected };
}

function measuring(name: string) {
  const tagLength = ELEPHANTS[name.split("-")[0]]?.[1] ?? 16;
  const grown = (length: number) =>
    length + tagLength * (name === "colm127" ? Math.ceil(length / 2032) : 1);
  let longest = 0;
  for (let step = 2 ** 31; step >= 1; step /= 2)
    if (grown(longest + step) < 2 ** 32) longest += step;
  const expected = (length: number) =>
    (length > longest ? [0, 0] : [grown(length), length]).map(word);
  return { positions: [2 ** 31 - 1, 2 ** 31, longest, longest + 1, 2 ** 32 - 1], expected };
}

const BOARDS = ["cortex-m0plus", "cortex-m3", "cortex-m3-size", "rv32imac", "rv32imac-size"];
const AEADS = [...ELEPHANT_NAMES, "xoodyak", "ascon-aead128", ...BLOCK_MODES];

/** The control has its fault in the first algorithm of each row. */
describe.each([
  ["seek", "Elephant forks and seeks", seeking, ELEPHANT_NAMES, BOARDS],
  ["chunks", "LightMAC numbers its chunks", numbering, MACS, BOARDS],
  ["stream", "streams number their chunks, up to the limit", streaming, WITH_STREAMS, BOARDS],
  ["lengths", "lengths are exact or 0", measuring, AEADS, ["cortex-m3", "rv32imac"]],
])("%s: %s", (task, _, model, names, boards) => {
  function outputOf(board: string, program: string, name: string, positions: number[]) {
    const input = Buffer.concat(positions.map(word));
    const { stdout, stderr, status } = run(target(board), `test/${program}`, [task, name], input);
    expect({ stderr, status }).toEqual({ stderr: "", status: 0 });
    return hex(stdout);
  }

  test("a count of bytes that wraps is noticed, and only past 2^32", () => {
    const { positions, expected } = model(names[0]);
    const isRight = (position: number) =>
      outputOf("cortex-m3", "counters-faulty", names[0], [position]) ===
      hex(Buffer.concat(expected(position)));
    expect(isRight(positions[0])).toBe(true);
    expect(isRight(positions[task === "lengths" ? 4 : 1])).toBe(false);
  });

  test.each(names)("%s is right on both sides of 2^31 and 2^32", (name) => {
    const { positions, expected } = model(name);
    const wanted = hex(Buffer.concat(positions.flatMap(expected)));
    for (const board of boards)
      expect(outputOf(board, "counters", name, positions), board).toBe(wanted);
  });
});

describe.runIf(IS_ENDURANCE)("over 4 GiB in one message", () => {
  const HOUR = 3_600_000;
  const folder = built(HOST, "endurance");
  const path = [`${NATIVE}../.toolchain/bin`, process.env.PATH].join(delimiter);
  const tool = (name: string, args: string[]) =>
    execFileSync(name, args, { cwd: folder, env: { ...process.env, PATH: path } });

  beforeAll(() => {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder);
    const sources = ["src", "arch/portable", "arch/simd128"]
      .flatMap((part) => readdirSync(NATIVE + part, { recursive: true }).map((f) => `${part}/${f}`))
      .filter((file) => file.endsWith(".c"))
      .concat("harness/algorithms.c", "harness/board/string.c")
      .concat("../test/c/counters_endurance.c", "../test/c/counters_faults.c");
    // Emscripten's own Clang: version 19 crashes on the vector kernels.
    const llvm = String(tool("em-config", ["LLVM_ROOT"])).trim();
    tool(`${llvm}/clang`, [
      ...["--target=wasm32", "-c", "-O2", "-msimd128", "-mbulk-memory", "-ffreestanding"],
      ...["include", "src", "arch", "harness", "harness/board"].map((part) => `-I${NATIVE}${part}`),
      ...sources.map((file) => NATIVE + file),
    ]);
    const link = [
      ...["--no-entry", "--export=endure", "--export=__heap_base", "--allow-undefined"],
      ...["-z", "stack-size=262144", ...readdirSync(folder)],
    ];
    tool(`${llvm}/wasm-ld`, [...link, "-o", "right.wasm"]);
    tool(`${llvm}/wasm-ld`, [...link, "-o", "faulty.wasm", "--wrap=lwc_lightmac_aes_update"]);
  }, HOUR);

  function onWasm32(name: string, file = "right.wasm") {
    const module = new WebAssembly.Module(readFileSync(`${folder}/${file}`));
    let output = "";
    const env = {
      board_write(at: number, length: number) {
        output += hex(new Uint8Array(exports.memory.buffer, at, length));
      },
      board_fail: () => expect.fail("A call failed."),
    };
    const { exports } = new WebAssembly.Instance(module, { env });
    exports.memory.grow(1);
    Buffer.from(exports.memory.buffer).write(`${name}\0`, exports.__heap_base.value);
    exports.endure(exports.__heap_base.value);
    return output;
  }

  const onHost = oncePerName((name: string) => {
    const { stdout, status } = run(HOST, "test/counters-endurance", [name]);
    expect(status).toBe(0);
    return hex(stdout);
  });

  test("a count of bytes that wraps is noticed", { timeout: HOUR }, () => {
    const expected = onHost("lightmac-aes");
    expect(onWasm32("lightmac-aes", "faulty.wasm")).not.toBe(expected);
  });

  test.each([
    ...["lightmac-aes", "ascon-aead128", "delirium", "colm127", "stream", "xoodyak", "hash"],
    ...["colm0", "lightmac-gift", ...ELEPHANT_NAMES.slice(1)],
  ])("%s gives the same on wasm32 as on this machine", { timeout: HOUR }, async (name) => {
    // Lets the reporter show the result before, since the rest blocks for minutes.
    await setTimeout(500);
    const expected = onHost(name);
    expect(onWasm32(name)).toBe(expected);
  });
});
