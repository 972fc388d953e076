/** `npm run leakage`: a fixed-against-random t-test of the masked builds, in simulation. */
import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { type Panel, plot } from "../../../native/tools/leakage/plot.js";
import { summary } from "../../../native/tools/leakage/verdict.js";
import { built } from "../../../native/tools/targets.js";
import { Bench, type Experiment, MODELS, type Model, type Outcome, TRACED } from "./tracing.js";

const TARGETS = TRACED.map(({ preset }) => preset);
const ALGORITHMS = ["delirium", "dumbo", "jumbo", "xoodyak"];

const USAGE = `Usage: npm run leakage -- [--quick] [--traces N] [--seed N] [name ...]
Targets: ${TARGETS.join(", ")}. Algorithms: ${ALGORITHMS.join(", ")}. The default is all.
It exits with 1 if a masked build leaks or a control does not.`;

function fail(message: string): never {
  console.error(`${message}\n${USAGE}`);
  process.exit(2);
}

interface Settings {
  readonly traces: number;
  readonly controlTraces: number;
  readonly seed: number;
  readonly names: readonly string[];
}

function wholeNumber(name: string, text: string, least: number, most: number): number {
  const value = Number(text);
  return /^\d+$/.test(text) && value >= least && value <= most
    ? value
    : fail(`--${name} takes a whole number from ${least} to ${most}.`);
}

function readSettings(): Settings {
  const [flag, text] = [{ type: "boolean" }, { type: "string" }] as const;
  try {
    const { values, positionals } = parseArgs({
      options: { quick: flag, help: flag, traces: text, seed: text },
      allowPositionals: true,
    });
    if (values.help) {
      console.log(USAGE);
      process.exit(0);
    }
    // npm keeps a flag that comes without "--" for itself, and says so in the environment.
    const isQuick = values.quick ?? process.env.npm_config_quick === "true";
    const unknown = positionals.find((name) => ![...TARGETS, ...ALGORITHMS].includes(name));
    if (unknown !== undefined) fail(`There is no target or algorithm ${unknown}.`);
    return {
      traces: wholeNumber("traces", values.traces ?? (isQuick ? "400" : "100000"), 100, 4e6),
      controlTraces: isQuick ? 100 : 1000,
      seed: wholeNumber("seed", values.seed ?? "0", 0, 1e6),
      names: positionals,
    };
  } catch (error) {
    fail(error instanceof Error ? error.message : String(error));
  }
}

const { traces, controlTraces, seed, names } = readSettings();

function chosen(all: readonly string[]): readonly string[] {
  return all.some((name) => names.includes(name))
    ? all.filter((name) => names.includes(name))
    : all;
}

/** With the models under which each must leak. */
function experimentsOf(algorithm: string): [Experiment, readonly Model[]][] {
  const refusal = { window: "refusal", algorithm };
  const controls = (["plain", "stuck", "unseeded"] as const).map(
    (build): [Experiment, readonly Model[]] => [
      { ...refusal, build, traces: controlTraces },
      MODELS,
    ],
  );
  // It is several times as long. The three Elephants share all that it adds, and Delirium is quickest.
  const roundTrip: Experiment = {
    window: "roundtrip",
    algorithm,
    build: "masked",
    traces: Math.max(Math.floor(traces / 10), 100),
  };
  const masked: Experiment[] = [
    { ...refusal, build: "masked", traces },
    ...(["dumbo", "jumbo"].includes(algorithm) ? [] : [roundTrip]),
  ];
  return [...controls, ...masked.map((experiment): [Experiment, Model[]] => [experiment, []])];
}

const OVERWRITING: Experiment = {
  window: "overwriting",
  algorithm: "control",
  build: "masked",
  traces: 1000,
};

function report(bench: Bench, title: string, outcome: Outcome, mustLeak: readonly Model[]): void {
  for (const model of MODELS) {
    const { curves, leaks } = outcome[model];
    const isWrong = leaks.length > 0 !== mustLeak.includes(model);
    const figures = `${curves[0]?.length} writes, ${summary(outcome[model])}`;
    const where = isWrong
      ? leaks.slice(0, 8).map((address) => `\n    at ${bench.placeOf(address)}`)
      : [];
    console.log(
      `${isWrong ? "FAILED" : "ok"} ${title}, ${model}: ${leaks.length > 0 ? "leaks" : "no leak"} (${figures})${where.join("")}`,
    );
    if (isWrong) process.exitCode = 1;
  }
}

for (const target of TRACED.filter(({ preset }) => chosen(TARGETS).includes(preset))) {
  const bench = await Bench.of(target);
  report(
    bench,
    `${target.preset}, a share overwriting the other`,
    await bench.run(OVERWRITING, seed),
    ["distance"],
  );
  for (const algorithm of chosen(ALGORITHMS)) {
    const rows: Panel[][] = [];
    for (const [experiment, mustLeak] of experimentsOf(algorithm)) {
      const title = `${experiment.build}, ${experiment.window}, ${experiment.traces.toLocaleString("en")} traces`;
      const outcome = await bench.run(experiment, seed);
      report(bench, `${target.preset}, ${algorithm}, ${title}`, outcome, mustLeak);
      rows.push(MODELS.map((model) => ({ title: `${title}: ${model}`, verdict: outcome[model] })));
    }
    const path = built(target, `leakage/${algorithm}.svg`);
    writeFileSync(path, plot(`${algorithm} on ${target.preset}`, "write to a register", rows));
    console.log(`The curves are in ${path}`);
  }
}
