/** One step over input or output of any length, in slices. It runs on any thread. */
import { NO_BYTES, totalLength } from "../base/bytes.js";
import type { Work } from "../base/work.js";
import { CONTINUES, type Core, check, ENDS, OK, type Outcome, type StepName } from "./seam.js";

/** It can be posted to a worker. */
export interface Pass {
  readonly step: StepName;
  /** ENDS goes to the last slice alone, and CONTINUES to every slice after the first. */
  readonly flags: number;
  /** The lengths of a full slice, before and after. The last may have more output. */
  readonly inputSlice: number;
  readonly outputSlice: number;
  /** For a step whose argument is a position: that of the first slice, and what each adds. */
  readonly firstIndex?: number;
  readonly indexStride?: number;
}

/** The arrays of a pass. `output` may lie at or before `input`. */
export interface Passage {
  /** The parts count as one. */
  readonly input: readonly Uint8Array[];
  readonly output?: Uint8Array | undefined;
  /** How many bytes of progress the whole pass stands for. */
  readonly weight?: number;
}

/** The core refuses this index, so a later one must not wrap around to pass. */
const LAST_INDEX = 2 ** 32 - 1;

export function passOf(step: StepName, flags: number, slice: number): Pass {
  return { step, flags, inputSlice: slice, outputSlice: slice };
}

function between(parts: readonly Uint8Array[], from: number, to: number): Uint8Array[] {
  let at = 0;
  return parts.map((part) => {
    const piece = part.subarray(Math.max(from - at, 0), Math.max(to - at, 0));
    at += part.length;
    return piece;
  });
}

/** Takes at least one step, and stops at the first that fails. */
export function* tryPass(
  core: Core,
  state: Uint8Array,
  { step, flags, inputSlice, outputSlice, firstIndex = 0, indexStride = 0 }: Pass,
  { input, output = NO_BYTES, weight = 0 }: Passage,
): Work<Outcome> {
  const slices = totalLength(input) / inputSlice || output.length / outputSlice || 1;
  let length = 0;
  for (let i = 0; i < slices; i++) {
    const isLast = i + 1 >= slices;
    const outcome = core.step(
      step,
      state,
      slices <= 1 ? input : between(input, i * inputSlice, (i + 1) * inputSlice),
      slices <= 1
        ? output
        : output.subarray(i * outputSlice, isLast ? output.length : (i + 1) * outputSlice),
      (isLast ? flags : flags & ~ENDS) | (i > 0 ? CONTINUES : 0),
      Math.min(firstIndex + i * indexStride, LAST_INDEX),
    );
    length += outcome.length;
    if (outcome.status !== OK) return { status: outcome.status, length };
    yield (weight * Math.min(slices - i, 1)) / slices;
  }
  return { status: OK, length };
}

export function* runPass(core: Core, state: Uint8Array, pass: Pass, passage: Passage): Work<void> {
  check(yield* tryPass(core, state, pass, passage));
}
