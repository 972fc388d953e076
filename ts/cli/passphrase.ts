/** A passphrase, from the terminal, a file or a variable. No message repeats what may be one. */
import type { PassphraseKey, PassphraseOptions } from "elephant-lwc/passphrase";
import type { Flags } from "./arguments.js";
import { codeOf, messageOf, quote, UsageError } from "./failures.js";
import { Input } from "./input.js";
import { type Ask, onTerminal } from "./terminal.js";
import { decodeText } from "./text.js";

/** Of UTF-8, as in the library. */
const MAX_BYTES = 2 ** 16;
/** The same in UTF-16, with a byte order mark and CRLF. */
const MAX_FILE_BYTES = 2 * (MAX_BYTES + 3);
const TOO_LONG = `it is too long. A passphrase has up to ${MAX_BYTES} bytes`;

function problemWith(line: string): string | undefined {
  if (line === "") return "it is empty";
  if (line.includes("\ufffd") || line.includes("\0"))
    return "it is not valid text. Use UTF-8, or in a file UTF-16 with a byte order mark";
  if (/[\r\n]/.test(line)) return "it has several lines, counting empty ones. Keep only one";
  if (/[^\P{Cc}\t]/u.test(line)) return "it has a control character";
  return Buffer.byteLength(line) > MAX_BYTES ? TOO_LONG : undefined;
}

/** A variable is often filled from a file, and then has its byte order mark or line ending. */
function passphraseIn(text: string, origin: string): string {
  const line = text.replace(/^\ufeff/, "").replace(/(\r\n|\n|\r)$/, "");
  const problem = problemWith(line);
  if (problem !== undefined) throw new Error(`Cannot use ${origin}: ${problem}.`);
  return line;
}

async function fromFile(path: string): Promise<string> {
  const origin = "the passphrase file";
  let bytes: Uint8Array;
  try {
    bytes = await new Input(path, origin).peek(MAX_FILE_BYTES + 1);
  } catch (error) {
    if (codeOf(error) !== "ENOENT") throw error;
    throw new Error(`${messageOf(error)} --passphrase-file takes the name of a file.`);
  }
  try {
    if (bytes.length > MAX_FILE_BYTES) throw new Error(`Cannot use ${origin}: ${TOO_LONG}.`);
    return passphraseIn(decodeText(bytes), origin);
  } finally {
    bytes.fill(0);
  }
}

function fromVariable(name: string): string {
  const text = process.env[name];
  // Only a variable that exists shows that `name` is no misplaced passphrase.
  if (typeof text === "string") return passphraseIn(text, `the variable ${quote(name)}`);
  throw new UsageError(
    "The variable that --passphrase-env names is not set. Export it, and give its name without a $.",
  );
}

/** Undefined if the options leave it to the terminal. */
export async function readPassphrase(flags: Flags): Promise<string | undefined> {
  const { "passphrase-file": path, "passphrase-env": variable } = flags;
  if (path !== undefined) return fromFile(path);
  return variable === undefined ? undefined : fromVariable(variable);
}

async function answerTo(ask: Ask, prompt: string): Promise<string> {
  const line = await ask(prompt);
  if (line === undefined) throw new Error("No passphrase was entered.");
  return passphraseIn(line, "that passphrase");
}

async function typed(converse: (ask: Ask) => Promise<string>, problem: string): Promise<string> {
  const passphrase = await onTerminal(converse);
  if (passphrase !== undefined) return passphrase;
  throw new UsageError(`${problem} Give --passphrase-file FILE or --passphrase-env NAME.`);
}

/** `need` says what needs it. */
export function askForPassphrase(need: string): Promise<string> {
  return typed(
    (ask) => answerTo(ask, "Passphrase: "),
    `${need}, and there is no terminal to ask on.`,
  );
}

export function askForNewPassphrase(): Promise<string> {
  return typed(async (ask) => {
    const passphrase = await answerTo(ask, "New passphrase: ");
    const again = await answerTo(ask, "The same again: ");
    if (again.normalize() === passphrase.normalize()) return passphrase;
    throw new Error("The two passphrases differ. Nothing was encrypted.");
  }, "There is no terminal to ask for a passphrase on.");
}

/** scrypt is loaded only here, so that a command with a key starts without it. */
export async function importPassphrase(
  passphrase: string,
  options: PassphraseOptions,
): Promise<PassphraseKey> {
  const { createPassphraseKey } = await import("elephant-lwc/passphrase");
  return createPassphraseKey(passphrase, options);
}
