import { availableParallelism } from "node:os";
import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";
import { TIERS } from "./tiers/list.js";

const root = fileURLToPath(new URL("..", import.meta.url));

/** The slowest first. The last takes every other file. */
const ORDER = [
  /compilers|conformance|netlists/,
  /package|platforms|leakage/,
  /^test.(?!node)/,
  /./,
];

/** A slow file that starts last would leave the other processors idle. */
class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number =>
      ORDER.findIndex((pattern) => pattern.test(relative(root, moduleId)));
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}

export default defineConfig({
  test: {
    root,
    // The builds and the shared answers are those of one run.
    watch: false,
    globalSetup: "test/tiers/run-setup.ts",
    // One more, since many files spend time waiting for a browser, a server or a timer.
    maxWorkers: availableParallelism() + 1,
    sequence: { sequencer: SlowFirst },
    reporters: ["dot"],
    projects: TIERS.map(({ name, folder, repeats, environment = {} }) => ({
      resolve: {
        alias: [{ find: /^elephant-lwc$/, replacement: environment.LWC_ENTRY ?? "elephant-lwc" }],
      },
      test: {
        name,
        root,
        include: [folder, repeats ?? folder].map((each) => `${each}**/*.test.ts`),
        env: environment,
        globalSetup: "test/tiers/setup.ts",
        testTimeout: 240_000,
        hookTimeout: 240_000,
        // A test that asserted nothing has looped over nothing. A busy machine is slow to change.
        expect: { requireAssertions: true, poll: { timeout: 60_000 } },
        // Node itself loads the built package, as it does for users.
        server: { deps: { external: [/\/dist\//] } },
      },
    })),
  },
});
