/** `npm run hdl -- replay` checks a core against a folder of vectors. */
import { parseArgs } from "node:util";
import { type Command, seedFrom, UsageError, userPath } from "./arguments.js";
import { type Core, coreNamed } from "./cores.js";
import { HdlError } from "./errors.js";
import { operationStarts, STATUS } from "./framing.js";
import { buildSimulator } from "./simulator.js";
import { readVectors, STALLABLE, type Stallable } from "./vectors.js";
import { HANG_CYCLES } from "./verdict.js";

function parseStalls(core: Core, lists: readonly string[]): Stallable[] {
  return lists
    .flatMap((list) => list.split(","))
    .flatMap((name) => {
      if (name === "rdi" && !core.masking) {
        throw new UsageError(
          `--stalls cannot pause rdi: ${core.name} is not masked, and has none.`,
        );
      }
      const named = STALLABLE.filter((channel) => name === channel || name === "all");
      if (named.length > 0) return named;
      throw new UsageError(`--stalls takes all, or some of pdi,sdi,do,rdi; this is "${name}".`);
    });
}

export const replay: Command = {
  usage: `replay CORE FOLDER [--stalls all|pdi,sdi,do,rdi] [--seed N] [--netlist]
    Drives the core from FOLDER's pdi.txt and sdi.txt, and compares with its do.txt.
    A masked core takes the same files: the bench splits their data into shares.
    --stalls   pauses these channels at random; only a masked core has rdi
    --seed     chooses the stalls, the masks and the registers' first values (default 1)
    --netlist  simulates the ECP5 netlist instead of the sources`,

  async run(args) {
    const { values, positionals } = parseArgs({
      args,
      allowPositionals: true,
      options: {
        stalls: { type: "string", multiple: true },
        seed: { type: "string" },
        netlist: { type: "boolean" },
      },
    });
    const [name, folder, ...extra] = positionals;
    if (name === undefined || folder === undefined || extra.length > 0) {
      throw new UsageError("replay takes a core and a folder.");
    }
    const core = coreNamed(name);
    const stalls = parseStalls(core, values.stalls ?? []);
    const seed = seedFrom(values.seed ?? "1");
    const vectors = readVectors(userPath(folder));

    const simulator = await buildSimulator(core, { from: values.netlist ? "netlist" : "sources" });
    const run = { vectors, stalls, seed, quietCycles: HANG_CYCLES };
    const { failure, output, transfers, rdi } = await simulator.run(run);
    if (failure) throw new HdlError(`${name} fails: ${failure.message}.`);
    const cases = output.filter(({ isLast }) => isLast).length;
    // A core takes the first words of an operation in silence. After a failure it may drop some.
    const operations = operationStarts(vectors.pdi).length;
    const hasRefused = output.some(({ value, isLast }) => isLast && value === STATUS.failure);
    if (operations > cases && !hasRefused) {
      throw new HdlError(
        `${name} fails: pdi.txt begins ${operations} operations, but only ${cases} were answered.`,
      );
    }
    const cycles = (transfers.do.at(-1) ?? 0) + 1;
    const counts = [`${cases} cases`, `${output.length} words`, `${cycles} cycles`];
    if (core.masking) counts.push(`${rdi.words * core.masking.randomBits} random bits`);
    console.log(`${name} passes: ${counts.join(", ")}.`);
  },
};
