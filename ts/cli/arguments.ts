/** What the command line accepts. */
import { parseArgs } from "node:util";
import { quote, UsageError } from "./failures.js";

export const KEY_VARIABLE = "ELEPHANT_LWC_KEY";

export const NEVER_AN_ARGUMENT =
  "Other users can see arguments, so a passphrase is never one: -p takes no value, and asks for it.";

const OPTIONS = {
  "key-file": { type: "string", short: "k" },
  "key-env": { type: "string" },
  context: { type: "string", multiple: true },
  passphrase: { type: "boolean", short: "p" },
  "passphrase-file": { type: "string" },
  "passphrase-env": { type: "string" },
  cost: { type: "string" },
  "max-cost": { type: "string" },
  range: { type: "string" },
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

export type Flags = Readonly<ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>["values"]>;

const KEY_FLAGS = ["key-file", "key-env"] as const;
const PASSPHRASE_FLAGS = ["passphrase", "passphrase-file", "passphrase-env"] as const;
const SECRET_FLAGS = [...KEY_FLAGS, ...PASSPHRASE_FLAGS] as const;
const SHARED = [...SECRET_FLAGS, "output", "force", "associated-data", "quiet"] as const;
const FLAGS_OF = {
  keygen: ["output", "force"],
  encrypt: [...SHARED, "algorithm", "chunk-size", "cost"],
  decrypt: [...SHARED, "context", "max-cost", "range"],
  inspect: ["json"],
  "build-native": ["quiet"],
} as const;

export type CommandName = keyof typeof FLAGS_OF;

const WITHOUT_INPUT: readonly string[] = ["help", "keygen", "build-native"];

export interface Invocation {
  /** Undefined for help and version. */
  readonly command?: CommandName;
  /** Undefined for standard input. */
  readonly input?: string | undefined;
  readonly flags: Flags;
}

/** A file that the command reads. */
export interface Source {
  readonly role: "key" | "passphrase" | "input";
  /** 0 for standard input. */
  readonly file: string | 0;
}

/** Secrets come first. It accepts any arguments, since a complaint about them is output too. */
export function sourcesIn(args: string[]): Source[] {
  const { tokens, positionals } = parseArgs({
    args,
    options: OPTIONS,
    strict: false,
    tokens: true,
  });
  const sources: Source[] = [];
  for (const token of tokens) {
    if (token.kind !== "option" || token.value === undefined) continue;
    if (token.name === "key-file") sources.push({ role: "key", file: token.value });
    if (token.name === "passphrase-file") sources.push({ role: "passphrase", file: token.value });
  }
  const [name = "help", ...words] = positionals;
  if (WITHOUT_INPUT.includes(name)) return sources;
  const inputs = Object.hasOwn(FLAGS_OF, name) ? words : positionals;
  for (const word of inputs.length > 0 ? inputs : ["-"])
    sources.push({ role: "input", file: word === "-" ? 0 : word });
  return sources;
}

/** The kind of secret that the options name, if they name one. */
export function secretKindOf(flags: Flags): "key" | "passphrase" | undefined {
  if (KEY_FLAGS.some((name) => name in flags)) return "key";
  return PASSPHRASE_FLAGS.some((name) => name in flags) ? "passphrase" : undefined;
}

function checkSecretFlags(flags: Flags): void {
  const [first, second] = SECRET_FLAGS.filter((name) => name in flags);
  if (second !== undefined) throw new UsageError(`Give --${first} or --${second}, not both.`);
  const kind = secretKindOf(flags);
  if ("cost" in flags && kind !== "passphrase")
    throw new UsageError(
      "--cost is for a passphrase. Add -p, --passphrase-file or --passphrase-env.",
    );
  if ("max-cost" in flags && kind === "key")
    throw new UsageError("--max-cost is for a passphrase, not a key.");
  if ("context" in flags && kind === "passphrase")
    throw new UsageError("--context is for a key, not a passphrase.");
}

function parse(args: string[]): { flags: Flags; words: string[] } {
  const config = { args, options: OPTIONS, allowPositionals: true, tokens: true } as const;
  const seen = new Set<string>();
  const { tokens } = parseArgs({ ...config, strict: false });
  let passphraseAt = Number.NaN;
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const isKnown = Object.hasOwn(OPTIONS, token.name);
    // The letters of -pWORD share its index, and some of them would pass for options.
    const mayBePassphrase =
      token.index === passphraseAt || (token.index === passphraseAt + 1 && !isKnown);
    if (token.name === "passphrase") passphraseAt = token.index;
    if (mayBePassphrase || (token.name === "passphrase" && token.inlineValue))
      throw new UsageError(NEVER_AN_ARGUMENT);
    if (token.name === "key") {
      throw new UsageError(
        `Other users can see arguments, so the key must come from --key-file or ${KEY_VARIABLE}.`,
      );
    }
    if (!isKnown) throw new UsageError(`There is no option ${quote(token.rawName)}.`);
    if (seen.has(token.name) && token.name !== "context")
      throw new UsageError(`--${token.name} is given twice.`);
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
  // With -p, any stray word may be a passphrase, and so none is repeated.
  const hint = flags.passphrase ? ` ${NEVER_AN_ARGUMENT}` : "";
  if (name === undefined || !Object.hasOwn(FLAGS_OF, name)) {
    const problem =
      name === undefined || flags.passphrase
        ? "A command is missing"
        : `There is no command ${quote(name)}`;
    throw new UsageError(`${problem}. Use ${Object.keys(FLAGS_OF).join(", ")}.${hint}`);
  }
  const command = name as CommandName;
  for (const flag of Object.keys(flags)) {
    if (!FLAGS_OF[command].some((known) => known === flag))
      throw new UsageError(`${command} does not take --${flag}.`);
  }
  const maxInputs = WITHOUT_INPUT.includes(command) ? 0 : 1;
  if (inputs.length > maxInputs) {
    throw new UsageError(
      `${command} takes ${maxInputs === 0 ? "no input" : "one input"}. Name the output with -o.${hint}`,
    );
  }
  if (flags.output === "") throw new UsageError("--output is empty.");
  checkSecretFlags(flags);
  return { command, input: inputs[0] === "-" ? undefined : inputs[0], flags };
}
