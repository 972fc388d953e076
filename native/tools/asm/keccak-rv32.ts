/**
 * Keccak-f[200] on RV32, with each lane in a register of its own. Three registers are left
 * over, so two or three lanes wait on the stack while theta needs more.
 */
import { at, FIVE, LANES, origin, row } from "./keccak.js";
import { Listing } from "./listing.js";

export interface Variant {
  /** Four blocks interleaved, or one whose lanes are repeated in each byte. */
  readonly blocks: 1 | 4;
  readonly hasZbb: boolean;
}

interface Context extends Variant {
  readonly code: Listing;
}

function numbered(prefix: string, first: number, last: number): string[] {
  return Array.from({ length: last + 1 - first }, (_, i) => `${prefix}${first + i}`);
}

const SAVED = ["ra", ...numbered("s", 0, 11)];
const HOMES = [...SAVED, ...numbered("t", 0, 6), ...numbered("a", 3, 7)];
const home = (lane: number): string => at(HOMES, lane);

const FRAME_BYTES = 80;
const slot = (index: number): string => `${4 * (SAVED.length + index)}(sp)`;
const [STATE, CONSTANTS, CONSTANTS_END] = [slot(0), slot(1), slot(2)];
const waitingSlot = (index: number): string => slot(3 + index);

/** Pi's cycle is cut at a lane that rho does not rotate: theta leaves it in a0, where chi finds it. */
const DISPLACED = 13;
const DISPLACED_ROW = 2;

/**
 * The Keccak team's lane complementing. Without and-not, these lanes are kept inverted, and six
 * of chi's 25 NOTs remain. A search of all sets finds none that leaves fewer in chi's form here.
 */
const INVERTED = [1, 7, 8, 14, 17, 22];
const isInverted = (lane: number): boolean => INVERTED.includes(lane);

function isInvertedAfterPi(lane: number): boolean {
  const { from } = origin(lane);
  const neighbours = INVERTED.filter((other) => [1, 4].includes((other - from + 25) % 5));
  return isInverted(from) !== (neighbours.length % 2 === 1);
}

/** Repeated lanes rotate by a single shift, at the price of up to seven bits at the top. */
function canSpendCopies({ blocks, hasZbb }: Variant): boolean {
  return blocks === 1 && !hasZbb;
}

/** Rotates lanes left, and restores copies that were spent. `scratch` may be `from`. */
function rotate(context: Context, to: string, from: string, bits: number, scratch: string): void {
  const { code, blocks, hasZbb } = context;
  const left = blocks * bits;
  if (canSpendCopies(context)) {
    code.emit(`slli ${to}, ${from}, ${bits < 7 ? bits + 8 : bits}`, `srli ${scratch}, ${to}, 16`);
    code.emit(`or ${to}, ${to}, ${scratch}`);
  } else if (bits === 0) {
    if (to !== from) code.emit(`mv ${to}, ${from}`);
  } else if (hasZbb) {
    code.emit(`rori ${to}, ${from}, ${32 - left}`);
  } else {
    code.emit(`slli ${to}, ${from}, ${left}`, `srli ${scratch}, ${from}, ${32 - left}`);
    code.emit(`or ${to}, ${to}, ${scratch}`);
  }
}

/** Column 4 lends registers: its parity is taken first, and it is changed last. */
function lentRegisters({ hasZbb }: Variant): string[] {
  return (hasZbb ? [4, 9] : [4, 9, 14]).map(home);
}

/** In an order that never has more than five parities and sums alive. */
function theta(context: Context): void {
  const { code, hasZbb } = context;
  const column = (x: number): string[] => FIVE.map((y) => home(x + 5 * y));
  const parity = (x: number, to: string): void => {
    for (const [y, lane] of column(x).slice(1).entries())
      code.emit(`xor ${to}, ${y === 0 ? home(x) : to}, ${lane}`);
  };
  const combine = (to: string, before: string, after: string, scratch: string): void => {
    rotate(context, to, after, 1, scratch);
    code.emit(`xor ${to}, ${to}, ${before}`);
  };
  const apply = (x: number, sum: string): void =>
    code.emit(...column(x).map((lane) => `xor ${lane}, ${lane}, ${sum}`));

  const lent = lentRegisters(context);
  const [c4, c0, c1, c2, c3] = ["a0", "a1", "a2", at(lent, 0), at(lent, 1)];
  const extra = hasZbb ? c4 : at(lent, 2);
  code.comment("Theta");
  parity(4, c4);
  code.emit(...lent.map((register, i) => `sw ${register}, ${waitingSlot(i)}`));
  parity(0, c0);
  parity(1, c1);
  combine(c2, c4, c1, c3);
  apply(0, c2);
  parity(2, c2);
  combine(c3, c0, c2, extra);
  apply(1, c3);
  parity(3, c3);
  combine(extra, c2, c4, c4);
  apply(3, extra);
  combine(c2, c1, c3, c4);
  apply(2, c2);
  combine(c4, c3, c0, c0);
  code.emit(...lent.map((register, i) => `lw ${register}, ${waitingSlot(i)}`));
  const displaced = home(origin(DISPLACED).from);
  for (const lane of column(4)) if (lane !== displaced) code.emit(`xor ${lane}, ${lane}, ${c4}`);
  code.emit(`xor a0, ${displaced}, ${c4}`);
}

