/**
 * Xoodoo[12] on two shares for RV32, with both in registers throughout: share 0 in scratch
 * registers and share 1 in the saved ones. Only three temporaries pass between the shares, and a
 * public value overwrites each on the way.
 */
import { at } from "./keccak.js";
import { Layer } from "./masked-layer.js";
import { Rv32, XOODOO_ROUNDS } from "./masked-machines.js";

const FOUR = [0, 1, 2, 3];

/** Rows a, b and c, as chi finds them. */
type Share = readonly (readonly string[])[];

const SHARE_0: Share = [
  ["a2", "a4", "a5", "a6"],
  ["a7", "t3", "t4", "t5"],
  ["t6", "ra", "a1", "a0"],
];
const SHARE_1: Share = [0, 1, 2].map((y) => FOUR.map((x) => `s${4 * y + x}`));

/** Between the rounds, row b is already where rho-west would put it. */
const laneOf = (share: Share, y: number, x: number): string =>
  at(at(share, y), y === 1 ? x + 1 : x);

/** The frame's words. t1 brings the end of the randomness. */
const SAVED = ["a0", "a1", "a2", "t1", "ra", ...SHARE_1.flat()];
const FRAME_BYTES = 16 * Math.ceil(SAVED.length / 4);
const slotOf = (register: string): string => `${4 * SAVED.indexOf(register)}(sp)`;

class Xoodoo extends Rv32 {
  permutation(): string {
    this.emit(`addi sp, sp, -${FRAME_BYTES}`, `addi t1, a3, ${12 * 48}`);
    this.emit(...SAVED.map((register) => `sw ${register}, ${slotOf(register)}`));
    this.#transfer("lw", SHARE_1, "a1");
    this.#transfer("lw", SHARE_0, "a0");
    this.emit("1:");
    this.#round();
    this.emit("addi a3, a3, 48", `lw t1, ${slotOf("t1")}`, "bne a3, t1, 1b");
    this.emit(`lw t0, ${slotOf("a0")}`, `lw t2, ${slotOf("a1")}`);
    this.#transfer("sw", SHARE_0, "t0");
    this.#transfer("sw", SHARE_1, "t2");
    this.#clear(...SHARE_0.flat().filter((register) => register !== "ra"));
    this.emit(
      ...["ra", ...SHARE_1.flat()].map((register) => `lw ${register}, ${slotOf(register)}`),
    );
    this.emit(`addi sp, sp, ${FRAME_BYTES}`, "ret");
    return this.finish("xoodoo_rounds", XOODOO_ROUNDS);
  }

  #round(): void {
    this.#theta(SHARE_0);
    this.listing.comment("Iota");
    this.emit(`lw t0, ${slotOf("a2")}`, "lw t1, 0(t0)", "addi t0, t0, 4", `sw t0, ${slotOf("a2")}`);
    this.#add(laneOf(SHARE_0, 0, 0), "t1");
    this.#clear("t2");
    this.#theta(SHARE_1);
    this.#clear("t0");
    this.listing.comment("Chi, which leaves share 1 in t1 and share 0 in t2");
    const layer = new Layer(this, ["t0", "t1", "t2"]);
    for (const x of FOUR) layer.chiInPlace((y) => [at(at(SHARE_0, y), x), at(at(SHARE_1, y), x)]);
    this.#rhoEast(SHARE_1, "t1");
    this.#rhoEast(SHARE_0, "t2");
  }

  #transfer(operation: "lw" | "sw", share: Share, base: string): void {
    for (const y of [0, 1, 2])
      for (const x of FOUR)
        this.emit(`${operation} ${laneOf(share, y, x)}, ${16 * y + 4 * x}(${base})`);
  }

  #clear(...registers: readonly string[]): void {
    this.emit(...registers.map((register) => `li ${register}, 0`));
  }

  #add(d: string, term: string): void {
    this.gate("xor", d, d, term);
  }

  /** The two parts of `from` rotated left. `low` may be `from`. */
  #split(high: string, low: string, from: string, bits: number): void {
    this.emit(`slli ${high}, ${from}, ${bits}`, `srli ${low}, ${from}, ${32 - bits}`);
  }

  #rotate(register: string, bits: number): void {
    this.#split("t2", register, register, bits);
    this.#add(register, "t2");
  }

  /** With rho-west. Each column's parity is taken just before that column changes. */
  #theta(share: Share): void {
    const effectOf = (x: number): string => {
      const to = at(["t0", "t1"], x);
      this.gate("xor", to, laneOf(share, 0, x), laneOf(share, 1, x));
      this.#add(to, laneOf(share, 2, x));
      // The parity plus itself rotated by 9, and all that rotated by 5.
      this.emit(`slli t2, ${to}, 9`, `xor t2, t2, ${to}`, `srli ${to}, ${to}, 23`);
      this.#add(to, "t2");
      this.#rotate(to, 5);
      return to;
    };
    this.listing.comment("Theta");
    let effect = effectOf(3);
    for (const x of FOUR) {
      const next = x < 3 ? effectOf(x) : effect;
      for (const y of [0, 1, 2]) this.#add(laneOf(share, y, x), effect);
      this.#rotate(laneOf(share, 2, x), 11);
      effect = next;
    }
  }

  /** Rotates each register into the next, and the last into the first. */
  #rotateAlong(registers: readonly string[], bits: number, temporary: string): void {
    this.#split("t0", temporary, at(registers, registers.length - 1), bits);
    for (let i = registers.length - 1; i > 0; i--) {
      const [from, to] = [at(registers, i - 1), at(registers, i)];
      this.#split(to, from, from, bits);
      this.#add(to, from);
    }
    this.gate("xor", at(registers, 0), "t0", temporary);
  }

  #rhoEast(share: Share, temporary: string): void {
    this.listing.comment("Rho-east");
    this.#clear("t0");
    this.#rotateAlong(at(share, 1), 1, temporary);
    for (const x of [0, 1])
      this.#rotateAlong([laneOf(share, 2, x), laneOf(share, 2, x + 2)], 8, temporary);
  }
}

export const maskedXoodooOnRv32 = (): string => new Xoodoo().permutation();
