/**
 * Ascon's rounds on ARMv7-M, in a loop of 74 instructions: ten registers of state, two to spare and
 * one for the constant. Every shift rides on an XOR. Interleaving the bits would save a fifth of
 * that, and spend half of the gain on converting the text.
 */
import {
  AFTER_LAST,
  diffuseHomeward,
  type Gate,
  halvesOf,
  PARAMETERS,
  STEP,
  substitute,
} from "./ascon.js";
import { at } from "./keccak.js";
import { Listing } from "./listing.js";

/** Ascending, as `ldm` needs. r9 may be the platform's. */
const STATE = ["r2", "r3", "r4", "r5", "r6", "r7", "r8", "r10", "r11", "r12"];
const { low: LOW, high: HIGH } = halvesOf(STATE);

export function asconOnArmv7m(): string {
  const code = new Listing();
  const gate: Gate = (name, to, a, b) => code.emit(`${name} ${to}, ${a}, ${b}`);
  code.emit(".syntax unified", "push {r0, r4-r8, r10, r11, lr}");
  code.emit(`ldm r0, {${STATE.join(", ")}}`, "1:");
  gate("eor", at(LOW, 2), at(LOW, 2), "r1");
  code.comment("The S-box, on each half");
  const low = substitute(gate, LOW, ["r0", "lr"]);
  const high = substitute(gate, HIGH, [at(LOW, 4), "r0"]);
  code.comment("The linear layer");
  diffuseHomeward({ low, high }, { low: LOW, high: HIGH }, (to, a, b, { direction, bits }) =>
    code.emit(`eor ${to}, ${a}, ${b}, ${direction} #${bits}`),
  );
  code.emit(`subs r1, #${STEP}`, `cmp r1, #${AFTER_LAST}`, "bne 1b");
  code.emit("ldr r0, [sp]", `stm r0, {${STATE.join(", ")}}`, "pop {r0, r4-r8, r10, r11, pc}");
  return code.asFunction("lwc_ascon_rounds", ...PARAMETERS);
}