/** Follows pi's cycle backwards, so that each lane moves into a register just vacated. */
function rhoAndPi(context: Context, spendsCopies: boolean): void {
  const move = (to: string, from: string, rho: number): void => {
    if (!spendsCopies) rotate(context, to, from, rho, "a1");
    else if (to !== from) context.code.emit(`srli ${to}, ${from}, ${(8 - rho) % 8}`);
  };
  context.code.comment("Rho and pi");
  move(home(0), home(0), 0);
  move("a0", "a0", 0);
  for (let lane = origin(DISPLACED).from; lane !== DISPLACED; lane = origin(lane).from)
    move(home(lane), home(origin(lane).from), origin(lane).rho);
}

function afterPi(lane: number): string {
  return lane === DISPLACED ? "a0" : home(lane);
}

/** Chi's ~a & b for one lane, inverted if the lane has to change its sense. */
function product({ code, hasZbb }: Context, lane: number, to: string): void {
  const neighbour = (step: number): number => at(row(LANES, Math.floor(lane / 5)), lane + step);
  const [a, b] = [afterPi(neighbour(1)), afterPi(neighbour(2))];
  if (hasZbb) {
    code.emit(`andn ${to}, ${b}, ${a}`);
    return;
  }
  const inverts = isInvertedAfterPi(lane) !== isInverted(lane);
  const [operation, dual] = inverts ? ["or", "and"] : ["and", "or"];
  const aFits = isInvertedAfterPi(neighbour(1)) !== inverts;
  const bFits = isInvertedAfterPi(neighbour(2)) === inverts;
  if (aFits && bFits) code.emit(`${operation} ${to}, ${a}, ${b}`);
  else if (aFits) code.emit(`not ${to}, ${b}`, `${operation} ${to}, ${to}, ${a}`);
  else if (bFits) code.emit(`not ${to}, ${a}`, `${operation} ${to}, ${to}, ${b}`);
  else code.emit(`${dual} ${to}, ${a}, ${b}`, `not ${to}, ${to}`);
}

function chi(context: Context, y: number): void {
  const held = y === DISPLACED_ROW ? home(DISPLACED) : "a0";
  const add = (x: number, term: string): void =>
    context.code.emit(`xor ${home(x + 5 * y)}, ${afterPi(x + 5 * y)}, ${term}`);
  context.code.comment(`Chi, row ${y}`);
  product(context, 3 + 5 * y, held);
  product(context, 4 + 5 * y, "a1");
  for (const x of [0, 1, 2]) {
    product(context, x + 5 * y, "a2");
    add(x, "a2");
  }
  add(3, held);
  add(4, "a1");
}

/** Leaves the address of the constants in a0. */
function round(context: Context, index: 0 | 1): void {
  theta(context);
  rhoAndPi(context, index === 0 && canSpendCopies(context));
  for (const y of FIVE) chi(context, (DISPLACED_ROW + y) % 5);
  context.code.comment("Iota");
  context.code.emit(`lw a0, ${CONSTANTS}`, `lw a1, ${4 * index}(a0)`);
  context.code.emit(`xor ${home(0)}, ${home(0)}, a1`);
}

function load({ code, blocks }: Context, lane: number): void {
  const to = home(lane);
  if (blocks === 4) code.emit(`lw ${to}, ${4 * lane}(a0)`);
  else code.emit(`lbu ${to}, ${lane}(a0)`);
  for (const bits of blocks === 1 ? [8, 16] : [])
    code.emit(`slli a1, ${to}, ${bits}`, `or ${to}, ${to}, a1`);
}

export function keccakOnRv32(variant: Variant): string {
  const code = new Listing();
  const context = { ...variant, code };
  const { blocks, hasZbb } = variant;
  const inversions = hasZbb ? [] : INVERTED.map((lane) => `not ${home(lane)}, ${home(lane)}`);
  code.emit(`addi sp, sp, -${FRAME_BYTES}`, ...SAVED.map((name, i) => `sw ${name}, ${4 * i}(sp)`));
  code.emit(`sw a0, ${STATE}`, `sw a1, ${CONSTANTS}`, "addi a1, a1, 72", `sw a1, ${CONSTANTS_END}`);
  for (const lane of LANES) load(context, lane);
  code.emit(...inversions, "1:");
  round(context, 0);
  round(context, 1);
  code.emit("addi a0, a0, 8", `sw a0, ${CONSTANTS}`, `lw a1, ${CONSTANTS_END}`, "bne a0, a1, 1b");
  code.comment("Store the state");
  code.emit(...inversions, `lw a0, ${STATE}`);
  code.emit(...LANES.map((i) => `${blocks === 4 ? "sw" : "sb"} ${home(i)}, ${blocks * i}(a0)`));
  code.emit(...SAVED.map((name, i) => `lw ${name}, ${4 * i}(sp)`));
  code.emit(`addi sp, sp, ${FRAME_BYTES}`, "ret");
  const state = `${blocks === 4 ? "uint32_t" : "uint8_t"} state[25]`;
  return code.asFunction(`keccak200_x${blocks}_rounds`, state, "const uint32_t constants[18]");
}
