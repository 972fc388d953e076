/** Builds the program in native/hdl/leakage/, and runs its two jobs. */
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { judge, THRESHOLD, type Verdict } from "../../../tools/leakage/verdict.js";
import { cached } from "../cache.js";
import { CXX, execute, need } from "../programs.js";
import { HDL, ROOT, readFiles } from "../sources.js";
import { type Circuit, inOrder, type Net } from "./circuit.js";
import { FAMILIES, type Family, halfGadgetsOf, rereadNets } from "./gadgets.js";
import type { Stimulus } from "./stimulus.js";

export interface Setup {
  readonly circuit: Circuit;
  readonly stimulus: Stimulus;
  readonly seed: number;
  /** Without them, the second share of each input is zero. */
  readonly hasMasks: boolean;
  /** Without it, rdi is stuck at zero. */
  readonly hasRandomness: boolean;
  /** On every channel. */
  readonly pauses: boolean;
}

export interface Effort {
  /** At most this many windows for each family of gadgets, */
  readonly windows: number;
  /** each through so many cycles in which they take a value. */
  readonly firings: Readonly<Record<Family, number>>;
  /** A group of registers is enumerated if it depends on at most this many bits, */
  readonly mostVariables: number;
  /** or else gets this many samples in each of two sets. */
  readonly samples: number;
}

/** A probe, and the first cycle in which it leaks. */
export type Leak = readonly [Net, number];

/** As `Coverage` in window.h has it. */
export const ENUMERATED = 2;

export interface Probed {
  readonly probes: number;
  readonly cycles: number;
  readonly unmasked: readonly Leak[];
  /** Products across shares that had no random bit of their own. */
  readonly stale: readonly Leak[];
  /** Groups of registers in the windows. */
  readonly enumerated: number;
  readonly sampled: number;
  /** Of the sampled ones, in registers. */
  readonly widest: number;
  readonly leaks: readonly Leak[];
  /** For each product across shares that worked on secrets, the best test that it got. */
  readonly coverage: readonly (readonly [Net, number])[];
}

const FLAGS = ["-std=gnu++17", "-O3", "-march=native", "-w", "main.cpp", "-o", "tracer"];

export async function buildTracer(): Promise<string> {
  const sources = join(HDL, "leakage");
  const files = {
    ...readFiles(
      sources,
      readdirSync(sources).filter((name) => /\.(h|cpp)$/.test(name)),
    ),
    ...readFiles(join(ROOT, "native/tools/leakage"), ["welch.h"]),
  };
  const recipe = [need(CXX), FLAGS, cpus()[0]?.model];
  const folder = await cached("tracer", files, recipe, (cwd) =>
    execute(CXX.command, FLAGS, { cwd }),
  );
  return join(folder, "tracer");
}

const list = (items: readonly (number | readonly number[])[]): number[] => [
  items.length,
  ...items.flat(),
];

const numberOf = (family: Family): number => 1 + FAMILIES.indexOf(family);

/** The fields of `Circuit` in circuit.h. */
function encodeCircuit(circuit: Circuit): number[] {
  const { inputs, outputs } = circuit;
  const ports = { ...inputs, ...outputs };
  const single = (name: string): Net => ports[name]?.[0] ?? 0;
  const families = new Map(
    halfGadgetsOf(circuit).map(({ crossed, family }) => [crossed, numberOf(family)]),
  );
  const reread = rereadNets(circuit);
  return [
    circuit.nets,
    list(
      inOrder(circuit.gates).map(({ truth, inputs: [a = 0, b = 0, c = 0, d = 0], output }) => [
        truth,
        a,
        b,
        c,
        d,
        output,
      ]),
    ),
    list(
      circuit.flops.map(({ d, enable, reset, q, resetsTo }) => [
        d,
        enable,
        reset,
        q,
        resetsTo,
        families.get(q) ?? 0,
        reread.includes(q) ? numberOf("tag") : 0,
      ]),
    ),
    single("rst"),
    ...["pdi", "sdi", "do", "rdi"].map((name) => [
      ...list(ports[`${name}_data`] ?? []),
      single(`${name}_valid`),
      single(`${name}_ready`),
    ]),
    ...[inputs, outputs].map((side) => list(Object.values(side).flat())),
  ].flat();
}

async function run<Answer>(setup: Setup, job: readonly (string | number)[]): Promise<Answer> {
  const { circuit, stimulus, seed, hasMasks, hasRandomness, pauses } = setup;
  const input = [
    encodeCircuit(circuit),
    ...[stimulus.pdi, stimulus.sdi, stimulus.do].map((words) =>
      list(words.map(({ value, isSecret }) => [value, Number(isSecret)])),
    ),
    [hasMasks, hasRandomness, pauses].map(Number),
    seed,
    job,
  ].flat();
  const options = { input: `${input.join(" ")}\n`, name: "The simulation" };
  return JSON.parse(await execute(await buildTracer(), [], options)) as Answer;
}

/** Two independent sets, each of at least `traces`: they come 512 at a time. */
export async function testToggles(setup: Setup, traces: number): Promise<Verdict> {
  const curves = await Promise.all(
    [1, 2].map((set) =>
      run<number[]>({ ...setup, seed: 3 * setup.seed + set }, ["toggles", traces]),
    ),
  );
  const cycles = Uint32Array.from(curves[0] ?? [], (_, cycle) => cycle);
  return judge(
    cycles,
    curves.map((curve) => Float32Array.from(curve)),
  );
}

export function testProbes(setup: Setup, effort: Effort): Promise<Probed> {
  const families = list(FAMILIES.map((family) => [effort.windows, effort.firings[family]]));
  const job = ["probes", ...families, effort.mostVariables, effort.samples, THRESHOLD];
  return run({ ...setup, seed: 3 * setup.seed }, job);
}
