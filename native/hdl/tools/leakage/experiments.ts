/** A masked core and its controls, the checks that each goes through, and what those must find. */
import type { Panel } from "../../../tools/leakage/plot.js";
import { summary, type Verdict } from "../../../tools/leakage/verdict.js";
import { type Core, coreNamed } from "../cores.js";
import type { Schedule } from "../scheduler.js";
import { designOf } from "../sources.js";
import { ecp5Netlist } from "../synthesis.js";
import { type Circuit, nameOf, readCircuit } from "./circuit.js";
import { halfGadgetsOf, withoutOneRegister } from "./gadgets.js";
import { stimulusOf } from "./stimulus.js";
import {
  type Effort,
  ENUMERATED,
  type Leak,
  type Probed,
  type Setup,
  testProbes,
  testToggles,
} from "./tracer.js";

export interface Settings extends Omit<Effort, "firings"> {
  /** In each set. */
  readonly traces: number;
  readonly controlTraces: number;
  readonly seed: number;
}

type Check = "toggles" | "separation" | "freshness" | "probes";

interface Experiment {
  readonly name: string;
  readonly changes: Partial<Setup>;
  /** A control must fail these checks, and may fail others. With none, it is no control. */
  readonly mustFail: readonly Check[];
}

interface Finding {
  readonly check: Check;
  /** Where the check failed. Names are slow to find. */
  readonly places: () => readonly string[];
  readonly fails: boolean;
  readonly figures: string;
}

export interface Line {
  /** A note is a check that this control need not fail. */
  readonly mark: "ok" | "FAILED" | "note";
  readonly text: string;
}

const MOST_PLACES = 8;

const count = (value: number): string => value.toLocaleString("en");

async function circuitOf(core: Core, root?: string): Promise<Circuit> {
  const design = designOf(core, root);
  return readCircuit(await ecp5Netlist(design), design.top);
}

const twinOf = (core: Core): Core => coreNamed(core.masking?.plain ?? core.name);

export async function setupOf(core: Core, seed: number, root?: string): Promise<Setup> {
  const [circuit, stimulus] = await Promise.all([
    circuitOf(core, root),
    stimulusOf(core.cipher, seed),
  ]);
  return { circuit, stimulus, seed, hasMasks: true, hasRandomness: true, pauses: false };
}

/** Long enough to follow every gadget's output into the next round's gadgets, and a whole tag. */
export function firingsOf({ cipher, parameters }: Core): Effort["firings"] {
  return { rounds: cipher.name === "xoodyak" && !parameters.FOLDED ? 2 : 4, tag: 16 };
}

function togglesFinding(verdict: Verdict, traces: number): Finding {
  return {
    check: "toggles",
    fails: verdict.leaks.length > 0,
    places: () => verdict.leaks.slice(0, MOST_PLACES).map((cycle) => `cycle ${cycle}`),
    figures: `${count(traces)} traces, ${summary(verdict)}`,
  };
}

function findingsOf(circuit: Circuit, probed: Probed): Finding[] {
  const finding = (check: Check, leaks: readonly Leak[], figures: string): Finding => ({
    check,
    fails: leaks.length > 0,
    places: () =>
      leaks
        .toSorted(([, one], [, other]) => one - other)
        .slice(0, MOST_PLACES)
        .map(([net, cycle]) => `${nameOf(circuit, net)}, in cycle ${cycle}`),
    figures: leaks.length > 0 ? `at ${count(leaks.length)} of ${figures}` : figures,
  });
  const probes = `${count(probed.probes)} probes`;
  const separation = finding(
    "separation",
    probed.unmasked,
    `${probes} in ${count(probed.cycles)} cycles`,
  );
  const products = halfGadgetsOf(circuit).length;
  if (products === 0) return [separation];

  const exact = probed.coverage.filter(([, test]) => test === ENUMERATED).length;
  const groups = `${count(probed.enumerated)} groups enumerated and ${count(probed.sampled)} sampled, of up to ${probed.widest} registers`;
  const gadgets = `of ${products} products, ${exact} enumerated and ${probed.coverage.length - exact} sampled`;
  return [
    separation,
    finding("freshness", probed.stale, `${products} products`),
    finding("probes", probed.leaks, `${probes}; ${groups}; ${gadgets}`),
  ];
}

