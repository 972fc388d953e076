/** `npm run timing`: looks for running times that depend on a secret, under each of V8's tiers. */
import { spawnSync } from "node:child_process";
import { parseArgs } from "node:util";
import { leaky } from "../../controls/leaky.js";
import { collect, secretsOf } from "./experiments.js";
import { largestT, THRESHOLD } from "./statistics.js";
import { allSubjects, type Subject } from "./subjects.js";

const USAGE = `npm run timing -- [--calls 10000] [--bytes 256] [--only TEXT] [--tier liftoff|turbofan|js]

Prints the largest |t| for each secret; over ${THRESHOLD} in two runs is a leak. The js back end runs
only when asked for. Exit status: 0 no leak found, 1 a leak, 2 the control went unnoticed or the
run failed.`;

const TIER_FLAGS: Record<string, string[]> = {
  liftoff: ["--liftoff", "--no-wasm-tier-up", "--no-wasm-dynamic-tiering"],
  turbofan: ["--no-liftoff"],
  js: ["--no-liftoff"],
};
const [CLEAN, LEAK, INCONCLUSIVE] = [0, 1, 2];

const { values: options } = parseArgs({
  options: {
    calls: { type: "string", default: "10000" },
    bytes: { type: "string", default: "256" },
    only: { type: "string", default: "" },
    tier: { type: "string" },
    help: { type: "boolean" },
  },
});
const [calls, bytes] = [Number(options.calls), Number(options.bytes)];

/** Prints a row, and says for each secret whether it leaks. */
async function examine(tier: string, subject: Subject): Promise<boolean[]> {
  const cells: string[] = [];
  const leaks: boolean[] = [];
  for (const secret of secretsOf(subject)) {
    const measure = async (): Promise<number> =>
      largestT(await collect(subject, secret, bytes, calls));
    const scores = [await measure()];
    // Among a thousand tests chance passes the threshold now and then, but not twice running.
    if (Math.min(...scores) > THRESHOLD) scores.push(await measure());
    leaks.push(Math.min(...scores) > THRESHOLD);
    cells.push(`${secret} ${scores.map((t) => t.toFixed(1)).join("/")}`.padEnd(secret.length + 11));
  }
  const verdict = leaks.includes(true) ? "LEAK" : "ok";
  console.log(
    `${tier.padEnd(9)}${subject.name.padEnd(30)}${verdict.padEnd(6)}${cells.join(" ")}`.trimEnd(),
  );
  return leaks;
}

async function examineTier(tier: string): Promise<number> {
  // A refusal's stack trace would cost more than the decryption.
  Error.stackTraceLimit = 0;
  const subjects = allSubjects(tier !== "js");
  const chosen = subjects.filter(({ name }) => name.includes(options.only));
  if (chosen.length === 0) throw new Error(`No algorithm or back end matches "${options.only}".`);
  const host = subjects.find(({ name }) => name.startsWith("ascon")) as Subject;
  const isSensitive = !(await examine(tier, leaky(host))).includes(false);
  if (!isSensitive) console.log("A leak of the control went unnoticed. Raise --calls.");
  let hasLeak = false;
  for (const subject of chosen) hasLeak = (await examine(tier, subject)).includes(true) || hasLeak;
  return hasLeak ? LEAK : isSensitive ? CLEAN : INCONCLUSIVE;
}

/** V8 takes its flags at the start, so each tier needs a process of its own. */
async function runTier(tier: string): Promise<number> {
  const flags = TIER_FLAGS[tier];
  if (flags === undefined) throw new Error(`There is no tier "${tier}".`);
  if (flags.every((flag) => process.execArgv.includes(flag)) && options.tier)
    return examineTier(tier);
  const args = [...process.execArgv, ...flags, ...process.argv.slice(1), "--tier", tier];
  return spawnSync(process.execPath, args, { stdio: "inherit" }).status ?? INCONCLUSIVE;
}

async function main(): Promise<number> {
  if (options.help) {
    console.log(USAGE);
    return CLEAN;
  }
  if (!(calls >= 1 && bytes >= 16 && bytes % 16 === 0))
    throw new Error("--calls must be positive, and --bytes a positive multiple of 16.");
  const statuses: number[] = [];
  for (const tier of options.tier ? [options.tier] : ["liftoff", "turbofan"])
    statuses.push(await runTier(tier));
  return statuses.includes(LEAK) ? LEAK : Math.max(...statuses);
}

process.exitCode = await main().catch((error: unknown) => {
  console.error(`${error}\n\n${USAGE}`);
  return INCONCLUSIVE;
});
