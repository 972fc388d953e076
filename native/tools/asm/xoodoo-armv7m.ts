/**
 * Xoodoo[12] on ARMv7-M: twelve registers of state and two to spare. The rounds are unrolled, so
 * shifting a row only renames registers, and the rotations of rows b and c stay pending to the end.
 */
import { XOODOO_ROUND_CONSTANTS } from "../tables/permutations.js";
import { at } from "./keccak.js";
import { Listing } from "./listing.js";
import { operate, rotatedLeft, type Value } from "./pending.js";

const FOUR = [0, 1, 2, 3];
const SPARE = ["r0", "lr"];

type Row = readonly Value[];
type State = readonly [Row, Row, Row];

function add(code: Listing, lane: Value, term: Value): void {
  operate(code, "eor", lane.register, lane, term);
}

/** Each column's parity is taken just before that column changes. */
function theta(code: Listing, [a, b, c]: State): void {
  const effectOf = (x: number): Value => {
    const to = at(SPARE, x);
    const parity = operate(code, "eor", to, operate(code, "eor", to, at(a, x), at(b, x)), at(c, x));
    return operate(code, "eor", to, rotatedLeft(parity, 5), rotatedLeft(parity, 14));
  };
  let effect = effectOf(3);
  for (const x of FOUR) {
    const next = x < 3 ? effectOf(x) : effect;
    for (const row of [a, b, c]) add(code, at(row, x), effect);
    effect = next;
  }
}

/** On three bits, chi may use each new value as soon as it has it. */
function chi(code: Listing, state: State): void {
  for (const x of FOUR) {
    const lane = (y: number): Value => at(at(state, y), x);
    for (const y of [0, 1, 2])
      add(code, lane(y), operate(code, "bic", "r0", lane(y + 2), lane(y + 1)));
  }
}

function moved(row: Row, from: number, bits: number): Row {
  return FOUR.map((x) => rotatedLeft(at(row, x + from), bits));
}

function round(code: Listing, [a, b, c]: State, constant: number): State {
  code.comment(`The round of 0x${constant.toString(16).toUpperCase()}`);
  theta(code, [a, b, c]);
  const west: State = [a, moved(b, 3, 0), moved(c, 0, 11)];
  code.emit(`eor r1, r1, #${constant}`);
  chi(code, west);
  return [a, moved(west[1], 0, 1), moved(west[2], 2, 8)];
}

export function xoodooOnArm(): string {
  const code = new Listing();
  const row = (y: number): Row => FOUR.map((x) => ({ register: `r${1 + 4 * y + x}`, pending: 0 }));
  code.emit(".syntax unified", "push {r0, r4-r11, lr}", "ldm r0, {r1-r12}");
  const start: State = [row(0), row(1), row(2)];
  const end = XOODOO_ROUND_CONSTANTS.reduce(
    (state, constant) => round(code, state, constant),
    start,
  );
  for (const { register, pending } of end.flat())
    if (pending > 0) code.emit(`ror ${register}, ${register}, #${32 - pending}`);
  code.emit("ldr r0, [sp]", "stm r0, {r1-r12}", "pop {r0, r4-r11, pc}");
  return code.asFunction("xoodoo_rounds", "uint32_t state[12]");
}
