/** What the command line accepts. */
import { parseArgs } from "node:util";
import { quote, UsageError } from "./failures.js";

export const KEY_VARIABLE = "ELEPHANT_LWC_KEY";

export const HELP = `Encrypts files of any size with Elephant.

Usage:
  elephant-lwc keygen  -o KEYFILE
  elephant-lwc encrypt -k KEYFILE [INPUT] [-o OUTPUT]
  elephant-lwc decrypt -k KEYFILE [INPUT] [-o OUTPUT]
  elephant-lwc inspect [INPUT] [--json]

INPUT and OUTPUT are standard input and output when absent or "-".

Options:
  -k, --key-file FILE         Read the key from FILE. Without this, it is read
                              from the environment variable ${KEY_VARIABLE}.
      --key-env NAME          Read the key from the variable NAME instead.
  -o, --output FILE           Write to FILE, which appears only when complete.
  -f, --force                 Replace FILE if it exists.
  -a, --algorithm NAME        Encrypt with delirium (the default), dumbo, jumbo,
                              xoodyak or ascon-aead128.
      --chunk-size BYTES      Encrypt in chunks of 256, 512, ... or 65536 (the default).
      --associated-data TEXT  Bind the file to TEXT, which decrypt then needs too.
  -q, --quiet                 Show no progress.
  -h, --help                  Show this text.
      --version               Show the version.

A key is 16 random bytes, as hex, base64 or a C array. A passphrase is not a key.
The exit code is 0 for success, 1 for a failure and 2 for wrong usage.`;

const OPTIONS = {
  "key-file": { type: "string", short: "k" },
  "key-env": { type: "string" },
  output: { type: "string", short: "o" },
  force: { type: "boolean", short: "f" },
  algorithm: { type: "string", short: "a" },
  "chunk-size": { type: "string" },
  "associated-data": { type: "string" },
  quiet: { type: "boolean", short: "q" },
  json: { type: "boolean" },
  help: { type: "boolean", short: "h" },
  version: { type: "boolean" },
} as const;

export type Flags = {
  readonly [Name in keyof typeof OPTIONS]?: (typeof OPTIONS)[Name]["type"] extends "string"
    ? string
    : boolean;
};

const SHARED = ["key-file", "key-env", "output", "force", "associated-data", "quiet"] as const;
const FLAGS_OF = {
  keygen: ["output", "force"],
  encrypt: [...SHARED, "algorithm", "chunk-size"],
  decrypt: SHARED,
  inspect: ["json"],
} as const;

export type CommandName = keyof typeof FLAGS_OF;

export interface Invocation {
  /** Undefined for help and version. */
  readonly command?: CommandName;
  /** Undefined for standard input. */
  readonly input?: string | undefined;
  readonly flags: Flags;
}

function parse(args: string[]): { flags: Flags; words: string[] } {
  const config = { args, options: OPTIONS, allowPositionals: true, tokens: true } as const;
  const seen = new Set<string>();
  for (const token of parseArgs({ ...config, strict: false }).tokens) {
    if (token.kind !== "option") continue;
    if (token.name === "key") {
      throw new UsageError(
        `Other users can see arguments, so the key must come from --key-file or ${KEY_VARIABLE}.`,
      );
    }
    if (!Object.hasOwn(OPTIONS, token.name))
      throw new UsageError(`There is no option ${quote(token.rawName)}.`);
    if (seen.has(token.name)) throw new UsageError(`--${token.name} is given twice.`);
    seen.add(token.name);
  }
  try {
    const { values, positionals } = parseArgs(config);
    return { flags: values, words: positionals };
  } catch (error) {
    throw new UsageError((error as Error).message);
  }
}

export function readInvocation(args: string[]): Invocation {
  const { flags, words } = parse(args);
  const [name, ...inputs] = words;
  if (flags.help || flags.version || name === "help") return { flags };
  if (name === undefined || !Object.hasOwn(FLAGS_OF, name)) {
    const problem =
      name === undefined ? "A command is missing" : `There is no command ${quote(name)}`;
    throw new UsageError(`${problem}. Use ${Object.keys(FLAGS_OF).join(", ")}.`);
  }
  const command = name as CommandName;
  for (const flag of Object.keys(flags)) {
    if (!FLAGS_OF[command].some((known) => known === flag))
      throw new UsageError(`${command} does not take --${flag}.`);
  }
  const maxInputs = command === "keygen" ? 0 : 1;
  if (inputs.length > maxInputs) {
    throw new UsageError(
      `${command} takes ${maxInputs === 0 ? "no input" : "one input"}. Name the output with -o.`,
    );
  }
  if (flags.output === "") throw new UsageError("--output is empty.");
  return { command, input: inputs[0] === "-" ? undefined : inputs[0], flags };
}
