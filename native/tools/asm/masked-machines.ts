/** The targets of masked-rounds.ts. arch/shared/masked_gadgets.h says what the functions do. */
import { Listing } from "./listing.js";
import type { Gates, Operation } from "./masked-layer.js";
import { operate, type Value } from "./pending.js";

/** One writes one function. */
export interface Machine extends Gates {
  /** For wires and temporaries, in the order in which a group is loaded. */
  readonly registers: readonly string[];
  beginRound(): void;
  loadGroup(registers: readonly string[]): void;
  /** Moves on to the next group. */
  leaveGroup(registers: readonly string[], stores: boolean): void;
  endRound(name: string, wires: number): string;
  eachShare(): string;
  addShares(): string;
}

const ROUND = [
  "uint32_t *words",
  "uint32_t constant",
  "linear_step *step",
  "const uint32_t *random",
];
const EACH_SHARE = ["void *context", "void (*step)(void *, size_t)"];
const ADD_SHARES = ["uint8_t *out", "const uint8_t *in", "uint8_t *const *shares", "size_t len"];
export const XOODOO_ROUNDS = [
  "void *share0",
  "void *share1",
  "const uint32_t *constants",
  "const uint32_t *random",
];

abstract class Assembler {
  protected readonly listing = new Listing();

  protected emit(...instructions: readonly string[]): void {
    this.listing.emit(...instructions);
  }

  protected finish(name: string, parameters: readonly string[]): string {
    return this.listing.asFunction(`lwc_gadget_${name}`, ...parameters);
  }
}

const clearOnArm = (...registers: string[]): string[] =>
  registers.map((register) => `mov${register === "ip" ? "" : "s"} ${register}, #0`);

/** r0 points to the group and r3 to the randomness. A step restores r4 to r11 itself. */
export class Armv7m extends Assembler implements Machine {
  readonly registers = [1, 2, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14].map((number) => `r${number}`);
  /** What a round pushes below lr: three arguments first, and an odd number of words. */
  protected readonly saved: string = "r0-r2, r4-r11";
  /** The rotations that registers await. */
  protected readonly pending = new Map<string, number>();

  constructor() {
    super();
    this.emit(".syntax unified");
  }

  beginRound(): void {
    this.emit(`push {${this.saved}, lr}`);
  }

  loadGroup(registers: readonly string[]): void {
    this.emit(`ldm r0, {${registers.join(", ")}}`);
  }

  leaveGroup(registers: readonly string[], stores: boolean): void {
    this.emit(stores ? `stm r0!, {${registers.join(", ")}}` : `adds r0, #${4 * registers.length}`);
  }

  store(register: string, index: number): void {
    this.emit(`str ${register}, [r0, #${4 * index}]`);
  }

  loadRandom(registers: readonly string[], offset: number, bytes: 2 | 4): void {
    if (registers.length === 1) {
      this.emit(`ldr${bytes === 2 ? "h" : ""} ${registers[0]}, [r3, #${offset}]`);
    } else {
      // A function that loads several at a time always does, and so needs no offsets.
      this.emit(`ldm r3!, {${registers.join(", ")}}`);
    }
  }

  gate(operation: Operation, d: string, a: string, b: string): void {
    const mnemonic = { xor: "eor", and: "and", or: "orr" }[operation];
    const value = (register: string): Value => ({
      register,
      pending: this.pending.get(register) ?? 0,
    });
    this.pending.set(d, operate(this.listing, mnemonic, d, value(a), value(b)).pending);
  }

  not(d: string): void {
    this.emit(`mvn ${d}, ${d}`);
  }

  /** Reloading what was pushed overwrites shares with public values, in one instruction. */
  endRound(name: string, wires: number): string {
    this.emit(`ldm sp, {${this.saved}, r12}`, "blx r2");
    this.emit("ldm sp, {r0-r3, r12}", `adds r0, #${4 * wires}`, "movs r1, #0", "blx r2");
    this.emit(...clearOnArm("r3", "ip"), `pop {${this.saved}, pc}`);
    return this.finish(name, ROUND);
  }

