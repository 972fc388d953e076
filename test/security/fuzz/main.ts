/** `npm run fuzz -- [--seconds N] [target...]`: fuzzes each target, going on from its corpus. */
import { spawnSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { parseArgs } from "node:util";
import { buildFuzzers, FOLDER, optionsFor, TARGETS } from "./fuzzers.js";

const { values, positionals } = parseArgs({
  options: { seconds: { type: "string", default: "300" } },
  allowPositionals: true,
});
if (!/^[1-9]\d*$/.test(values.seconds) || positionals.some((name) => !TARGETS.includes(name))) {
  console.error(`Usage: npm run fuzz -- [--seconds N] [${TARGETS.join("] [")}]`);
  process.exit(2);
}

await buildFuzzers();
for (const target of positionals.length > 0 ? positionals : TARGETS) {
  const corpus = `${FOLDER}${target}-corpus`;
  mkdirSync(corpus, { recursive: true });
  console.log(`Fuzzing ${target} for ${values.seconds} s`);
  const options = [...optionsFor(target), `-max_total_time=${values.seconds}`, corpus];
  const { status } = spawnSync(FOLDER + target, options, { stdio: "inherit" });
  if (status !== 0) {
    console.error(`To repeat the failure, give ${FOLDER}${target} the file named above.`);
    process.exit(1);
  }
}
