/**
 * Ascon-AEAD128's kernel on RV32, for aligned text. A round takes 114 instructions, as compiled C
 * does. But this needs only three registers beside the state, so a bare permutation saves none.
 */
import { diffuseHomeward, type Gate, halvesOf, STEP, substitute } from "./ascon.js";
import { at } from "./keccak.js";
import { Listing } from "./listing.js";

const STATE = ["a3", "a4", "a5", "a6", "a7", "t0", "t1", "t2", "t3", "t4"];
const { low: LOW, high: HIGH } = halvesOf(STATE);
const OUTER = STATE.slice(0, 4);

/** As in arch/duplex.h. */
const [ABSORB, ENCRYPT, OUT_AT, IN_AT] = [3, 4, 48, 52];
const [FIRST_OF_TWELVE, FIRST_OF_EIGHT] = [0xf0, 0xb4];

/**
 * There is no NOT here. The inverse of a | ~b is b & (a ^ b), whose XOR the S-box has just made in
 * `sum`. That leaves the middle word inverted, until the next constant.
 */
function gateOf(code: Listing, sum: string): Gate {
  return (name, to, a, b) => {
    if (name === "orn") code.emit(`and ${to}, ${b}, ${sum}`);
    else if (name === "bic") code.emit(`and ${b}, ${a}, ${b}`, `xor ${to}, ${a}, ${b}`);
    else code.emit(`${name === "eor" ? "xor" : "or"} ${to}, ${a}, ${b}`);
  };
}

/** `addConstant` adds the inverse of the constant to the low half of the middle word. */
function round(code: Listing, addConstant: string): void {
  code.emit(addConstant, `not ${at(HIGH, 2)}, ${at(HIGH, 2)}`);
  const low = substitute(gateOf(code, "t5"), LOW, ["t5", "t6"]);
  const high = substitute(gateOf(code, at(LOW, 4)), HIGH, [at(LOW, 4), "t5"]);
  diffuseHomeward({ low, high }, { low: LOW, high: HIGH }, (to, a, b, { direction, bits }) =>
    code.emit(`${direction === "lsl" ? "slli" : "srli"} a0, ${b}, ${bits}`, `xor ${to}, ${a}, a0`),
  );
}

function moveState(code: Listing, verb: "lw" | "sw"): void {
  const inversion = [at(LOW, 2), at(HIGH, 2)].map((half) => `not ${half}, ${half}`);
  const moves = STATE.map((register, index) => `${verb} ${register}, ${4 * index}(a0)`);
  code.emit(...(verb === "lw" ? [...moves, ...inversion] : [...inversion, ...moves]));
}

/** s0 is the input, s1 the output, and a2 the end of the input. */
function takeBlock(code: Listing, take: (word: string, at: string) => string[]): void {
  for (const [index, word] of OUTER.entries())
    code.emit(`lw t5, ${4 * index}(s0)`, ...take(word, `${4 * index}(s1)`));
  code.emit("addi s0, s0, 16", "addi s1, s1, 16", "bne s0, a2, 3b");
}

export function asconOnRv32(): string {
  const code = new Listing();
  const middle = at(LOW, 2);
  code.emit("addi sp, sp, -16", "sw a0, 0(sp)");
  moveState(code, "lw");
  code.emit(
    "beqz a1, 1f",
    `addi a1, a1, -${ENCRYPT}`,
    `li t5, ${ABSORB - ENCRYPT}`,
    "blt a1, t5, 3f",
  );
  code.emit("sw s0, 4(sp)", "sw s1, 8(sp)", `lw s0, ${IN_AT}(a0)`, `lw s1, ${OUT_AT}(a0)`);
  code.emit("slli a2, a2, 4", "add a2, a2, s0", "j 3f");
  code.comment("The first four of twelve rounds");
  code.emit("1:", `li a2, ${~FIRST_OF_TWELVE}`, `li a1, ${~FIRST_OF_EIGHT}`, "2:");
  round(code, `xor ${middle}, ${middle}, a2`);
  code.emit(`addi a2, a2, ${STEP}`, "bne a2, a1, 2b");
  code.comment("The last eight. Now a1 is 1 to decrypt, 0 to encrypt, -1 to absorb, or else less");
  code.emit("3:");
  for (let i = 0; i < 8; i++)
    round(code, `xori ${middle}, ${middle}, ${~(FIRST_OF_EIGHT - i * STEP)}`);
  code.emit("bnez a1, 4f");
  takeBlock(code, (word, out) => [`xor ${word}, ${word}, t5`, `sw ${word}, ${out}`]);
  code.emit("j 6f", "4:", "bltz a1, 5f");
  takeBlock(code, (word, out) => [`xor t6, ${word}, t5`, `sw t6, ${out}`, `mv ${word}, t5`]);
  code.emit("j 6f", "5:", "addi t5, a1, 1", "bnez t5, 7f");
  takeBlock(code, (word) => [`xor ${word}, ${word}, t5`]);
  code.emit("6:", "lw s0, 4(sp)", "lw s1, 8(sp)", "7:", "lw a0, 0(sp)");
  moveState(code, "sw");
  code.emit("addi sp, sp, 16", "ret");
  return code.asFunction("ascon_steps", "lwc_duplex *lane", "lwc_duplex_op op", "size_t steps");
}
