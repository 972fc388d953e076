/** `npm test`: runs every tier that this machine has the tools for, and prints the totals. */
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import type { JsonTestResults } from "vitest/reporters";
import {
  answers,
  build,
  compilerOf,
  EMULATED,
  HOST,
  missingTool,
  SANITIZED,
  type Target,
} from "../native/tools/targets.js";

interface Tier {
  readonly name: string;
  readonly folder: string;
  /** Names what the machine lacks, if anything. */
  readonly missing: () => string | undefined;
  readonly targets?: readonly Target[];
  /** It keeps two processors busy by itself, so company would only slow it. */
  readonly runsAlone?: boolean;
}

const scratch = mkdtempSync(join(tmpdir(), "lwc-test-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

function canBuildAndRun(flags: readonly string[], compiler = compilerOf(HOST)): boolean {
  const probe = join(scratch, "probe");
  const args = [...flags, "-xc", "-", "-o", probe];
  const built = spawnSync(compiler, args, { input: "int main(void) { return 0; }" });
  return built.status === 0 && spawnSync(probe).status === 0;
}

function missingForC(): string | undefined {
  const missing = missingTool(HOST) ?? ["c++", "pkg-config"].find((tool) => !answers(tool));
  if (missing !== undefined) return missing;
  return canBuildAndRun(["-fsanitize=address,undefined"]) ? undefined : "ASan and UBSan";
}

function missingForEmulation(): string | undefined {
  return missingForC() ?? EMULATED.map(missingTool).find((tool) => tool !== undefined);
}

function missingForSanitizers(): string | undefined {
  const missing = missingForC() ?? ["gcc", "clang-19", "valgrind"].find((tool) => !answers(tool));
  return (
    missing ??
    (canBuildAndRun(["-fsanitize=memory"], "clang-19") ? undefined : "Clang's sanitizers")
  );
}

function missingForPeer(): string | undefined {
  if (!answers("javac")) return "a JDK";
  return existsSync(".toolchain/peer") ? undefined : "Bouncy Castle";
}

function missingForLeakage(): string | undefined {
  const hasUnicorn = existsSync(".toolchain/unicorn") || canBuildAndRun(["-lunicorn"]);
  return missingForEmulation() ?? (hasUnicorn ? undefined : "Unicorn");
}

function missingForPlatforms(): string | undefined {
  const isOnPath = (name: string): boolean =>
    spawnSync("sh", ["-c", `command -v ${name}`]).status === 0;
  const needs = {
    "its npm packages": existsSync("test/platforms/node_modules"),
    "a current Node": existsSync(".toolchain/node-current"),
    Chromium: process.env.LWC_CHROMIUM || ["chromium", "chromium-browser"].some(isOnPath),
    Firefox: process.env.LWC_FIREFOX || ["firefox-esr", "firefox"].some(isOnPath),
    "WebKitWebDriver and Xvfb": ["WebKitWebDriver", "xvfb-run"].every(isOnPath),
  };
  return Object.entries(needs).find(([, isThere]) => !isThere)?.[0];
}

/** A preset to each processor, which keeps them busier than one parallel build after another. */
async function buildAll(targets: readonly Target[]): Promise<void> {
  const waiting = [...targets];
  const work = async (): Promise<void> => {
    for (let target = waiting.shift(); target !== undefined; target = waiting.shift()) {
      console.log(`Building the C preset ${target.preset}`);
      await build(target);
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
}

const TIERS: readonly Tier[] = [
  { name: "Node", folder: "test/node/", missing: () => undefined },
  { name: "package", folder: "test/package/", missing: () => (answers("git") ? undefined : "git") },
  { name: "platforms", folder: "test/platforms/", missing: missingForPlatforms },
  { name: "host C", folder: "test/c/", missing: missingForC, targets: [...SANITIZED, HOST] },
  { name: "emulated", folder: "test/emulated/", missing: missingForEmulation, targets: EMULATED },
  { name: "secrets", folder: "test/security/secrets/", missing: missingForSanitizers },
  { name: "fuzz", folder: "test/security/fuzz/", missing: missingForSanitizers },
  { name: "peer", folder: "test/security/peer/", missing: missingForPeer },
  {
    name: "leakage",
    folder: "test/security/leakage/",
    missing: missingForLeakage,
    runsAlone: true,
  },
  { name: "timing", folder: "test/security/timing/", missing: () => undefined },
];

const totals = { passed: 0, failed: 0, skipped: 0 };
const notes: string[] = [];

function hasTools(tier: Tier): boolean {
  const missing = tier.missing();
  if (missing !== undefined) {
    notes.push(`Skipped the ${tier.name} tier, which needs ${missing}. Run \`npm run setup\`.`);
    totals[process.env.CI === "true" ? "failed" : "skipped"]++;
    return false;
  }
  return true;
}

function runVitest(folders: readonly string[]): void {
  const report = join(scratch, "report.json");
  const args = ["run", "--config", "test/vitest.config.ts", `--outputFile=${report}`];
  const reporters = ["--reporter=dot", "--reporter=json"];
  const { status } = spawnSync(
    process.execPath,
    ["node_modules/vitest/vitest.mjs", ...args, ...reporters, ...folders],
    { stdio: "inherit" },
  );
  const results = JSON.parse(readFileSync(report, "utf8")) as JsonTestResults;
  totals.passed += results.numPassedTests;
  totals.skipped += results.numPendingTests;
  // A file that does not load, or a stray rejection, fails no single test.
  totals.failed += Math.max(results.numFailedTests, status === 0 ? 0 : 1);
}

const tiers = TIERS.filter(hasTools);
await buildAll(tiers.flatMap(({ targets = [] }) => targets));
runVitest(tiers.filter(({ runsAlone }) => !runsAlone).map(({ folder }) => folder));
for (const { folder, runsAlone } of tiers) if (runsAlone) runVitest([folder]);
console.log([`Ran the tiers: ${tiers.map(({ name }) => name).join(", ")}.`, ...notes].join("\n"));
console.log(`${totals.passed} passed, ${totals.failed} failed, ${totals.skipped} skipped`);
process.exitCode = totals.failed > 0 ? 1 : 0;