  eachShare(): string {
    this.emit("push {r0, r1, r4, lr}", "mov r2, r1", ...clearOnArm("r1", "r3", "ip"), "blx r2");
    this.emit("ldm sp, {r0, r2, r3, r12}", "movs r1, #1", "blx r2");
    this.emit("ldm sp, {r0-r3}", ...clearOnArm("ip"), "pop {r0, r1, r4, pc}");
    return this.finish("each_share", EACH_SHARE);
  }

  /** Share 0 goes through r4 and share 1 through r5. */
  addShares(): string {
    const loop = (label: number, size: string, bytes: number): string[] => [
      ...[
        `${label}: ldr${size} r6, [r1], #${bytes}`,
        `ldr${size} r4, [r2], #${bytes}`,
        "eors r4, r6",
      ],
      ...[`ldr${size} r5, [r7], #${bytes}`, "eors r4, r5", `str${size} r4, [r0], #${bytes}`],
      ...[`subs r3, #${bytes}`, `bne ${label}b`],
    ];
    this.emit("push {r4-r7, lr}", "ldm r2, {r2, r7}");
    this.emit(
      "orr r6, r0, r1",
      "orrs r6, r2",
      "orrs r6, r7",
      "orrs r6, r3",
      "lsls r6, #30",
      "bne 2f",
    );
    this.emit(...loop(1, "", 4), "pop {r4-r7, pc}", ...loop(2, "b", 1), "pop {r4-r7, pc}");
    return this.finish("add_shares", ADD_SHARES);
  }
}

/** r3 stands in for r9, so the randomness's address comes from the stack. */
export class Armv7mWithoutR9 extends Armv7m {
  override readonly registers = [1, 2, 3, 4, 5, 6, 7, 8, 10, 11, 12, 14].map(
    (number) => `r${number}`,
  );
  protected override readonly saved = "r0-r8, r10, r11";

  override loadRandom(registers: readonly string[], offset: number, bytes: 2 | 4): void {
    for (const [i, register] of registers.entries()) {
      this.emit(`ldr ${register}, [sp, #12]`);
      this.emit(`ldr${bytes === 2 ? "h" : ""} ${register}, [${register}, #${offset + i * bytes}]`);
    }
  }
}

const RV32_SCRATCH = ["a1", "a2", "a4", "a5", "a6", "a7", "t0", "t1", "t2", "t3", "t4", "t5", "t6"];
const CLEAR_ON_RV32 = ["a0", "a3", ...RV32_SCRATCH].map((register) => `li ${register}, 0`);

/** a0 points to the first group and a3 to the randomness. A step restores the saved registers. */
export class Rv32 extends Assembler implements Machine {
  readonly registers = RV32_SCRATCH;
  #groupAt = 0;

  beginRound(): void {
    this.emit("addi sp, sp, -16", "sw ra, 12(sp)", "sw a0, 0(sp)", "sw a1, 4(sp)", "sw a2, 8(sp)");
  }

  loadGroup(registers: readonly string[]): void {
    this.emit(...registers.map((register, i) => `lw ${register}, ${this.#groupAt + 4 * i}(a0)`));
  }

  leaveGroup(registers: readonly string[], stores: boolean): void {
    if (stores) for (const [i, register] of registers.entries()) this.store(register, i);
    this.#groupAt += 4 * registers.length;
  }

  store(register: string, index: number): void {
    this.emit(`sw ${register}, ${this.#groupAt + 4 * index}(a0)`);
  }

  loadRandom(registers: readonly string[], offset: number, bytes: 2 | 4): void {
    for (const [i, register] of registers.entries())
      this.emit(`${bytes === 2 ? "lhu" : "lw"} ${register}, ${offset + i * bytes}(a3)`);
  }

  gate(operation: Operation, d: string, a: string, b: string): void {
    this.emit(`${operation} ${d}, ${a}, ${b}`);
  }

  not(d: string): void {
    this.emit(`not ${d}, ${d}`);
  }

