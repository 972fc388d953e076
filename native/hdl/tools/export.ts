/** `npm run hdl -- export` writes a core as one Verilog-2005 file. */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { type Command, outputPath, UsageError } from "./arguments.js";
import { cached, digestOf } from "./cache.js";
import { type Core, coreNamed, KEY_BYTES, TOP } from "./cores.js";
import { HdlError } from "./errors.js";
import { execute, firstMissing, need, VERILATOR } from "./programs.js";
import { designOf, ROOT } from "./sources.js";
import { yosys, yosysOn } from "./yosys.js";

/** Elaborates and tidies, but maps nothing: that is for the user's tools. */
const ELABORATE = [
  `hierarchy -check -top ${TOP}`,
  "proc -norom",
  "opt -nodffe -nosdff",
  "wreduce",
  "memory_collect",
  "opt_clean",
  // Names that Yosys made up hold the paths of the sources.
  "rename -hide w:*$*",
  "write_verilog -noattr -noparallelcase core.v",
];

/** Yosys leaves widths to the language's rules, and gathers unrelated bits into vectors. */
const WAIVED = ["WIDTH", "UNOPTFLAT"];

function head({ name, cipher, parameters }: Core, top: string): string {
  const read = (path: string): string => readFileSync(join(ROOT, path), "utf8");
  const { version } = JSON.parse(read("package.json")) as { version: string };
  const choices = Object.entries(parameters).map(([key, value]) => `${key}=${value}`);
  const text = `The ${name} core of elephant-lwc ${version}, in Verilog-2005. The top module is ${top}.
Yosys elaborated it from native/hdl/ with ${choices.join(", ")}.
To change it, edit those sources and export it again.

The key has ${KEY_BYTES} bytes, the nonce ${cipher.nonceBytes} and the tag ${cipher.tagBytes}.${cipher.hashes ? " The core also hashes." : ""}
The ports are those of George Mason University's LWC Hardware API, at 32 bits:
  clk, rst                                    reset is synchronous and active high
  pdi_data[31:0], pdi_valid, pdi_ready        instructions and public input
  sdi_data[31:0], sdi_valid, sdi_ready        keys
  do_data[31:0], do_valid, do_ready, do_last  output; do_last marks the status word
A word moves on a rising edge at which valid and ready are both 1.

WARNING: decryption releases plaintext BEFORE the tag is checked. Hold it back until the
status word, and discard it unless that is E0000000.

${read("LICENSE").trimEnd()}`;
  return text.replace(/^/gm, "// ").replace(/ +$/gm, "");
}

/** Names every module after the top one, so that two exported cores have no name in common. */
function renameModules(verilog: string, top: string): string {
  const names = new Map<string, string>();
  for (const [, old = ""] of verilog.matchAll(/^module (\\\S+|\w+)/gm)) {
    // A module with parameters is \$paramod\NAME\VALUES or \$paramod$DIGEST\NAME.
    const base = old === TOP ? top : `${top}__${old.split("\\")[2] ?? old}`;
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

export async function exportCore(core: Core, path: string, top: string = TOP): Promise<void> {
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
  const folder = await yosysOn(designOf(core), ELABORATE);
  const verilog = readFileSync(join(folder, "core.v"), "utf8").replace(/^\/\* Generated.*\n/, "");
  const waive = (state: string): string =>
    WAIVED.map((warning) => `/* verilator lint_${state} ${warning} */\n`).join("");
  const body = `${head(core, top)}\n\n${waive("off")}${renameModules(verilog, top)}${waive("on")}`;
  // Reading it back catches some keywords where there is no Verilator, and an instance that missed its new name.
  await yosys({ "core.v": body }, [
    "read_verilog -sv core.v",
    `hierarchy -check -top ${top}`,
  ]).catch((error: Error) => {
    throw new HdlError(`Yosys cannot read the core back. Is "${top}" a keyword?\n${error.message}`);
  });
  writeFileSync(path, stamp(body) + body);
}

export const exportCommand: Command = {
  usage: `export CORE FILE [--top NAME]
    Writes the core as one Verilog-2005 file. It replaces FILE only if that is an unedited export.
    --top  names the top module (default ${TOP}), and the others after it`,

  async run(args) {
    const options = { top: { type: "string" } } as const;
    const { values, positionals } = parseArgs({ args, allowPositionals: true, options });
    const [name, file, ...extra] = positionals;
    if (name === undefined || file === undefined || extra.length > 0) {
      throw new UsageError("export takes a core and a file.");
    }
    const [core, path] = [coreNamed(name), outputPath(file)];
    await exportCore(core, path, values.top);
    console.log(path);
  },
};
