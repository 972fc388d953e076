/**
 * Xoodoo[12] on two shares for ARMv7-M, which holds one share at a time, or one column of both.
 *
 * Between the steps a share lies in its own buffer by columns: a0 b0 c0 a1 b1 c1 and so on.
 * Rotations stay pending, by the same amounts in every round, so the rounds are a loop.
 */
import { at } from "./keccak.js";
import { Layer, type Wire } from "./masked-layer.js";
import { Armv7m, XOODOO_ROUNDS } from "./masked-machines.js";
import { operate, rotatedLeft, type Value } from "./pending.js";

const FOUR = [0, 1, 2, 3];
const ROWS = ["a", "b", "c"] as const;
type Row = (typeof ROWS)[number];

/** The pending rotations. Rows b and c take over theta's 5, and add those of rho-west and rho-east. */
const BEFORE_THETA: Readonly<Record<Row, number>> = { a: 0, b: 5 + 1, c: 5 + 11 + 8 };
const BEFORE_CHI: Readonly<Record<Row, number>> = { a: 0, b: 5, c: 5 + 11 };

/** Where theta finds a lane. Rho-east has not moved row c. */
const placeOf = (row: Row, x: number): number =>
  3 * ((row === "c" ? x + 2 : x) % 4) + ROWS.indexOf(row);

/**
 * Theta's order, and each result's register. "e" is the effect on a column. With THETA_MOVES it
 * leaves the lanes in THETA_RESULT as chi wants them. No order needs fewer moves in this layout.
 */
const THETA: readonly (readonly [Row | "e", number, number])[] = [
  ["e", 2, 12],
  ["e", 3, 14],
  ["a", 2, 6],
  ["c", 2, 2],
  ["b", 2, 12],
  ["e", 1, 7],
  ["a", 1, 3],
  ["c", 1, 11],
  ["b", 1, 7],
  ["e", 0, 4],
  ["a", 0, 0],
  ["c", 0, 8],
  ["b", 0, 4],
  ["b", 3, 1],
  ["a", 3, 10],
  ["c", 3, 14],
];
const THETA_MOVES = ["mov r9, r2", "mov r2, r8", "mov r5, r11"];
const THETA_RESULT = "{r0-r7, r9, r10, r12, r14}";

const LANE_REGISTERS = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14].map((number) => `r${number}`);

/** The frame is all public: the four arguments, the caller's registers, and the randomness's end. */
const FRAME = "{r0-r12, lr}";

class Xoodoo extends Armv7m {
  permutation(): string {
    this.emit(`add ip, r3, #${12 * 48}`, `push ${FRAME}`);
    this.#eachShare((share) => this.#pack(share));
    this.emit("1:");
    this.#eachShare((share) => this.#theta(share));
    this.#chi();
    this.emit("cmp r3, ip", "bne 1b");
    this.#eachShare((share) => this.#unpack(share));
    this.emit("pop {r0-r12, pc}");
    return this.finish("xoodoo_rounds", XOODOO_ROUNDS);
  }

  /** It also leaves the shares' addresses in r0 and r1. */
  #clear(): void {
    this.emit(`ldm sp, ${FRAME}`);
  }

  #eachShare(step: (share: number) => void): void {
    for (const share of [0, 1]) {
      step(share);
      this.#clear();
    }
  }

  /** In the order of the state's bytes. */
  #eachLane(step: (register: string, pending: number, offset: number) => void): void {
    for (const [y, row] of ROWS.entries())
      for (const x of FOUR)
        step(at(LANE_REGISTERS, 4 * y + x), BEFORE_THETA[row], 4 * placeOf(row, x));
  }

  #pack(share: number): void {
    this.emit(`ldm r${share}, {r2-r12, lr}`);
    this.#eachLane((register, pending, offset) => {
      if (pending > 0) this.emit(`ror ${register}, ${register}, #${pending}`);
      this.emit(`str ${register}, [r${share}, #${offset}]`);
    });
  }

  #unpack(share: number): void {
    this.#eachLane((register, pending, offset) => {
      this.emit(`ldr ${register}, [r${share}, #${offset}]`);
      if (pending > 0) this.emit(`ror ${register}, ${register}, #${32 - pending}`);
    });
    this.emit(`stm r${share}, {r2-r12, lr}`);
  }

  /** With rho-west. */
  #theta(share: number): void {
    const lane = (row: Row, x: number): Value => ({
      register: `r${placeOf(row, x)}`,
      pending: BEFORE_THETA[row],
    });
    const effects: Value[] = [];
    this.listing.comment(`Theta on share ${share}`);
    this.emit(`ldm r${share}, {r0-r11}`);
    for (const [what, x, register] of THETA) {
      const sum = (a: Value, b: Value): Value => operate(this.listing, "eor", `r${register}`, a, b);
      if (what === "e") {
        const parity = ROWS.map((row) => lane(row, x + 3)).reduce((a, b) => sum(a, b));
        effects[x] = sum(rotatedLeft(parity, 5), rotatedLeft(parity, 14));
      } else if (what === "a") {
        sum(lane(what, x), effects[x] as Value);
      } else {
        sum(effects[x] as Value, lane(what, x));
      }
    }
    this.emit(...THETA_MOVES, `ldr r8, [sp, #${4 * share}]`, `stm r8, ${THETA_RESULT}`);
  }

  /** With iota. Share 0 goes through r4 to r6, and share 1 through r7 to r9. */
  #chi(): void {
    const wire = (y: number): Wire => [`r${4 + y}`, `r${7 + y}`];
    const layer = new Layer(this, ["r2", "r10", "r11", "r12", "lr"]);
    for (const [y, row] of ROWS.entries())
      for (const register of wire(y)) this.pending.set(register, BEFORE_CHI[row]);
    this.listing.comment("Chi");
    this.emit("ldr r10, [r2], #4", "str r2, [sp, #8]");
    for (const x of FOUR) {
      this.emit("ldm r0, {r4-r6}", "ldm r1, {r7-r9}", ...(x === 0 ? ["eor r4, r4, r10"] : []));
      layer.draw(3);
      layer.chiInPlace(wire);
      this.emit("stm r0!, {r4-r6}", "stm r1!, {r7-r9}");
    }
    this.emit("str r3, [sp, #12]");
    this.#clear();
  }
}

export const maskedXoodooOnArm = (): string => new Xoodoo().permutation();