  #callStep(...setUp: string[]): void {
    this.emit(...CLEAR_ON_RV32, "lw a0, 0(sp)", "lw a2, 8(sp)", ...setUp, "jalr a2");
  }

  #leave(): void {
    this.emit(...CLEAR_ON_RV32, "lw ra, 12(sp)", "addi sp, sp, 16", "ret");
  }

  endRound(name: string, wires: number): string {
    this.#callStep("lw a1, 4(sp)");
    this.#callStep(`addi a0, a0, ${4 * wires}`);
    this.#leave();
    return this.finish(name, ROUND);
  }

  eachShare(): string {
    this.emit("addi sp, sp, -16", "sw ra, 12(sp)", "sw a0, 0(sp)", "sw a1, 8(sp)");
    this.#callStep();
    this.#callStep("li a1, 1");
    this.#leave();
    return this.finish("each_share", EACH_SHARE);
  }

  /** Share 0 goes through t0 and share 1 through t1. */
  addShares(): string {
    const loop = (label: number, load: string, store: string, bytes: number): string[] => [
      ...[`${label}: ${load} t2, 0(a1)`, `${load} t0, 0(a2)`, "xor t0, t0, t2"],
      ...[`${load} t1, 0(a4)`, "xor t0, t0, t1", `${store} t0, 0(a0)`],
      ...["a0", "a1", "a2", "a4"].map((pointer) => `addi ${pointer}, ${pointer}, ${bytes}`),
      ...[`bne a0, a3, ${label}b`, "li t0, 0", "li t1, 0", "ret"],
    ];
    this.emit("lw a4, 4(a2)", "lw a2, 0(a2)", "add a3, a3, a0", "li t0, 0", "li t1, 0");
    this.emit("or a5, a0, a1", ...["a2", "a3", "a4"].map((pointer) => `or a5, a5, ${pointer}`));
    this.emit("andi a5, a5, 3", "bnez a5, 2f");
    this.emit(...loop(1, "lw", "sw", 4), ...loop(2, "lbu", "sb", 1));
    return this.finish("add_shares", ADD_SHARES);
  }
}

/** The same values in C, whose compiler may give them any registers and any order. */
export class PortableC implements Machine {
  readonly registers = Array.from({ length: 13 }, (_, i) => `v[${i}]`);
  readonly #lines: string[] = [];
  #groupAt = 0;

  #finish(name: string, parameters: readonly string[], ...lines: string[]): string {
    const body = [...this.#lines, ...lines].map((line) => `    ${line}\n`).join("");
    return `static inline void lwc_gadget_${name}(\n    ${parameters.join(", ")}) {\n${body}}`;
  }

  beginRound(): void {
    this.#lines.push(`uint32_t v[${this.registers.length}];`);
  }

  loadGroup(registers: readonly string[]): void {
    this.#lines.push(`lwc_copy(v, &words[${this.#groupAt}], ${registers.length} * sizeof *v);`);
  }

  leaveGroup(registers: readonly string[], stores: boolean): void {
    if (stores)
      this.#lines.push(`lwc_copy(&words[${this.#groupAt}], v, ${registers.length} * sizeof *v);`);
    this.#groupAt += registers.length;
  }

  store(register: string, index: number): void {
    this.#lines.push(`words[${this.#groupAt + index}] = ${register};`);
  }

  loadRandom(registers: readonly string[], offset: number, bytes: 2 | 4): void {
    const half = bytes === 4 ? "" : offset % 4 === 0 ? " & 0xFFFF" : " >> 16";
    for (const [i, register] of registers.entries())
      this.#lines.push(`${register} = random[${(offset >> 2) + i}]${half};`);
  }

  gate(operation: Operation, d: string, a: string, b: string): void {
    this.#lines.push(`${d} = ${a} ${{ xor: "^", and: "&", or: "|" }[operation]} ${b};`);
  }

  not(d: string): void {
    this.#lines.push(`${d} = ~${d};`);
  }

  endRound(name: string, wires: number): string {
    return this.#finish(name, ROUND, "step(words, constant);", `step(words + ${wires}, 0);`);
  }

  eachShare(): string {
    return this.#finish("each_share", EACH_SHARE, "step(context, 0);", "step(context, 1);");
  }

  addShares(): string {
    const sum = "    out[i] = (uint8_t)(in[i] ^ shares[0][i] ^ shares[1][i]);";
    return this.#finish("add_shares", ADD_SHARES, "for (size_t i = 0; i < len; i++) {", sum, "}");
  }
}
