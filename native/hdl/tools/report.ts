/** `npm run hdl -- report` measures the cores' area and speed. */
import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { checkNetlist } from "./agreement.js";
import { type Command, outputPath, UsageError } from "./arguments.js";
import { CORES, type Core, coreNamed } from "./cores.js";
import { type Cycles, countCycles, countRandomBitsPerRound, SHORT_BYTES } from "./cycles.js";
import { PEER_CREDIT, PEERS } from "./peers.js";
import { type Point, plot } from "./plot.js";
import { type Schedule, scheduler } from "./scheduler.js";
import { designOf, withRegisteredPorts, withTrivium } from "./sources.js";
import { artixLuts, type Placement, placeAndRoute } from "./synthesis.js";

interface Row extends Point, Placement {
  readonly cycles: Cycles;
  readonly mbitsPerLut: number;
  readonly shortMbits: number;
  readonly artixLuts: number;
  readonly registeredPorts: Placement;
}

/** What masking costs. The ratios are to the unmasked twin, and leave Trivium out. */
interface Cost {
  readonly plain: string;
  readonly withTrivium: Placement & { readonly mbitsPerLut: number };
  readonly areaRatio: number;
  readonly throughputKept: number;
  readonly artixAreaRatio: number;
  readonly randomBitsPerRound: number;
}

type MaskedRow = Row & { readonly masking: Cost };

type Columns<T> = Readonly<Record<string, (row: T) => string>>;

const figure = (value: number, digits = 0, fewest = digits): string =>
  value.toLocaleString("en-US", { minimumFractionDigits: fewest, maximumFractionDigits: digits });

const COLUMNS: Columns<Row> = {
  core: (row) => `\`${row.name}\``,
  LUTs: (row) => figure(row.luts),
  "flip-flops": (row) => figure(row.flipFlops),
  MHz: (row) => figure(row.mhz, 1),
  "cycles a block": (row) => figure(row.cycles.perBlock, 2, 0),
  "Mbit/s": (row) => figure(row.mbits),
  "Mbit/s per LUT": (row) => figure(row.mbitsPerLut, 3),
  [`${SHORT_BYTES} B: cycles`]: (row) => figure(row.cycles.shortMessage),
  [`${SHORT_BYTES} B: Mbit/s`]: (row) => figure(row.shortMbits),
  "new key: cycles": (row) => figure(row.cycles.newKey),
  "Artix-7 LUTs": (row) => figure(row.artixLuts),
  "registered ports: LUTs": (row) => figure(row.registeredPorts.luts),
  "registered ports: MHz": (row) => figure(row.registeredPorts.mhz, 1),
};

const MASKED_COLUMNS: Columns<MaskedRow> = {
  core: (row) => `\`${row.name}\``,
  LUTs: (row) => figure(row.luts),
  "area against twin": (row) => `${figure(row.masking.areaRatio, 2)}×`,
  "throughput kept": (row) => `${figure(100 * row.masking.throughputKept)}%`,
  "Artix-7 area against twin": (row) => `${figure(row.masking.artixAreaRatio, 2)}×`,
  "Mbit/s per LUT": (row) => figure(row.mbitsPerLut, 3),
  "random bits a round": (row) => figure(row.masking.randomBitsPerRound, 2, 0),
  "with Trivium: LUTs": (row) => figure(row.masking.withTrivium.luts),
  "with Trivium: MHz": (row) => figure(row.masking.withTrivium.mhz, 1),
  "with Trivium: Mbit/s per LUT": (row) => figure(row.masking.withTrivium.mbitsPerLut, 3),
};

function table<T>(layout: Columns<T>, rows: readonly T[]): string {
  const columns = Object.entries(layout).map(([title, cell], i) => {
    const cells = rows.map(cell);
    const width = Math.max(...[title, ...cells].map(({ length }) => length));
    const pad = (text: string): string => (i === 0 ? text.padEnd(width) : text.padStart(width));
    return [pad(title), (i === 0 ? "" : ":").padStart(width, "-"), ...cells.map(pad)];
  });
  const line = (i: number): string => `| ${columns.map((column) => column[i]).join(" | ")} |`;
  return Array.from({ length: rows.length + 2 }, (_, i) => line(i)).join("\n");
}

