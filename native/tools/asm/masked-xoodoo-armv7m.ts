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

const named = (numbers: readonly number[]): string[] => numbers.map((number) => `r${number}`);
const listOf = (registers: readonly string[]): string => `{${registers.join(", ")}}`;

class Xoodoo extends Armv7m {
  /** It is all public: the four arguments, the caller's registers, and the randomness's end. */
  protected readonly frame: string = "r0-r12";
  /** Chi's share 1. Its share 0 is in r4 to r6. */
  protected readonly secondShare = named([7, 8, 9]);
  protected readonly temporaries = named([2, 10, 11, 12, 14]);

  permutation(): string {
    this.emit(`add ip, r3, #${12 * 48}`, `push {${this.frame}, lr}`);
    this.#eachShare((share) => this.#pack(share));
    this.emit("1:");
    this.#eachShare((share) => {
      this.listing.comment(`Theta on share ${share}`);
      this.theta(share);
    });
    this.#chi();
    this.emit("cmp r3, ip", "bne 1b");
    this.#eachShare((share) => this.#unpack(share));
    this.emit(`pop {${this.frame}, pc}`);
    return this.finish("xoodoo_rounds", XOODOO_ROUNDS);
  }

  /** It also leaves the shares' addresses in r0 and r1. */
  #clear(): void {
    this.emit(`ldm sp, {${this.frame}, lr}`);
  }

  #eachShare(step: (share: number) => void): void {
    for (const share of [0, 1]) {
      step(share);
      this.#clear();
    }
  }

  /** Twelve, beside the share's address. */
  protected laneRegisters(_share: number): string[] {
    return named([2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14]);
  }

  /** In the order of the state's bytes. */
  #eachLane(
    share: number,
    step: (register: string, pending: number, offset: number) => void,
  ): void {
    for (const [y, row] of ROWS.entries())
      for (const x of FOUR)
        step(at(this.laneRegisters(share), 4 * y + x), BEFORE_THETA[row], 4 * placeOf(row, x));
  }

  #pack(share: number): void {
    this.emit(`ldm r${share}, ${listOf(this.laneRegisters(share))}`);
    this.#eachLane(share, (register, pending, offset) => {
      if (pending > 0) this.emit(`ror ${register}, ${register}, #${pending}`);
      this.emit(`str ${register}, [r${share}, #${offset}]`);
    });
  }

  #unpack(share: number): void {
    this.#eachLane(share, (register, pending, offset) => {
      this.emit(`ldr ${register}, [r${share}, #${offset}]`);
      if (pending > 0) this.emit(`ror ${register}, ${register}, #${32 - pending}`);
    });
    this.emit(`stm r${share}, ${listOf(this.laneRegisters(share))}`);
  }

  /** What a column, in the order of ROWS, adds to the next. */
  protected effect(to: string, column: readonly Value[]): Value {
    const sum = (a: Value, b: Value): Value => operate(this.listing, "eor", to, a, b);
    const parity = column.reduce((a, b) => sum(a, b));
    return sum(rotatedLeft(parity, 5), rotatedLeft(parity, 14));
  }

  /** It leaves pending what BEFORE_CHI expects. */
  protected addEffect(to: string, row: Row, lane: Value, effect: Value): void {
    if (row === "a") operate(this.listing, "eor", to, lane, effect);
    else operate(this.listing, "eor", to, effect, lane);
  }

  /** With rho-west. */
  protected theta(share: number): void {
    const lane = (row: Row, x: number): Value => ({
      register: `r${placeOf(row, x)}`,
      pending: BEFORE_THETA[row],
    });
    const effects: Value[] = [];
    this.emit(`ldm r${share}, {r0-r11}`);
    for (const [what, x, register] of THETA) {
      if (what === "e") {
        const column = ROWS.map((row) => lane(row, x + 3));
        effects[x] = this.effect(`r${register}`, column);
      } else {
        this.addEffect(`r${register}`, what, lane(what, x), effects[x] as Value);
      }
    }
    this.emit(...THETA_MOVES, `ldr r8, [sp, #${4 * share}]`, `stm r8, ${THETA_RESULT}`);
  }

  /** With iota. */
  #chi(): void {
    const wire = (y: number): Wire => [`r${4 + y}`, at(this.secondShare, y)];
    const layer = new Layer(this, this.temporaries);
    const constant = at(this.temporaries, 1);
    const second = listOf(this.secondShare);
    // Otherwise the layer loads a word at a time, which does not move r3.
    const drawsColumns = this.temporaries.length >= 2 + ROWS.length;
    for (const [y, row] of ROWS.entries())
      for (const register of wire(y)) this.pending.set(register, BEFORE_CHI[row]);
    this.listing.comment("Chi");
    this.emit(`ldr ${constant}, [r2], #4`, "str r2, [sp, #8]");
    for (const x of FOUR) {
      this.emit("ldm r0, {r4-r6}", `ldm r1, ${second}`);
      if (x === 0) this.emit(`eor r4, r4, ${constant}`);
      if (drawsColumns) layer.draw(ROWS.length);
      layer.chiInPlace(wire);
      this.emit("stm r0!, {r4-r6}", `stm r1!, ${second}`);
    }
    if (!drawsColumns) this.emit("adds r3, #48");
    this.emit("str r3, [sp, #12]");
    this.#clear();
  }
}

class XoodooWithoutR9 extends Xoodoo {
  protected override readonly frame = "r0-r8, r10-r12";
  protected override readonly secondShare = named([7, 8, 10]);
  protected override readonly temporaries = named([2, 11, 12]);

  protected override laneRegisters(share: number): string[] {
    return named([1 - share, 2, 3, 4, 5, 6, 7, 8, 10, 11, 12, 14]);
  }

  /** A share does not fit beside the effects, so it is read twice: by columns, and then by rows. */
  protected override theta(share: number): void {
    const load = (row: Row, x: number, register: string): Value => {
      this.emit(`ldr ${register}, [r${share}, #${4 * placeOf(row, x)}]`);
      return { register, pending: BEFORE_THETA[row] };
    };
    const effects = named([6, 7, 8, 10]).map((to, x) => {
      const column = ROWS.map((row, y) => load(row, x + 3, `r${2 + y}`));
      return this.effect(to, column);
    });
    for (const [y, row] of ROWS.entries()) {
      for (const [x, lane] of FOUR.map((x) => load(row, x, `r${2 + x}`)).entries()) {
        const column = row === "b" ? (x + 1) % 4 : x;
        this.addEffect(lane.register, row, lane, at(effects, x));
        this.emit(`str ${lane.register}, [r${share}, #${4 * (3 * column + y)}]`);
      }
    }
  }
}

export const maskedXoodooOnArm = (): string => new Xoodoo().permutation();
export const maskedXoodooWithoutR9 = (): string => new XoodooWithoutR9().permutation();
