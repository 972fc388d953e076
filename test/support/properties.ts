/** Property tests: short and seeded, or for LWC_FUZZ_SECONDS each on fresh seeds. */
import { randomInt } from "node:crypto";
import { setImmediate as nextTurn } from "node:timers/promises";
import fc from "fast-check";
import { expect } from "vitest";

const SEED = 0x1e1e;
const seconds = Number(process.env.LWC_FUZZ_SECONDS ?? 0);
if (!(seconds >= 0)) throw new Error("LWC_FUZZ_SECONDS must be a number of seconds.");

/** The options of a test that calls `checkProperty`. */
export const FUZZ = seconds > 0 ? { timeout: 0, concurrent: true } : {};

export async function checkProperty(name: string, property, numRuns: number) {
  if (seconds === 0) return fc.assert(property, { seed: SEED, numRuns });
  const first = randomInt(2 ** 30);
  console.log(`${name}: seeds from ${first}`);
  let rounds = 0;
  for (const end = Date.now() + 1000 * seconds; Date.now() < end; await nextTurn())
    await fc.assert(property, { seed: first + rounds++, numRuns });
  console.log(`${name}: ${rounds * numRuns} cases passed in ${seconds} s`);
}

/** The short run must be enough to catch a control, and by an assertion rather than a crash. */
export async function expectRefuted(property, numRuns: number) {
  const { errorInstance } = await fc.check(property, { seed: SEED, numRuns, endOnFailure: true });
  expect(errorInstance?.name).toBe("AssertionError");
}

/** Text with up to three stretches cut out or replaced by one of `insertions`. */
export function edited(texts, insertions) {
  const at = fc.noBias(fc.nat(2 ** 20));
  const edit = fc.tuple(at, fc.nat(3), fc.oneof(fc.constant(""), insertions));
  return fc.tuple(texts, fc.array(edit, { maxLength: 3 })).map(([original, edits]) =>
    edits.reduce((text, [place, cut, inserted]) => {
      const start = place % (text.length + 1);
      return text.slice(0, start) + inserted + text.slice(start + cut);
    }, original),
  );
}
