/** `npm run hdl -- leakage` tests the masked cores' netlists, and the controls that must fail. */
import { join } from "node:path";
import { parseArgs } from "node:util";
import { plot } from "../../../tools/leakage/plot.js";
import { type Command, seedFrom, UsageError, wholeNumber } from "../arguments.js";
import { BUILD, writeFiles } from "../cache.js";
import { type Core, coreNamed, MASKED_CORES } from "../cores.js";
import { HdlError } from "../errors.js";
import { scheduler } from "../scheduler.js";
import { examine, type Settings } from "./experiments.js";
import { buildTracer } from "./tracer.js";

export const QUICK: Settings = {
  traces: 3_000,
  controlTraces: 500,
  windows: 3,
  mostVariables: 14,
  samples: 2 ** 12,
  seed: 0,
};

/** The numbers of traces are Haeussler's. */
const thorough = ({ cipher }: Core): Settings => ({
  traces: cipher.name === "dumbo" ? 1_000_000 : 100_000,
  controlTraces: 10_000,
  windows: 16,
  mostVariables: 20,
  samples: 2 ** 17,
  seed: 0,
});

function maskedCore(name: string): Core {
  const core = coreNamed(name);
  if (core.masking) return core;
  const names = MASKED_CORES.map((each) => each.name).join(", ");
  throw new UsageError(`${name} is not masked. leakage takes ${names}.`);
}

export const leakage: Command = {
  usage: `leakage [CORE...] [--quick] [--traces N] [--seed N]
    Looks for first-order leaks in the ECP5 netlists of the masked cores (all by default).
    It fails if one leaks, or if a control does not.
    --quick   takes fewer traces and samples, and under a minute
    --traces  in each of the t-test's two sets
    --seed    chooses the traces and the fixed secrets, which for the default of 0 are zeros`,

  async run(args) {
    const { values, positionals } = parseArgs({
      args,
      allowPositionals: true,
      options: { quick: { type: "boolean" }, traces: { type: "string" }, seed: { type: "string" } },
    });
    const cores = positionals.length > 0 ? [...new Set(positionals)].map(maskedCore) : MASKED_CORES;
    const chosen = {
      seed: seedFrom(values.seed ?? "0"),
      ...(values.traces !== undefined && {
        traces: wholeNumber("traces", values.traces, 500, 1e8),
      }),
    };

    const schedule = scheduler(values.quick ? undefined : console.error);
    const [, ...results] = await Promise.all([
      schedule("the simulator", buildTracer),
      ...cores.map(async (core) => {
        const settings = { ...(values.quick ? QUICK : thorough(core)), ...chosen };
        return { name: core.name, ...(await examine(core, settings, schedule)) };
      }),
    ]);

    for (const { name, lines, panels } of results) {
      for (const { mark, text } of lines) console.log(`${mark} ${text}`);
      const rows = [0, 2, 4].map((first) => panels.slice(first, first + 2));
      const path = `leakage/${name}.svg`;
      writeFiles(BUILD, { [path]: plot(name, "cycle's toggles", rows) });
      console.log(`The curves are in ${join(BUILD, path)}`);
    }
    const failures = results
      .flatMap(({ lines }) => lines)
      .filter(({ mark }) => mark === "FAILED").length;
    if (failures > 0) throw new HdlError(`${failures} of the checks failed.`);
  },
};
