/** `npm run bench:native`: builds each target, and prints what count.c and race.c measure. */
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import { footprint } from "../tools/footprint.js";
import {
  AVR,
  build,
  built,
  command,
  compilerOf,
  EMULATED,
  HOST,
  missingTool,
  type Target,
} from "../tools/targets.js";
import { type Count, formatReport, type Masking, type Race, type TargetReport } from "./report.js";

/** s390x is there to test byte order, and nobody would choose it by these figures. */
const TARGETS = [...EMULATED.filter(({ preset }) => preset !== "s390x"), HOST];

const USAGE = `Usage: npm run bench:native -- [--json] [target ...]
Targets: ${TARGETS.map(({ preset }) => preset).join(", ")}`;

function fail(message: string): never {
  console.error(`${message}\n${USAGE}`);
  process.exit(2);
}

function readOptions(): { readonly json: boolean; readonly presets: readonly string[] } {
  try {
    const options = { json: { type: "boolean" }, help: { type: "boolean" } } as const;
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    if (values.help) {
      console.log(USAGE);
      process.exit(0);
    }
    // npm keeps a flag that comes without "--" for itself, and says so in the environment.
    return { json: values.json ?? process.env.npm_config_json === "true", presets: positionals };
  } catch (error) {
    fail(error instanceof Error ? error.message : String(error));
  }
}

function rowsOf<Row>(file: string, args: readonly string[]): Row[] {
  const lines = String(execFileSync(file, args)).trim().split("\n");
  return lines.map((line) => JSON.parse(line) as Row);
}

function version(tool: string): string {
  return String(execFileSync(tool, ["--version"])).replace(/\n.*/s, "");
}

function machineOf(target: Target): string {
  if (target === AVR) return "simavr's ATmega2560, with 64 KiB of RAM";
  return target.emulator ? version(target.emulator) : (cpus()[0]?.model ?? "this machine");
}

async function measure(target: Target): Promise<TargetReport> {
  await build(target, "--parallel", String(availableParallelism()));
  const { preset, emulator } = target;
  const counts = rowsOf<Omit<Count, "flashBytes">>(
    ...command(target, "bench/count", emulator ? ["emulated"] : [], { counts: true }),
  );
  const flashBytes = (algorithm: string): number | null =>
    existsSync(built(target, `bench/only-${algorithm}`))
      ? footprint(target, algorithm).flashBytes
      : null;
  const hasRace = existsSync(built(target, "bench/race"));
  if (target === HOST && !hasRace)
    console.error("Skipped the race, which needs OpenSSL's headers.");
  return {
    target: preset,
    ranOn: machineOf(target),
    compiler: version(compilerOf(target)),
    counts: counts.map((count) => ({
      ...count,
      flashBytes: flashBytes(count.algorithm),
      ...(count.keyring && {
        keyring: { ...count.keyring, flashBytes: flashBytes(`keyring-${count.algorithm}`) },
      }),
    })),
    masking: target.machine
      ? rowsOf<Masking>(...command(target, "bench/masked", ["emulated"], { counts: true }))
      : [],
    races: hasRace ? rowsOf<Race>(...command(target, "bench/race")) : [],
  };
}

const { json, presets } = readOptions();
const chosen = presets.map(
  (name) => TARGETS.find(({ preset }) => preset === name) ?? fail(`There is no target ${name}.`),
);
const reports: TargetReport[] = [];
for (const target of chosen.length > 0 ? chosen : TARGETS) {
  const missing = missingTool(target);
  if (missing !== undefined) {
    console.error(`Skipped ${target.preset}, which needs ${missing}. Run \`npm run setup\`.`);
    if (chosen.length > 0) process.exitCode = 1;
    continue;
  }
  const report = await measure(target);
  reports.push(report);
  if (!json) console.log(formatReport(report));
}
if (json) console.log(JSON.stringify(reports, undefined, 2));