function lineOf(title: string, { mustFail }: Experiment, finding: Finding): Line {
  const { check, fails, figures, places } = finding;
  const isJudged = mustFail.length === 0 || mustFail.includes(check);
  const mark = !isJudged ? "note" : fails === mustFail.includes(check) ? "ok" : "FAILED";
  const [bad, good] = check === "freshness" ? ["not fresh", "fresh"] : ["leaks", "no leak"];
  const where =
    mark === "FAILED"
      ? places()
          .map((place) => `\n    at ${place}`)
          .join("")
      : "";
  return { mark, text: `${title}, ${check}: ${fails ? bad : good} (${figures})${where}` };
}

/** A gadget that no window saw at work would pass in silence. */
function untested(title: string, circuit: Circuit, { coverage }: Probed): Line[] {
  const products = halfGadgetsOf(circuit).length;
  if (products > 0 && coverage.length === products) return [];
  const text = `${title}: the probes reached ${coverage.length} of ${products} products`;
  return [{ mark: "FAILED", text }];
}

export interface Examination {
  readonly lines: readonly Line[];
  readonly panels: readonly Panel[];
}

/** `root` stands in for native/hdl. */
export async function examine(
  core: Core,
  settings: Settings,
  schedule: Schedule,
  root?: string,
): Promise<Examination> {
  const [usual, plain] = await Promise.all([
    schedule(`${core.name}, ECP5`, () => setupOf(core, settings.seed, root)),
    schedule(`${core.name}, its twin`, () => circuitOf(twinOf(core))),
  ]);
  const experiments: readonly Experiment[] = [
    {
      name: "plain",
      changes: { circuit: plain },
      mustFail: ["toggles", "separation"],
    },
    {
      name: "stuck",
      changes: { hasMasks: false, hasRandomness: false },
      mustFail: ["toggles", "separation", "freshness"],
    },
    {
      name: "unseeded",
      changes: { hasRandomness: false },
      mustFail: ["separation", "freshness", "probes"],
    },
    {
      name: "unregistered",
      changes: { circuit: withoutOneRegister(usual.circuit) },
      mustFail: ["separation", "probes"],
    },
    { name: "masked, with pauses", changes: { pauses: true }, mustFail: [] },
    { name: "masked", changes: {}, mustFail: [] },
  ];

  async function conduct(experiment: Experiment): Promise<Examination> {
    const { name, changes, mustFail } = experiment;
    const setup = { ...usual, ...changes };
    const title = `${core.name}, ${name}`;
    const isControl = mustFail.length > 0;
    const traces = isControl ? settings.controlTraces : settings.traces;
    const effort = { ...settings, firings: firingsOf(core), ...(isControl && { windows: 1 }) };
    // With random pauses a cycle would not be the same step in each trace.
    const [verdict, probed] = await Promise.all([
      setup.pauses ? undefined : schedule(`${title}, toggles`, () => testToggles(setup, traces)),
      schedule(`${title}, probes`, () => testProbes(setup, effort)),
    ]);

    const findings = [
      ...(verdict ? [togglesFinding(verdict, traces)] : []),
      ...findingsOf(setup.circuit, probed),
    ];
    return {
      lines: [
        ...findings.map((finding) => lineOf(title, experiment, finding)),
        ...(isControl || setup.pauses ? [] : untested(title, setup.circuit, probed)),
      ],
      panels: verdict ? [{ title: `${name}, ${count(traces)} traces`, verdict }] : [],
    };
  }

  const parts = await Promise.all(experiments.map(conduct));
  return {
    lines: parts.flatMap(({ lines }) => lines),
    panels: parts.flatMap(({ panels }) => panels),
  };
}
