/**
 * Ascon's rounds on ARMv6-M, which computes only in r0 to r7. Between rounds five of those have the
 * low halves of the words, and the high halves are parked in upper registers.
 */
import { ARGUMENTS, EPILOGUE, PROLOGUE } from "./armv6m.js";
import {
  AFTER_LAST,
  type Gate,
  PARAMETERS,
  type Shift,
  STEP,
  shiftsOf,
  substitute,
} from "./ascon.js";
import { at, FIVE } from "./keccak.js";
import { Listing } from "./listing.js";

const HOME = ["r0", "r1", "r2", "r3", "r4"];
const SPARE = ["r5", "r6", "r7"];
const PARKED = ["r8", "r10", "r11", "r12", "lr"];

const [STATE_POINTER, CONSTANT] = ARGUMENTS;

function freeBeside(taken: readonly string[]): string[] {
  return [...HOME, ...SPARE].filter((register) => !taken.includes(register));
}

/** An instruction overwrites its first operand, and there is no `orn`. */
function gateOf(code: Listing): Gate {
  return (name, to, a, b) => {
    if (name === "orn") code.emit(`mvns ${to}, ${b}`, `orrs ${to}, ${a}`);
    else code.emit(...(to === a ? [] : [`movs ${to}, ${a}`]), `${name}s ${to}, ${b}`);
  };
}

/** Parks each of `halves`, and returns the registers of the ones that were parked. */
function exchange(code: Listing, halves: readonly string[]): string[] {
  const live = [...halves];
  for (const word of FIVE) {
    const to = at(freeBeside(live), 0);
    code.emit(`mov ${to}, ${at(PARKED, word)}`, `mov ${at(PARKED, word)}, ${at(live, word)}`);
    live[word] = to;
  }
  return live;
}

function diffuse(code: Listing, word: number, low: string, high: string, spare: string[]): void {
  const { own, other } = shiftsOf(word);
  const [forLow, term] = [at(spare, 0), at(spare, 1)];
  const shift = (to: string, from: string, { direction, bits }: Shift): void =>
    code.emit(`${direction}s ${to}, ${from}, #${bits}`);
  const addShift = (to: string, from: string, by: Shift): void => {
    shift(term, from, by);
    code.emit(`eors ${to}, ${term}`);
  };
  const addOwnShifts = (half: string): void => {
    shift(term, half, at(own, 0));
    code.emit(`eors ${term}, ${half}`);
    shift(half, half, at(own, 1));
    code.emit(`eors ${half}, ${term}`);
  };
  shift(forLow, high, at(other, 0));
  addShift(forLow, high, at(other, 1));
  addOwnShifts(high);
  for (const by of other) addShift(high, low, by);
  addOwnShifts(low);
  code.emit(`eors ${low}, ${forLow}`);
}

/** Brings each low half home, and parks its high half. A word whose home is free goes first. */
function linearLayer(code: Listing, highHalves: readonly string[]): void {
  const waiting = new Map(highHalves.entries());
  const done: string[] = [];
  const free = (): string[] => freeBeside([...waiting.values(), ...done]);
  while (waiting.size > 0) {
    const words = [...waiting.keys()];
    const word = words.find((each) => free().includes(at(HOME, each))) ?? at(words, 0);
    const low = at(HOME, word);
    for (const [other, register] of waiting) {
      if (register !== low) continue;
      waiting.set(other, at(free(), 0));
      code.emit(`movs ${waiting.get(other)}, ${register}`);
    }
    const high = at([...waiting.values()], words.indexOf(word));
    done.push(low);
    code.emit(`mov ${low}, ${at(PARKED, word)}`);
    diffuse(code, word, low, high, free());
    code.emit(`mov ${at(PARKED, word)}, ${high}`);
    waiting.delete(word);
  }
}

export function asconOnArmv6m(): string {
  const code = new Listing();
  const gate = gateOf(code);
  code.emit(...PROLOGUE, "movs r5, r1", "movs r7, r0");
  for (const word of FIVE)
    code.emit(`ldm r7!, {${at(HOME, word)}, r6}`, `mov ${at(PARKED, word)}, r6`);
  code.emit("1:", "eors r2, r5", `subs r5, #${STEP}`, `str r5, ${CONSTANT}`);
  code.comment("The S-box, on each half");
  const high = exchange(code, substitute(gate, HOME, SPARE));
  const substituted = substitute(gate, high, freeBeside(high));
  code.comment("The linear layer");
  linearLayer(code, substituted);
  code.comment("A conditional branch does not reach so far back");
  code.emit(`ldr r5, ${CONSTANT}`, `cmp r5, #${AFTER_LAST}`, "beq 2f", "b 1b", "2:");
  code.emit(`ldr r7, ${STATE_POINTER}`);
  for (const word of FIVE)
    code.emit(`mov r6, ${at(PARKED, word)}`, `stm r7!, {${at(HOME, word)}, r6}`);
  code.emit(...EPILOGUE);
  return code.asFunction("lwc_ascon_rounds", ...PARAMETERS);
}
