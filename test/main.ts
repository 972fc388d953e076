/**
 * `npm test -- [tier or part of a path ...] [Vitest's options]`. It adds three things to Vitest:
 * tiers by name, skipping those that the machine has no tools for, and the totals.
 */
import { readdirSync } from "node:fs";
import { posix, resolve } from "node:path";
import { parseCLI, startVitest } from "vitest/node";
import { TIERS, type Tier } from "./tiers/list.js";

function fail(message: string): never {
  console.error(`${message}\nThe tiers are ${TIERS.map(({ name }) => name).join(", ")}.`);
  process.exit(2);
}

function testFilesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = posix.join(folder, entry.name);
    if (entry.isDirectory()) return entry.name === "node_modules" ? [] : testFilesIn(path);
    return /\.(test|spec)\.\w+$/.test(path) ? [path] : [];
  });
}

function tierOf(file: string): Tier {
  if (!file.endsWith(".test.ts")) fail(`${file} would not run: its name must end in .test.ts.`);
  return TIERS.find(({ folder }) => file.startsWith(folder)) ?? fail(`${file} is in no tier.`);
}

const everyFile = testFilesIn("test");

function holds({ folder, repeats = folder }: Tier, file: string): boolean {
  return file.startsWith(folder) || file.startsWith(repeats);
}

/** A tier with its files, or the files that match with their own tiers. */
function selectionFor(word: string): { tiers: Tier[]; files: string[] } {
  const tier = TIERS.find(({ name }) => name === word);
  const files = everyFile.filter((file) =>
    tier ? holds(tier, file) : resolve(file) === resolve(word) || file.includes(word),
  );
  if (files.length === 0) fail(`No test file matches "${word}".`);
  return { tiers: tier ? [tier] : files.map(tierOf), files };
}

const { filter, options } = parseCLI(["vitest", "run", ...process.argv.slice(2)]);
if ("help" in options) process.exit(0);
everyFile.forEach(tierOf);
const selections = (filter.length > 0 ? filter : TIERS.map(({ name }) => name)).map(selectionFor);
const wanted = selections.flatMap(({ files }) => files);
const projects = [options.project ?? []].flat();
const wantedTiers = TIERS.filter((tier) =>
  projects.length > 0
    ? projects.includes(tier.name)
    : selections.some(({ tiers }) => tiers.includes(tier)),
);

const totals = { passed: 0, failed: 0, skipped: 0 };
const notes: string[] = [];

const tiers = wantedTiers.filter(({ name, missing }) => {
  const tool = missing?.();
  if (tool === undefined) return true;
  notes.push(`Skipped the ${name} tier, which needs ${tool}. Run \`npm run setup\`.`);
  totals[process.env.CI === "true" ? "failed" : "skipped"]++;
  return false;
});

if (tiers.length > 0) {
  const files = [...new Set(wanted)].map((file) => resolve(file));
  const project = tiers.map(({ name }) => name);
  const config = "test/vitest.config.ts";
  const vitest = await startVitest("test", files, { config, ...options, project });
  const states = vitest.state
    .getTestModules()
    .flatMap(({ children }) => [...children.allTests()].map((test) => test.result().state));
  const count = (state: string): number => states.filter((each) => each === state).length;
  totals.passed += count("passed");
  totals.skipped += count("skipped") + count("pending");
  // A failed build, a file that does not load and a name that matches nothing fail no single test.
  totals.failed += Math.max(count("failed"), process.exitCode || totals.passed === 0 ? 1 : 0);
  if (!process.env.LWC_VECTORS) notes.push("LWC_VECTORS is not set, so no further vectors ran.");
  notes.unshift(`Ran the tiers: ${project.join(", ")}.`);
}

console.log(notes.join("\n"));
console.log(`${totals.passed} passed, ${totals.failed} failed, ${totals.skipped} skipped`);
process.exitCode = totals.failed > 0 ? 1 : 0;
