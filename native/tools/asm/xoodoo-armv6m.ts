/**
 * Xoodoo[12] on ARMv6-M. The state stays in memory, and a column at a time visits the low registers.
 * Shifting a row only renames its words, which are back in their places after four rounds.
 */
import { EPILOGUE, PROLOGUE } from "./armv6m.js";
import { at } from "./keccak.js";
import { Listing } from "./listing.js";

const FOUR = [0, 1, 2, 3];
const [A, B, C, SPARE] = ["r1", "r2", "r3", "r4"];
/** What theta adds to each column. */
const EFFECT = ["r8", "r10", "r11", "r12"];
const LAST_CONSTANT = 0x12;

/** The address of each word of a row. */
type Row = readonly string[];
type State = readonly [Row, Row, Row];

/** An amount must lie in a register. Returns what rotates a register left by those bits. */
function rotation(code: Listing, amount: string, bits: number): (register: string) => void {
  code.emit(`movs ${amount}, #${32 - bits}`);
  return (register) => code.emit(`rors ${register}, ${amount}`);
}

function theta(code: Listing, [a, b, c]: State): void {
  const [by9, by5] = [rotation(code, "r5", 9), rotation(code, "r6", 5)];
  for (const x of FOUR) {
    code.emit(`ldr ${A}, ${at(a, x)}`);
    for (const row of [b, c]) code.emit(`ldr ${B}, ${at(row, x)}`, `eors ${A}, ${B}`);
    code.emit(`movs ${B}, ${A}`);
    by9(B);
    code.emit(`eors ${B}, ${A}`);
    by5(B);
    code.emit(`mov ${at(EFFECT, x + 1)}, ${B}`);
  }
}

/** On three bits, chi may use each new value as soon as it has it. */
function chi(code: Listing): void {
  const lanes = [A, B, C];
  for (const [y, lane] of lanes.entries())
    code.emit(
      `movs ${SPARE}, ${at(lanes, y + 2)}`,
      `bics ${SPARE}, ${at(lanes, y + 1)}`,
      `eors ${lane}, ${SPARE}`,
    );
}

function shifted(row: Row, by: number): Row {
  return FOUR.map((x) => at(row, x + by));
}

function round(code: Listing, state: State): State {
  code.comment("A round");
  theta(code, state);
  const [a, b, c] = [state[0], shifted(state[1], 3), state[2]];
  const by11 = rotation(code, "r5", 11);
  const [by1, by8] = [rotation(code, "r6", 1), rotation(code, "r7", 8)];
  for (const x of FOUR) {
    code.emit(`ldr ${A}, ${at(a, x)}`, `ldr ${C}, ${at(c, x)}`, `mov ${SPARE}, ${at(EFFECT, x)}`);
    code.emit(`eors ${A}, ${SPARE}`, `eors ${C}, ${SPARE}`);
    if (x === 0)
      code.emit(`mov ${B}, lr`, `ldm ${B}!, {${SPARE}}`, `mov lr, ${B}`, `eors ${A}, ${SPARE}`);
    code.emit(`ldr ${B}, ${at(b, x)}`, `mov ${SPARE}, ${at(EFFECT, x + 3)}`, `eors ${B}, ${SPARE}`);
    by11(C);
    chi(code);
    by1(B);
    by8(C);
    code.emit(`str ${A}, ${at(a, x)}`, `str ${B}, ${at(b, x)}`, `str ${C}, ${at(c, x)}`);
  }
  return [a, b, shifted(c, 2)];
}

export function xoodooOnArmv6m(): string {
  const code = new Listing();
  const row = (y: number): Row => FOUR.map((x) => `[r0, #${4 * (4 * y + x)}]`);
  code.emit(...PROLOGUE, "mov lr, r1", "1:");
  FOUR.reduce<State>((state) => round(code, state), [row(0), row(1), row(2)]);
  code.emit(`mov ${B}, lr`, `subs ${B}, #4`, `ldr ${B}, [${B}]`, `cmp ${B}, #${LAST_CONSTANT}`);
  code.emit("beq 2f", "b 1b", "2:", ...EPILOGUE);
  return code.asFunction("xoodoo_x1_rounds", "uint32_t state[12]", "const uint32_t constants[12]");
}
