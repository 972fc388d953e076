/** Builds a simulator of a core, and runs stimuli through it. */
import { readFileSync } from "node:fs";
import { type Core, topOf } from "./cores.js";
import { operationStarts } from "./framing.js";
import { CXX, execute, firstMissing, PYTHON, VERILATOR } from "./programs.js";
import { type Design, designOf } from "./sources.js";
import { expandedNetlist } from "./synthesis.js";
import { type Channel, STALLABLE, type Stallable, type Vectors, type Word } from "./vectors.js";
import { type Failure, firstFailure, HANG_CYCLES, type Trace } from "./verdict.js";
import { compileBench } from "./verilator.js";

export type Origin =
  /** `folder` stands in for native/hdl: it has rtl/ and generated/. */
  | { readonly from: "sources" | "netlist"; readonly folder?: string }
  | { readonly from: "export"; readonly file: string; readonly top?: string }
  /** Anything with the ports of a core. */
  | { readonly from: "design"; readonly design: Design };

export interface Run {
  readonly vectors: Vectors;
  /** For the registers' first values, junk, stalls, masks and rdi. 1 by default. */
  readonly seed?: number;
  readonly stalls?: readonly Stallable[];
  /** After so many words, rdi gives none for so many cycles, or else for good. */
  readonly drought?: { readonly after: number; readonly cycles?: number };
  /** Withholds each operation until the previous status word, and fills `operationCycles`. */
  readonly oneAtATime?: boolean;
  /** False records the output without looking at `vectors.do`. Handshakes are still checked. */
  readonly compares?: boolean;
  /** How long to watch for further output once nothing is due. 500 by default, if it compares. */
  readonly quietCycles?: number;
  /** Fills `signals`, except for a netlist. */
  readonly inspects?: boolean;
  /** Plays these vectors first, resets the core in their cycle `resetAt`, then plays the run's. */
  readonly interrupted?: {
    readonly vectors: Vectors;
    readonly resetAt: number;
    readonly resetCycles: 1 | 2;
  };
}

/** Cycle 0 is the first after the latest reset. */
export interface Outcome {
  readonly failure: Failure | undefined;
  /** A masked core's `value` is the XOR of its shares, and `mask` the lower of them. */
  readonly output: readonly {
    readonly value: number;
    readonly mask: number;
    readonly isLast: boolean;
  }[];
  /** The cycle in which each word moved. */
  readonly transfers: Readonly<Record<Channel, readonly number[]>>;
  readonly rdi: Trace["rdi"];
  /** From the first offer of an operation to the transfer of its status, both included. */
  readonly operationCycles: readonly number[];
  /** Every register and some wires, by name, as the run left them. */
  readonly signals: Trace["signals"];
}

export interface Simulator {
  run(run: Run): Promise<Outcome>;
  /** In one process, each on a freshly powered core. */
  runAll(runs: readonly Run[]): Promise<Outcome[]>;
}

const NO_LIMIT = 2 ** 32 - 1;

/** Names the first tool that simulation, netlists and export need and cannot install. */
export function missingForHardware(): string | undefined {
  return firstMissing(VERILATOR, CXX, PYTHON);
}

/** The fields of `Run` in bench.cpp. */
function encode(run: Run): string {
  const { seed = 1, stalls = [], compares = true, interrupted } = run;
  // With no expected words, only a long silence shows that a slow core has finished.
  const quietCycles = run.quietCycles ?? (compares ? 500 : HANG_CYCLES);
  const list = (items: readonly number[]): number[] => [items.length, ...items];
  const stimulus = (words: readonly Word[]): number[] => [
    ...list(words.map(({ value }) => value)),
    ...list(words.map(({ kind }) => Number(kind === "DAT"))),
  ];
  const leg = (vectors: Vectors, powersUp: boolean, resetCycles: number, limit: number): string => {
    // No operation answers with more than five words for each that it takes.
    const words = compares ? [vectors.do.length, vectors.do.length] : [0, 5 * vectors.pdi.length];
    return [
      [Number(powersUp), seed >>> 0, resetCycles, limit, HANG_CYCLES],
      limit === NO_LIMIT ? quietCycles : NO_LIMIT,
      words,
      STALLABLE.map((channel) => Number(stalls.includes(channel))),
      [run.drought?.after ?? NO_LIMIT, run.drought?.cycles ?? NO_LIMIT],
      Number(run.inspects === true && limit === NO_LIMIT),
      list(run.oneAtATime ? operationStarts(vectors.pdi) : []),
      stimulus(vectors.pdi),
      stimulus(vectors.sdi),
      "\n",
    ]
      .flat()
      .join(" ");
  };
  if (!interrupted) return leg(run.vectors, true, 2, NO_LIMIT);
  return (
    leg(interrupted.vectors, true, 2, interrupted.resetAt) +
    leg(run.vectors, false, interrupted.resetCycles, NO_LIMIT)
  );
}

function outcomeOf(run: Run, nextTrace: () => Trace): Outcome {
  const { compares = true, interrupted } = run;
  const early = interrupted && firstFailure(interrupted.vectors, nextTrace(), compares);
  const trace = nextTrace();
  const ends = trace.do.filter((_, i) => trace.lasts[i]);
  return {
    failure: early
      ? { ...early, message: `before the reset, ${early.message}` }
      : firstFailure(run.vectors, trace, compares),
    output: trace.words.map((value, i) => ({
      value,
      mask: trace.masks[i] ?? 0,
      isLast: trace.lasts[i] === 1,
    })),
    transfers: { pdi: trace.pdi, sdi: trace.sdi, do: trace.do },
    rdi: trace.rdi,
    signals: trace.signals,
    operationCycles: trace.starts.flatMap((start, i) => {
      const end = ends[i];
      return end === undefined ? [] : [end - start + 1];
    }),
  };
}

async function designFrom(core: Core, origin: Origin): Promise<Design> {
  if (origin.from === "design") return origin.design;
  if (origin.from === "export") {
    const files = { "core.v": readFileSync(origin.file, "utf8") };
    return { files, top: origin.top ?? topOf(core), parameters: {} };
  }
  const design = designOf(core, origin.folder);
  if (origin.from === "sources") return design;
  return { files: { "core.v": await expandedNetlist(design) }, top: design.top, parameters: {} };
}

export async function buildSimulator(
  core: Core,
  origin: Origin = { from: "sources" },
): Promise<Simulator> {
  const program = await compileBench(await designFrom(core, origin), origin.from !== "netlist");
  const play = async (runs: readonly Run[]): Promise<() => Trace> => {
    const answer = await execute(program, [], { input: runs.map(encode).join("") });
    // A design may print lines of its own.
    const lines = answer.split("\n").filter((line) => line.startsWith('{"end"'));
    let next = 0;
    return () => JSON.parse(lines[next++] ?? "") as Trace;
  };
  return {
    run: async (run) => outcomeOf(run, await play([run])),
    async runAll(runs) {
      const nextTrace = await play(runs);
      return runs.map((run) => outcomeOf(run, nextTrace));
    },
  };
}
