/** What the generators need of Ascon's permutation, on the 32-bit halves of its five words. */
import { at } from "./keccak.js";

/** The round constants fall by `STEP`, and the one after the last would be `AFTER_LAST`. */
export const STEP = 0x0f;
export const AFTER_LAST = 0x3c;

export const PARAMETERS = ["void *state", "unsigned first_constant"];

/** A register for each word. */
export interface Halves {
  readonly low: readonly string[];
  readonly high: readonly string[];
}

/** From ten registers in the order of memory. */
export function halvesOf(state: readonly string[]): Halves {
  const every = (parity: number): string[] => state.filter((_, index) => index % 2 === parity);
  return { low: every(0), high: every(1) };
}

/** `orn` is a | ~b, and `bic` is a & ~b. */
export type Gate = (name: "eor" | "orr" | "orn" | "bic", to: string, a: string, b: string) => void;

/**
 * The S-box of shared/ascon/rounds.h in 15 gates, of which only the first two need a spare register.
 * Returns the registers of its five results. Those of x4 and of the first spare end up free.
 */
export function substitute(gate: Gate, x: readonly string[], spare: readonly string[]): string[] {
  const [x0, x1, x2, x3, x4] = [at(x, 0), at(x, 1), at(x, 2), at(x, 3), at(x, 4)];
  const [u4, y2] = [at(spare, 0), at(spare, 1)];
  gate("eor", u4, x3, x4);
  gate("orn", y2, x3, x4);
  const inPlace = (name: "eor" | "orr" | "bic", a: string, b: string): string => {
    gate(name, a, a, b);
    return a;
  };
  const u0 = inPlace("eor", x4, x0);
  const u2 = inPlace("eor", x2, x1);
  inPlace("eor", y2, u2);
  const y3 = inPlace("eor", inPlace("orr", x0, u4), u2);
  const y1 = inPlace("eor", inPlace("orr", inPlace("eor", x3, x1), u2), u0);
  const y0 = inPlace("eor", inPlace("orr", inPlace("eor", u2, u0), x1), u4);
  const y4 = inPlace("eor", inPlace("bic", x1, u0), u4);
  return [y0, y1, y2, y3, y4];
}

const ROTATIONS = [
  [19, 28],
  [39, 61],
  [1, 6],
  [10, 17],
  [7, 41],
];

export interface Shift {
  readonly direction: "lsl" | "lsr";
  readonly bits: number;
}

/** The linear layer adds to each half of a word two shifts of itself, and two of the other half. */
export function shiftsOf(word: number): { readonly own: Shift[]; readonly other: Shift[] } {
  const right = (bits: number): Shift => ({ direction: "lsr", bits: bits % 32 });
  const left = (bits: number): Shift => ({ direction: "lsl", bits: 32 - (bits % 32) });
  const rotations = at(ROTATIONS, word);
  return {
    own: rotations.map((bits) => (bits < 32 ? right(bits) : left(bits))),
    other: rotations.map((bits) => (bits < 32 ? left(bits) : right(bits))),
  };
}

/**
 * The linear layer where an instruction has three operands: to = a ^ shifted b. It takes the words
 * from where `substitute` left them back to `home`, in the order in which those become free.
 */
export function diffuseHomeward(
  from: Halves,
  home: Halves,
  addShifted: (to: string, a: string, b: string, shift: Shift) => void,
): void {
  for (const word of [4, 1, 3, 0, 2]) {
    const { own, other } = shiftsOf(word);
    const half = (to: string, itself: string, partner: string): void => {
      for (const [i, shift] of own.entries()) addShifted(to, i === 0 ? itself : to, itself, shift);
      for (const shift of other) addShifted(to, to, partner, shift);
    };
    half(at(home.low, word), at(from.low, word), at(from.high, word));
    half(at(home.high, word), at(from.high, word), at(from.low, word));
  }
}
