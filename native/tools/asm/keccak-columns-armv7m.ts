/**
 * One Keccak-f[200] state on ARMv7-M, in the layout of shared/keccak/columns.h, for the size profile.
 * Compiled C is as fast, but spills, and has its conversions unrolled. r9 may be the platform's.
 */
import { at, FIVE, origin } from "./keccak.js";
import { Listing } from "./listing.js";
import { operate, rotatedLeft, type Value } from "./pending.js";

const COLUMN = ["r1", "r2", "r3", "r4", "r5"];
const LAST = ["r6", "r7", "r8", "r10", "r11"];
const SPARE = ["r0", "r12", "lr"];

const [BLOCK, CONSTANTS] = ["[sp]", "[sp, #4]"];
const FIRST_SLOTS = 0x11111111;
const LAST_CONSTANT = 0x10000000;

const plain = (register: string): Value => ({ register, pending: 0 });

function addParity(code: Listing, x: number, scratch: string): void {
  const [column, last] = [at(COLUMN, x), at(LAST, x)];
  code.emit(`eor ${scratch}, ${column}, ${column}, lsr #2`);
  code.emit(`eors ${last}, ${scratch}`, `eor ${last}, ${last}, ${scratch}, lsr #1`);
}

/** No register is free for the parities, so each lies in its last lane until both neighbours have it. */
function theta(code: Listing): void {
  code.comment("Theta");
  const effectOf = (x: number): string => at(SPARE, x === 0 ? 0 : 2 - (x % 2));
  const restore = (x: number): void => {
    code.emit(`eors ${at(LAST, x)}, ${effectOf(x)}`);
    addParity(code, x, effectOf(x));
  };
  for (const x of FIVE) addParity(code, x, "r0");
  for (const x of FIVE) {
    const effect = effectOf(x);
    code.emit(`eor ${effect}, ${at(LAST, x + 4)}, ${at(LAST, x + 1)}, ror #28`);
    code.emit(`and ${effect}, #${FIRST_SLOTS}`, `rsb ${effect}, ${effect}, ${effect}, lsl #4`);
    code.emit(`eors ${at(COLUMN, x)}, ${effect}`);
    if (x > 1) restore(x - 1);
  }
  for (const x of [4, 0]) restore(x);
}

function settle(code: Listing, to: string, { register, pending }: Value): void {
  if (pending > 0) code.emit(`rors ${to}, ${register}, #${32 - pending}`);
  else if (to !== register) code.emit(`mov ${to}, ${register}`);
}

/** The word from which rho and pi take lane (x, y), rotated so that the lane is in its new slot. */
function source(x: number, y: number): Value {
  const { from, rho } = origin(x + 5 * y);
  return rotatedLeft(plain(at(x < 4 ? COLUMN : LAST, from)), 4 * rho + (y % 4) - (x % 4) + 32);
}

function gather(code: Listing, to: string, x: number): Value {
  settle(code, to, source(x, 0));
  code.emit(`and ${to}, #${FIRST_SLOTS}`);
  for (const y of [1, 2, 3]) {
    const { register, pending } = source(x, y);
    code.emit(`and r12, ${register}, #${(FIRST_SLOTS << (x % 4)) >>> 0}`);
    operate(code, "orr", to, plain(to), { register: "r12", pending });
  }
  return plain(to);
}

function chi(code: Listing, lanes: readonly Value[], spare: readonly string[]): void {
  const product = (x: number, to: number): Value =>
    operate(code, "bic", at(spare, to), at(lanes, x + 2), at(lanes, x + 1));
  const add = (x: number, term: Value): Value =>
    operate(code, "eor", at(lanes, x).register, at(lanes, x), term);
  const [fourth, fifth] = [product(3, 1), product(4, 2)];
  for (const x of [0, 1, 2]) add(x, product(x, 0));
  add(3, fourth);
  add(4, fifth);
}

