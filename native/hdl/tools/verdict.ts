/** Finds the first thing wrong in what the bench saw, and says where it is in the vectors. */
import { operationStarts } from "./framing.js";
import { type Channel, hex, type Vectors, type Word } from "./vectors.js";

export const HANG_CYCLES = 10_000;

/** A line of the bench's output. Each channel has the cycles of its transfers. */
export interface Trace extends Readonly<Record<Channel, readonly number[]>> {
  readonly end: "done" | "limit" | "overflow" | "hang" | "not-zero" | "not-held";
  readonly cycles: number;
  readonly words: readonly number[];
  /** The lower share of each word. */
  readonly masks: readonly number[];
  readonly lasts: readonly number[];
  readonly starts: readonly number[];
  /** How many random words moved, and the sum of their cycles modulo 2^32. */
  readonly rdi: { readonly words: number; readonly cycleSum: number };
  readonly signals: Readonly<Record<string, string>>;
}

export interface Failure {
  readonly kind:
    | "wrong-word"
    | "wrong-last"
    | "masked-control"
    | "extra-output"
    | "unconsumed-input"
    | "hang"
    | "not-zero"
    | "not-held";
  readonly message: string;
}

/** Cases and words count from 1, like lines. */
function place(vectors: Vectors, channel: "pdi" | "do", index: number): string {
  const word = vectors[channel][index];
  if (!word) return `after the last word of ${channel}`;
  const number =
    channel === "do"
      ? vectors.do.slice(0, index).filter(({ kind }) => kind === "STT").length + 1
      : operationStarts(vectors.pdi).filter((start) => start <= index).length;
  const label = word.label ? ` (${word.label})` : "";
  const line = word.line ? `, ${channel}.txt line ${word.line}` : "";
  return `case ${number}${label}, ${channel} word ${index + 1} (${word.kind}${line})`;
}

function compare(vectors: Vectors, trace: Trace): Failure | undefined {
  for (const [i, value] of trace.words.entries()) {
    const expected: Word | undefined = vectors.do[i];
    const fail = (kind: Failure["kind"], what: string): Failure => ({
      kind,
      message: `${place(vectors, "do", i)}: ${what}, in cycle ${trace.do[i]}`,
    });
    if (!expected) return fail("extra-output", `expected no more output, got ${hex(value)}`);
    if (value !== expected.value) {
      return fail("wrong-word", `expected ${hex(expected.value)}, got ${hex(value)}`);
    }
    const last = Number(expected.kind === "STT");
    if (trace.lasts[i] !== last) {
      return fail("wrong-last", `expected do_last ${last} with ${hex(value)}, got ${1 - last}`);
    }
  }
  return undefined;
}

/** Follows the output's own lengths, since a run need not have expected words. */
function findMaskedControl(vectors: Vectors, trace: Trace): Failure | undefined {
  let dataLeft = 0;
  for (const [i, value] of trace.words.entries()) {
    const mask = trace.masks[i];
    if (dataLeft > 0 && !trace.lasts[i]) {
      dataLeft--;
    } else if (mask) {
      const what = `a header or status must have a lower share of zero, got ${hex(mask)}`;
      const message = `${place(vectors, "do", i)}: ${what}, in cycle ${trace.do[i]}`;
      return { kind: "masked-control", message };
    } else {
      dataLeft = Math.ceil((value & 0xffff) / 4);
    }
  }
  return undefined;
}

function explainHang(vectors: Vectors, trace: Trace, compares: boolean): Failure {
  const awaited = compares ? vectors.do[trace.do.length] : undefined;
  const left = vectors.pdi.length - trace.pdi.length;
  const idle = `nothing moved for ${HANG_CYCLES} cycles`;
  const pdi =
    left > 0
      ? `pdi stopped at ${place(vectors, "pdi", trace.pdi.length)}, with ${left} left`
      : "pdi is used up";
  const sdi = `sdi gave ${trace.sdi.length} of its ${vectors.sdi.length} words`;
  if (awaited) {
    const where = place(vectors, "do", trace.do.length);
    const message = `${where}: hang, expected ${hex(awaited.value)} but ${idle}; ${pdi}; ${sdi}`;
    return { kind: "hang", message };
  }
  return compares
    ? { kind: "unconsumed-input", message: `the output is complete, but ${pdi}: ${idle}; ${sdi}` }
    : { kind: "hang", message: `hang, ${idle}; ${pdi}; ${sdi}` };
}

export function firstFailure(
  vectors: Vectors,
  trace: Trace,
  compares: boolean,
): Failure | undefined {
  const difference =
    (compares ? compare(vectors, trace) : undefined) ?? findMaskedControl(vectors, trace);
  if (difference) return difference;
  const fail = (kind: Failure["kind"], what: string): Failure => ({
    kind,
    message: `${place(vectors, "do", trace.do.length)}: ${what}, in cycle ${trace.cycles}`,
  });
  switch (trace.end) {
    case "done":
    case "limit":
      return undefined;
    case "hang":
      return explainHang(vectors, trace, compares);
    case "overflow":
      return fail("extra-output", "the output does not stop");
    case "not-zero":
      return fail("not-zero", "do_data or do_last is not zero while do_valid is 0");
    case "not-held":
      return fail("not-held", "an offered word changed or was withdrawn before it was taken");
  }
}
