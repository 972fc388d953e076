/** What the tests of the cores share: the bench, and the folders in LWC_VECTORS. */
import { mkdtempSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, inject } from "vitest";
import type { Cipher, Core } from "../../native/hdl/tools/cores.js";
import {
  buildSimulator,
  type Outcome,
  type Run,
  type Simulator,
} from "../../native/hdl/tools/simulator.js";
import { type Design, ROOT, wrapped } from "../../native/hdl/tools/sources.js";
import {
  CHANNELS,
  concatenate,
  readVectors,
  STALLABLE,
  type Stallable,
  type Vectors,
} from "../../native/hdl/tools/vectors.js";
import { IS_ENDURANCE } from "../support/settings.js";
import { some } from "../support/some.js";
import { range } from "./operations.js";

export type Stalls = readonly Stallable[];

export const NONE_OR_ALL: readonly Stalls[] = [[], STALLABLE];

export const eachAndAll = ({ masking }: Core): Stalls[] => [
  ...NONE_OR_ALL,
  ...(masking ? STALLABLE : CHANNELS).map((one) => [one]),
];

const SEEDS = range(IS_ENDURANCE ? 8 : 1).map((i) => i + 1);

export const scratchFolder = (): string => mkdtempSync(join(inject("scratch"), "hardware-"));

/** Simulates `design` inside a module of this folder that has a core's ports. */
export const buildWrapped = (core: Core, design: Design, top: string): Promise<Simulator> =>
  buildSimulator(core, { from: "design", design: wrapped(design, top, ROOT, "test/hardware") });

function conditions({ seed = 1, stalls = [], interrupted, drought }: Run): string {
  const reset = interrupted && `a reset of ${interrupted.resetCycles} at ${interrupted.resetAt}`;
  const pause = drought && `rdi paused after ${drought.after} words`;
  return [`seed ${seed}`, `stalls on [${stalls}]`, reset, pause].filter(Boolean).join(", ");
}

export async function expectRuns(simulator: Simulator, runs: readonly Run[]): Promise<Outcome[]> {
  const isEmpty = runs.length === 0 || runs.some(({ vectors }) => vectors.do.length === 0);
  if (isEmpty) throw new Error("Any core would pass, since no output is expected.");
  const outcomes = await simulator.runAll(runs);
  const failures = runs.flatMap((run, i) => {
    const failure = outcomes[i]?.failure;
    return failure ? [`${conditions(run)}: ${failure.message}`] : [];
  });
  expect(failures.slice(0, 5), `${failures.length} of ${runs.length} runs failed`).toEqual([]);
  return outcomes;
}

export function runsOf(operations: readonly Vectors[], patterns = NONE_OR_ALL): Run[] {
  const vectors = concatenate(operations);
  return SEEDS.flatMap((seed) => patterns.map((stalls) => ({ vectors, stalls, seed })));
}

/** Back to back, once for each pattern of stalls. */
export function expectAnswers(
  simulator: Simulator,
  operations: readonly Vectors[],
  patterns = NONE_OR_ALL,
): Promise<Outcome[]> {
  return expectRuns(simulator, runsOf(operations, patterns));
}

const FOLDERS = join(process.env.LWC_VECTORS ?? "", "hardware");

export const folderNamed = (name: string): Vectors => readVectors(join(FOLDERS, name));

/** Those of the cipher's final version. */
export function foldersOf({ name }: Cipher): Vectors[] {
  const isWanted = (folder: string): boolean =>
    folder.split("-")[0] === name && !folder.endsWith("-v1");
  return some(readdirSync(FOLDERS), isWanted).map(folderNamed);
}