/** Where every target is still in use, one value steps aside. */
function moveHome(code: Listing, values: readonly Value[]): void {
  const waiting = new Map(values.map((value, index) => [at([...COLUMN, ...LAST], index), value]));
  while (waiting.size > 0) {
    const moves = [...waiting];
    const isFree = (to: string): boolean =>
      moves.every(([other, { register }]) => other === to || register !== to);
    const [to, value] = moves.find(([each]) => isFree(each)) ?? at(moves, 0);
    settle(code, isFree(to) ? to : "lr", value);
    if (isFree(to)) waiting.delete(to);
    else waiting.set(to, plain("lr"));
  }
}

function round(code: Listing): void {
  theta(code);
  code.comment("Rho and pi. The last column frees four registers for the others");
  const lasts = FIVE.map((x) => source(x, 4));
  const unused = (registers: readonly string[]): string[] =>
    registers.filter((register) => lasts.every((value) => value.register !== register));
  const fifth = gather(code, "r0", 4);
  const columns = [...unused(LAST).map((to, x) => gather(code, to, x)), fifth];
  code.comment("Chi and iota");
  for (const lanes of [columns, lasts]) chi(code, lanes, [...unused(COLUMN), "r12", "lr"]);
  moveHome(code, [...columns, ...lasts]);
  code.emit(`ldr r0, ${CONSTANTS}`, "ldr lr, [r0], #4", `str r0, ${CONSTANTS}`, "eors r1, lr");
}

/** Each pass serves one column, with r0 at its first lane. The words pass along their registers. */
function forEachColumn(code: Listing, label: number, body: () => void): void {
  code.emit(`ldr r0, ${BLOCK}`, `${label}:`);
  body();
  code.emit("subs r0, #24", `ldr lr, ${BLOCK}`, "subs lr, r0", "cmn lr, #5", `bne ${label}b`);
}

function passAlong(code: Listing): void {
  for (const words of [COLUMN, LAST])
    for (const x of [0, 1, 2, 3]) code.emit(`mov ${at(words, x)}, ${at(words, x + 1)}`);
}

/** The steps between a byte and bit 0 of each nibble: a shift, and the bits that are left. */
const SPREADING = [
  [12, 0x000f000f],
  [6, 0x03030303],
  [3, FIRST_SLOTS],
] as const;

function load(code: Listing): void {
  passAlong(code);
  code.emit("movs r5, #0", "mov r11, r5", "mov lr, #5");
  code.emit("1:", "orr r5, r11, r5, ror #1", "ldrb r11, [r0], #5");
  for (const [bits, mask] of SPREADING)
    code.emit(`orr r11, r11, r11, lsl #${bits}`, `and r11, #${mask}`);
  code.emit("subs lr, #1", "bne 1b", "rors r5, r5, #29");
}

function store(code: Listing): void {
  code.emit("mov lr, #5", "1:", "mov r12, r1");
  for (const [bits, mask] of [...SPREADING].reverse())
    code.emit(`and r12, #${mask}`, `orr r12, r12, r12, lsr #${bits}`);
  code.emit("strb r12, [r0], #5", "lsrs r1, #1", "cmp lr, #2", "it eq", "moveq r1, r6");
  code.emit("subs lr, #1", "bne 1b");
  passAlong(code);
}

export function keccakColumnsOnArm(): string {
  const code = new Listing();
  code.emit(".syntax unified", "push {r0, r1, r4-r8, r10, r11, lr}");
  forEachColumn(code, 2, () => load(code));
  code.emit("3:");
  round(code);
  code.emit(`cmp lr, #${LAST_CONSTANT}`, "bne 3b");
  forEachColumn(code, 4, () => store(code));
  code.emit("pop {r0, r1, r4-r8, r10, r11, pc}");
  return code.asFunction(
    "keccak200_x1_rounds",
    "uint8_t block[25]",
    "const uint32_t constants[18]",
  );
}
