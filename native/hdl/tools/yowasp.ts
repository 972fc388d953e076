/** Installs YoWASP's Yosys and nextpnr into .toolchain/ when they are first used, and runs them. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { digestOf, once } from "./cache.js";
import { execute, need, PYTHON } from "./programs.js";
import { HDL, ROOT } from "./sources.js";

export type Tool = "yosys" | "nextpnr-ecp5";

const REQUIREMENTS = join(HDL, "tools/requirements.txt");

/** Part of the recipe of whatever the tools make. */
export const PINS = readFileSync(REQUIREMENTS, "utf8").match(/^[\w-]+==\S+/gm);

const HOME = join(ROOT, ".toolchain/yowasp", digestOf(PINS));
const VENV = join(HOME, "venv");

/** Through the interpreter, since a venv's scripts break when the clone is moved. */
function invoke(tool: Tool, args: readonly string[], cwd: string): Promise<string> {
  const name = tool.replace("-", "_");
  const script = `import sys, yowasp_${name} as tool; sys.exit(tool.run_${name}(sys.argv[1:]))`;
  // The tool sees its working folder and nothing else of the machine.
  const env = { ...process.env, YOWASP_CACHE_DIR: join(HOME, tool), YOWASP_MOUNT: "/=." };
  const python = join(VENV, "bin/python");
  return execute(python, ["-I", "-c", script, ...args], { cwd, env, name: tool });
}

export async function install(tool: Tool): Promise<void> {
  await once(VENV, () => {
    need(PYTHON);
    return execute(PYTHON.command, ["-m", "venv", VENV]);
  });
  await once(join(HOME, tool), async () => {
    console.error(`Installing yowasp-${tool} from PyPI into .toolchain/. This can take a minute.`);
    const pip = ["-I", "-m", "pip", "install", "--quiet", "--constraint", REQUIREMENTS];
    await execute(join(VENV, "bin/python"), [...pip, `yowasp-${tool}`], { name: "pip" });
    // The first run compiles the tool into a cache, which a second run must not find half written.
    await invoke(tool, ["--version"], HOME);
  });
}

/** Paths in `args` are relative to `cwd`. */
export async function yowasp(tool: Tool, args: readonly string[], cwd: string): Promise<string> {
  await install(tool);
  return invoke(tool, args, cwd);
}
