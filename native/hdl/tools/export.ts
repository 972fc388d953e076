/** `npm run hdl -- export` writes a core, or Trivium, as one Verilog-2005 file. */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { type Command, outputPath, UsageError } from "./arguments.js";
import { cached, digestOf } from "./cache.js";
import { CORES, coreNamed, MASKED_TOP, TOP } from "./cores.js";
import { HdlError } from "./errors.js";
import { type Exportable, exportableCore, exportableTrivium } from "./exportable.js";
import { execute, firstMissing, need, VERILATOR } from "./programs.js";
import { type Design, ROOT } from "./sources.js";
import { yosys, yosysOn } from "./yosys.js";

/** Elaborates and tidies, but maps nothing: that is for the user's tools. */
const ELABORATE = [
  "proc -norom",
  "opt -nodffe -nosdff",
  "wreduce",
  "memory_collect",
  "opt_clean",
  // Names that Yosys made up hold the paths of the sources.
  "rename -hide w:*$*",
];

/** Yosys leaves widths to the language's rules, and gathers unrelated bits into vectors. */
const WAIVED = ["WIDTH", "UNOPTFLAT"];

/** Beyond this, one cycle would outrun Trivium's whole warm-up. */
const MAX_TRIVIUM_BITS = 1152;

function head({ title, design, manual }: Exportable, top: string): string {
  const read = (path: string): string => readFileSync(join(ROOT, path), "utf8");
  const { version } = JSON.parse(read("package.json")) as { version: string };
  const choices = Object.entries(design.parameters).map(([key, value]) => `${key}=${value}`);
  const text = `${title} of elephant-lwc ${version}, in Verilog-2005. The top module is ${top}.
Yosys elaborated it from native/hdl/ with ${choices.join(", ")}.
To change it, edit those sources and export it again.

${manual}

${read("LICENSE").trimEnd()}`;
  return text.replace(/^/gm, "// ").replace(/ +$/gm, "");
}

/** Leaves those that the sources spell out. Yosys's own hold paths, and mean nothing elsewhere. */
function filterAttributes(verilog: string, { files }: Design): string {
  const lists = Object.values(files)
    .join("\n")
    .replace(/"[^"\n]*"/g, "")
    .match(/\(\*\s[^*]*\*\)/g);
  const written = new Set(lists?.flatMap((list) => list.match(/[A-Za-z_]\w*/g) ?? []));
  // Each has a line to itself, or stands within an expression.
  return verilog.replace(
    /^ *\(\* (\S+) [^\n]*?\*\)\n|\(\* (\S+) [^\n]*?\*\) ?/gm,
    (all, alone?: string, within?: string) => (written.has(alone ?? within ?? "") ? all : ""),
  );
}

async function elaborate({ design, keepsAttributes }: Exportable): Promise<string> {
  const folder = await yosysOn(design, [
    `hierarchy -check -top ${design.top}`,
    ...ELABORATE,
    `write_verilog ${keepsAttributes ? "" : "-noattr "}-noparallelcase core.v`,
  ]);
  const verilog = readFileSync(join(folder, "core.v"), "utf8").replace(/^\/\* Generated.*\n/, "");
  return filterAttributes(verilog, design);
}