async function measure(core: Core, schedule: Schedule): Promise<Row> {
  const { name, cipher } = core;
  const design = designOf(core);
  const wrapped = withRegisteredPorts(design);
  const [cycles, placement, registeredPorts, artix] = await Promise.all([
    schedule(`${name}, counting cycles`, () => countCycles(core)),
    schedule(`${name}, ECP5`, () => checkNetlist(core).then(() => placeAndRoute(design))),
    schedule(`${name}, ECP5 with registered ports`, () => placeAndRoute(wrapped)),
    schedule(`${name}, Artix-7`, () => artixLuts(design)),
  ]);
  const mbits = (8 * cipher.blockBytes * placement.mhz) / cycles.perBlock;
  return {
    name,
    cipher: cipher.name,
    ...placement,
    cycles,
    mbits,
    mbitsPerLut: mbits / placement.luts,
    shortMbits: (8 * SHORT_BYTES * placement.mhz) / cycles.shortMessage,
    artixLuts: artix,
    registeredPorts,
  };
}

async function measureMasked(
  core: Core,
  twin: Promise<Row>,
  schedule: Schedule,
): Promise<MaskedRow> {
  const { name } = core;
  const [plain, row, fed, randomBitsPerRound] = await Promise.all([
    twin,
    measure(core, schedule),
    schedule(`${name}, ECP5 with Trivium`, () => placeAndRoute(withTrivium(designOf(core)))),
    schedule(`${name}, counting random bits`, () => countRandomBitsPerRound(core)),
  ]);
  const masking = {
    plain: plain.name,
    // Trivium gives a word in every cycle, so only the clock changes.
    withTrivium: { ...fed, mbitsPerLut: (row.mbits * fed.mhz) / row.mhz / fed.luts },
    areaRatio: row.luts / plain.luts,
    throughputKept: row.mbits / plain.mbits,
    artixAreaRatio: row.artixLuts / plain.artixLuts,
    randomBitsPerRound,
  };
  return { ...row, masking };
}

/** A masked core brings its twin, and no core is measured twice. */
function measureAll(cores: readonly Core[]): Promise<(Row | MaskedRow)[]> {
  const schedule = scheduler(console.error);
  const rows = new Map<Core, Promise<Row>>();
  function rowOf(core: Core): Promise<Row> {
    const twin = core.masking && rowOf(coreNamed(core.masking.plain));
    const row =
      rows.get(core) ?? (twin ? measureMasked(core, twin, schedule) : measure(core, schedule));
    rows.set(core, row);
    return row;
  }
  for (const core of cores) rowOf(core);
  return Promise.all(rows.values());
}

export const report: Command = {
  usage: `report [CORE...] [--json FILE] [--plot FILE.svg]
    Synthesizes, places and routes the cores (all by default) for the ECP5, and prints a table.
    A second table compares each masked core with its unmasked twin, which is measured with it.
    --json  also writes the figures
    --plot  also draws throughput against area, with the peers`,

  async run(args) {
    const { values, positionals } = parseArgs({
      args,
      allowPositionals: true,
      options: { json: { type: "string" }, plot: { type: "string" } },
    });
    const cores = positionals.length > 0 ? [...new Set(positionals)].map(coreNamed) : CORES;
    // Before the work, which takes minutes.
    const [json, svg] = [values.json, values.plot].map((path) =>
      path === undefined ? undefined : outputPath(path),
    );
    if (svg && !/\.svg$/i.test(svg)) throw new UsageError("--plot takes a name that ends in .svg.");
    if (svg && svg === json) throw new UsageError("--json and --plot name the same file.");

    const rows = await measureAll(cores);
    const masked = rows.filter((row) => "masking" in row);
    console.log(table(COLUMNS, rows));
    if (masked.length > 0) console.log(`\n${table(MASKED_COLUMNS, masked)}`);
    if (json) writeFileSync(json, `${JSON.stringify(rows, undefined, 2)}\n`);
    if (svg) writeFileSync(svg, plot(rows, PEERS, PEER_CREDIT));
  },
};
