/** `npm run bench`: the suite in Node, as tables or as JSON. */
import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import { messageOf } from "../demo/ui/errors.js";
import { buildId } from "./build-id.js";
import { NODE_PEERS } from "./packets/node-peers.js";
import { toJson } from "./results/exchange.js";
import { type Figure, FORMAT, megabytesPerSecond } from "./results/report.js";
import { warningsOf } from "./results/warnings.js";
import { SECTIONS } from "./sections/list.js";
import type { Section } from "./sections/section.js";
import { runPlan } from "./suite.js";

const EFFORT = { rounds: 21, maxRound: 60 };

interface Settings {
  readonly json: boolean;
  readonly rounds: number;
  readonly sections: readonly Section[];
}

const USAGE = `Usage: npm run --silent bench -- [--json] [--rounds N] [section ...]

${SECTIONS.map(({ name, title, isOptional }) => `  ${name.padEnd(16)} ${title}${isOptional ? " (only when named)" : ""}`).join("\n")}`;

function readSettings(): Settings {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      json: { type: "boolean", default: false },
      rounds: { type: "string", default: String(EFFORT.rounds) },
      help: { type: "boolean" },
    },
  });
  if (values.help) {
    console.log(USAGE);
    process.exit();
  }
  if (!/^[1-9]\d*$/.test(values.rounds)) throw new Error("--rounds takes a positive whole number.");
  const named = positionals.map((name) => {
    const section = SECTIONS.find((each) => each.name === name);
    if (section === undefined) throw new Error(`There is no section ${JSON.stringify(name)}.`);
    return section;
  });
  return {
    // npm keeps a flag that comes without "--" for itself, and says so in the environment.
    json: values.json || process.env.npm_config_json === "true",
    rounds: Number(values.rounds),
    sections: named.length > 0 ? named : SECTIONS.filter(({ isOptional }) => !isOptional),
  };
}

function printTable(
  title: string,
  isTall: boolean,
  figures: readonly Figure[],
  cell: (figure: Figure) => number,
): void {
  const rows: Record<string, Record<string, number>> = {};
  for (const figure of figures) {
    const value = Number(cell(figure).toPrecision(3));
    const [row, column] = isTall
      ? [figure.work, figure.candidate]
      : [figure.candidate, figure.work];
    rows[row] = { ...rows[row], [column]: value };
  }
  console.log(`\n${title}`);
  console.table(rows);
}

function printSection({ title, unit, isTall = false }: Section, figures: readonly Figure[]): void {
  printTable(`${title}: ${unit}`, isTall, figures, ({ bytes, items, nanoseconds }) =>
    unit === "MB/s" ? megabytesPerSecond(bytes, nanoseconds) : nanoseconds / items / 1000,
  );
  printTable(
    "Speed relative to the first, as the median of each round's ratio",
    isTall,
    figures,
    ({ ratio }) => ratio,
  );
}

async function main({ json, rounds, sections }: Settings): Promise<void> {
  const runtime = `Node ${process.versions.node}`;
  const processor = `${cpus()[0]?.model ?? process.arch}, ${availableParallelism()} threads`;
  if (!json) console.log(`${runtime} on ${processor}. Medians of ${rounds} interleaved rounds.`);
  const measured = await runPlan(
    { ...EFFORT, rounds, stages: sections.map((section) => ({ section })), hostPeers: NODE_PEERS },
    json ? {} : { onSection: printSection },
  );
  for (const warning of warningsOf(measured)) console.error(warning);
  if (!json) return;
  const origin = {
    label: runtime,
    date: new Date().toISOString(),
    runtime,
    processor,
    build: buildId(),
  };
  console.log(toJson({ format: FORMAT, version: 1, ...origin, ...measured }, 2));
}

let settings: Settings;
try {
  settings = readSettings();
} catch (error) {
  console.error(`${messageOf(error)}\n\n${USAGE}`);
  process.exit(2);
}
await main(settings);
