/**
 * Four interleaved Keccak-f[200] states on ARMv7-M. The state goes back and forth between two
 * buffers, a row at a time. No rotation is ever executed by itself: it stays pending until an
 * instruction can take it in its shifted operand.
 */
import { isDeepStrictEqual } from "node:util";
import { at, FIVE, LANES, origin, row } from "./keccak.js";
import { Listing } from "./listing.js";
import { operate, rotatedLeft, type Value } from "./pending.js";

/** A row of output, then the parities. Ascending, as `stm` needs. */
const OUTPUT = ["r2", "r3", "r4", "r5", "r6"];
/** A row read back, then theta's five words. */
const THETA = ["r7", "r8", "r9", "r10", "r11"];
/** Without r9, r1 takes its place, and sp that of r1. Nothing may lie below sp, so it stays put. */
const THETA_WITHOUT_R9 = ["r1", "r7", "r8", "r10", "r11"];
/** Chi's inputs. Three of them make way for outputs. */
const INPUT = ["r5", "r6", "r4", "r12", "lr"];

const BUFFER_BYTES = 100;
const CONSTANTS = `[sp, #${BUFFER_BYTES}]`;
const LAST_CONSTANT = "0xF0000000";

/** Leaves nothing pending where it can, which every column needs once for its parity. */
function xor(code: Listing, to: string, a: Value, b: Value): Value {
  return b.pending === 0 ? operate(code, "eor", to, b, a) : operate(code, "eor", to, a, b);
}

function inRegisters(registers: readonly string[], pending: readonly number[]): Value[] {
  return registers.map((register, x) => ({ register, pending: at(pending, x) }));
}

function moveOnStack(code: Listing, verb: string, registers: readonly string[], y: number): void {
  for (const x of [0, 2, 4]) {
    const moved = registers.slice(x, x + 2);
    code.emit(`${verb}${x < 4 ? "d" : ""} ${moved.join(", ")}, [sp, #${20 * y + 4 * x}]`);
  }
}

/** `buffer` points at its last row, which is also in OUTPUT, and ends at its first. */
function theta(
  code: Listing,
  buffer: string,
  pending: readonly number[],
  into: readonly string[],
): Value[] {
  code.comment("Theta");
  let parity = inRegisters(OUTPUT, row(pending, 4));
  for (const y of [3, 2, 1, 0]) {
    if (buffer === "sp") moveOnStack(code, "ldr", into, y);
    else code.emit(`ldmdb ${buffer}!, {${into.join(", ")}}`);
    parity = inRegisters(into, row(pending, y)).map((lane, x) =>
      xor(code, at(OUTPUT, x), at(parity, x), lane),
    );
  }
  return FIVE.map((x) =>
    xor(code, at(into, x), at(parity, x + 4), rotatedLeft(at(parity, x + 1), 4)),
  );
}

/** In an order that overwrites each input only after its last use. */
function chi(code: Listing, lanes: readonly Value[]): Value[] {
  const and = (x: number, to = at(OUTPUT, x)): Value =>
    operate(code, "bic", to, at(lanes, x + 2), at(lanes, x + 1));
  const add = (x: number, product: Value): Value => xor(code, at(OUTPUT, x), at(lanes, x), product);
  const [first, second] = [add(0, and(0)), add(1, and(1))];
  const [fifthProduct, fourthProduct] = [and(4), and(3)];
  const [fifth, third] = [add(4, fifthProduct), add(2, and(2, at(INPUT, 4)))];
  return [first, second, third, add(3, fourthProduct), fifth];
}

/** The loop's comparison is here, where the constant is at hand. Nothing later sets flags. */
function iota(code: Listing, lane: Value, endsLoop: boolean): void {
  code.emit(`ldr lr, ${CONSTANTS}`);
  if (endsLoop) code.emit("ldr r12, [lr, #-4]", `cmp r12, #${LAST_CONSTANT}`);
  else code.emit("ldr r12, [lr], #8", `str lr, ${CONSTANTS}`);
  operate(code, "eor", lane.register, lane, { register: "r12", pending: 0 });
}

/** Takes and returns the rotation that is pending on each lane in memory. */
function round(code: Listing, from: string, to: string, pending: readonly number[]): number[] {
  const effect = theta(code, from, pending, [from, to].includes("sp") ? THETA_WITHOUT_R9 : THETA);
  return FIVE.flatMap((y) => {
    code.comment(`Row ${y}`);
    const sources = FIVE.map((x) => origin(x + 5 * y));
    code.emit(...sources.map((lane, x) => `ldr ${at(INPUT, x)}, [${from}, #${4 * lane.from}]`));
    const lanes = sources.map((source, x) => {
      const lane = { register: at(INPUT, x), pending: at(pending, source.from) };
      return rotatedLeft(xor(code, lane.register, lane, at(effect, source.from)), 4 * source.rho);
    });
    const outputs = chi(code, lanes);
    if (y === 0) iota(code, at(outputs, 0), to === "r0");
    if (to === "sp") moveOnStack(code, "str", OUTPUT, y);
    else code.emit(`stm ${to}${y < 4 ? "!" : ""}, {${OUTPUT.join(", ")}}`);
    return outputs.map((output) => output.pending);
  });
}

function rotateRow(code: Listing, rightBy: readonly number[]): void {
  for (const [x, bits] of rightBy.entries())
    if (bits % 32 !== 0) code.emit(`ror ${at(OUTPUT, x)}, ${at(OUTPUT, x)}, #${bits}`);
}

export function keccakOnArm({ usesR9 } = { usesR9: true }): string {
  const [second, saved] = usesR9 ? ["r1", "r4-r11"] : ["sp", "r4-r8, r10, r11"];
  const none = LANES.map(() => 0);
  const pending = round(new Listing(), "r0", "r1", none);
  const outputs = `{${OUTPUT.join(", ")}}`;
  const code = new Listing();
  code.emit(".syntax unified", `push {${saved}, lr}`, `sub sp, #${BUFFER_BYTES + 8}`);
  code.emit(`str r1, ${CONSTANTS}`);
  if (usesR9) code.emit("mov r1, sp");
  code.comment("Rotate the lanes as every round leaves them");
  for (const y of FIVE) {
    code.emit(`ldm r0, ${outputs}`);
    rotateRow(code, row(pending, y));
    code.emit(`stm r0${y < 4 ? "!" : ""}, ${outputs}`);
  }
  code.emit("1:");
  const after = round(code, second, "r0", round(code, "r0", second, pending));
  if (!isDeepStrictEqual(after, pending)) throw new Error("The pending rotations do not repeat.");
  code.emit("bne 1b");
  code.comment("Settle the rotations");
  for (const y of [4, 3, 2, 1, 0]) {
    if (y < 4) code.emit(`ldmdb r0!, ${outputs}`);
    rotateRow(
      code,
      row(pending, y).map((bits) => 32 - bits),
    );
    code.emit(`stm r0, ${outputs}`);
  }
  code.emit(`add sp, #${BUFFER_BYTES + 8}`, `pop {${saved}, pc}`);
  return code.asFunction(
    "keccak200_x4_rounds",
    "uint32_t state[25]",
    "const uint32_t constants[18]",
  );
}
