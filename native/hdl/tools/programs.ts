/** Runs other programs, and names those that the machine lacks. */
import { spawn, spawnSync } from "node:child_process";
import { text } from "node:stream/consumers";
import { HdlError } from "./errors.js";

export interface Program {
  readonly name: string;
  readonly command: string;
  readonly probe: readonly string[];
  readonly debianPackage: string;
}

export const VERILATOR: Program = {
  name: "Verilator 5",
  command: "verilator",
  probe: ["--version"],
  debianPackage: "verilator",
};
export const CXX: Program = {
  name: "a C++ compiler",
  command: process.env.CXX || "c++",
  probe: ["--version"],
  debianPackage: "g++",
};
export const PYTHON: Program = {
  name: "Python 3 with venv",
  command: "python3",
  probe: ["-c", "import ensurepip, venv"],
  debianPackage: "python3-venv",
};

const answers = new Map<Program, string | undefined>();

function ask(program: Program): string | undefined {
  if (!answers.has(program)) {
    const { status, stdout } = spawnSync(program.command, program.probe, { encoding: "utf8" });
    const isTooOld = status === 0 && /^Verilator [0-4]\./.test(stdout);
    answers.set(program, status === 0 && !isTooOld ? stdout : undefined);
  }
  return answers.get(program);
}

export function firstMissing(...programs: readonly Program[]): string | undefined {
  return programs.find((program) => ask(program) === undefined)?.name;
}

/** Returns the program's answer to its probe, which is its version, or says how to get it. */
export function need(program: Program): string {
  const answer = ask(program);
  if (answer !== undefined) return answer;
  throw new HdlError(
    `This needs ${program.name} (\`${program.command}\`). On Debian or Ubuntu: ` +
      `apt install ${program.debianPackage}. \`npm run setup\` installs every tool.`,
  );
}

interface Options {
  readonly cwd?: string;
  readonly env?: NodeJS.ProcessEnv;
  readonly input?: string;
  /** For messages, where the command says little. */
  readonly name?: string;
}

/** Returns standard output. A failure quotes the end of standard error. */
export async function execute(
  command: string,
  args: readonly string[],
  { input, name = command, ...options }: Options = {},
): Promise<string> {
  const child = spawn(command, args, options);
  // A program that stops reading is reported by its status.
  child.stdin.on("error", () => {}).end(input);
  const [stdout, stderr, status] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    new Promise((resolve, reject) => {
      child.on("error", reject).on("close", (code, signal) => resolve(code ?? signal));
    }),
  ]);
  if (status === 0) return stdout;
  const end = (stderr || stdout).trimEnd().split("\n").slice(-60).join("\n");
  throw new HdlError(`${name} failed (${status}):\n${end.slice(-8000)}`);
}