/** Names every module after the top one, so that two exported cores have no name in common. */
function renameModules(verilog: string, oldTop: string, top: string): string {
  const names = new Map<string, string>();
  for (const [, old = ""] of verilog.matchAll(/^module (\\\S+|\w+)/gm)) {
    // A module with parameters is \$paramod\NAME\VALUES or \$paramod$DIGEST\NAME.
    const base = old === oldTop ? top : `${top}__${old.split("\\")[2] ?? old}`;
    const taken = new Set(names.values());
    let name = base;
    for (let copy = 2; taken.has(name); copy++) name = `${base}_${copy}`;
    names.set(old, name);
  }
  // A definition, or the type that begins an instance.
  return verilog.replace(
    /^(module | {2})(\\\S+|\w+)(?= *\(| +\S+ +\($)/gm,
    (all, before: string, old: string) => (names.has(old) ? `${before}${names.get(old)}` : all),
  );
}

/** The first line vouches for the rest, so a file that someone edited counts as theirs. */
const stamp = (body: string): string =>
  `// Written by npm run hdl -- export (${digestOf(body)}).\n`;

function isUntouchedExport(path: string): boolean {
  const text = readFileSync(path, "utf8").replaceAll("\r\n", "\n");
  const body = text.slice(text.indexOf("\n") + 1);
  return text === stamp(body) + body;
}

/** Yosys lets most keywords through. Verilator knows them all, but an export does not need it. */
async function refuseKeyword(top: string): Promise<void> {
  if (firstMissing(VERILATOR)) return;
  const files = { "name.sv": `module ${top};\nendmodule\n` };
  await cached("names", files, need(VERILATOR), (cwd) =>
    execute(VERILATOR.command, ["--lint-only", "-Wno-fatal", "name.sv"], { cwd }).catch((error) => {
      if (!/name\.sv:\d/.test(String(error))) throw error;
      throw new UsageError(
        `--top takes no word that Verilog or SystemVerilog reserves; this is "${top}".`,
      );
    }),
  );
}

async function write(subject: Exportable, path: string, top = subject.design.top): Promise<void> {
  if (!/^[A-Za-z_]\w{0,99}$/.test(top)) {
    throw new UsageError(
      `--top takes up to 100 letters, digits and underscores, and no digit first; this is "${top}".`,
    );
  }
  await refuseKeyword(top);
  if (existsSync(path) && !isUntouchedExport(path)) {
    throw new HdlError(
      `${path} exists, and is not an export or has been edited. Remove it, or name another file.`,
    );
  }
  const verilog = renameModules(await elaborate(subject), subject.design.top, top);
  const waive = (state: string): string =>
    WAIVED.map((warning) => `/* verilator lint_${state} ${warning} */\n`).join("");
  const body = `${head(subject, top)}\n\n${waive("off")}${verilog}${waive("on")}`;
  // Reading it back catches some keywords where there is no Verilator, and an instance that missed its new name.
  await yosys({ "core.v": body }, [
    "read_verilog -sv core.v",
    `hierarchy -check -top ${top}`,
  ]).catch((error: Error) => {
    throw new HdlError(`Yosys cannot read the core back. Is "${top}" a keyword?\n${error.message}`);
  });
  writeFileSync(path, stamp(body) + body);
}

function subjectNamed(name: string, bits: string | undefined): Exportable {
  if (name !== "trivium") {
    if (bits === undefined) return exportableCore(coreNamed(name));
    throw new UsageError("--bits is for trivium alone. A core's widths are fixed.");
  }
  // There is no default: a generator narrower than rdi would leave some masks at zero.
  if (/^[1-9]\d*$/.test(bits ?? "") && Number(bits) <= MAX_TRIVIUM_BITS) {
    return exportableTrivium(Number(bits));
  }
  const widths = CORES.flatMap(({ name: core, masking }) =>
    masking ? [`${masking.randomBits} for ${core}`] : [],
  );
  throw new UsageError(
    `trivium needs --bits, from 1 to ${MAX_TRIVIUM_BITS}: ${widths.join(", ")}${bits === undefined ? "" : `; this is "${bits}"`}.`,
  );
}

export const exportCommand: Command = {
  usage: `export CORE FILE [--top NAME] [--bits N]
    Writes the core as one Verilog-2005 file. It replaces FILE only if that is an unedited export.
    CORE may also be trivium, the generator of a masked core's random bits.
    --top   names the top module (default ${TOP}, ${MASKED_TOP} or trivium), and the others after it
    --bits  is the width of trivium's output, which must be that of the core's rdi`,

  async run(args) {
    const options = { top: { type: "string" }, bits: { type: "string" } } as const;
    const { values, positionals } = parseArgs({ args, allowPositionals: true, options });
    const [name, file, ...extra] = positionals;
    if (name === undefined || file === undefined || extra.length > 0) {
      throw new UsageError("export takes a core and a file.");
    }
    const [subject, path] = [subjectNamed(name, values.bits), outputPath(file)];
    await write(subject, path, values.top);
    console.log(path);
  },
};
