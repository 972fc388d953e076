#!/usr/bin/env node
/** The command line: from arguments to a command, and from its failure to an exit code. */
import { readFileSync } from "node:fs";
import { readInvocation, type Source, sourcesIn } from "./arguments.js";
import { COMMANDS } from "./commands.js";
import { codeOf, messageOf, UsageError } from "./failures.js";
import { HELP } from "./help.js";
import { checkOutputs, sourceAt } from "./overlap.js";
import { tellTerminal } from "./terminal.js";

const EXIT = { failure: 1, usage: 2, brokenPipe: 141 };

async function main(args: string[], sources: readonly Source[]): Promise<void> {
  const { command, input, flags } = readInvocation(args);
  // Help and the version go to standard output, whatever -o says.
  checkOutputs(command === undefined ? {} : flags, sources);
  if (flags.version) {
    const manifest = readFileSync(new URL("../../package.json", import.meta.url), "utf8");
    console.log((JSON.parse(manifest) as { version: string }).version);
  } else if (command === undefined) {
    console.log(HELP);
  } else {
    await COMMANDS[command](input, flags);
  }
}

/** It exits outright, since standard input may still be open. */
function fail(error: unknown, sources: readonly Source[]): void {
  if (codeOf(error) === "EPIPE") process.exit(EXIT.brokenPipe);
  const isUsage = error instanceof UsageError;
  const hint = isUsage ? "\nRun elephant-lwc --help for the options." : "";
  const message = `elephant-lwc: ${messageOf(error)}${hint}\n`;
  const exit = (): never => process.exit(isUsage ? EXIT.usage : EXIT.failure);
  if (sourceAt(2, sources) === undefined) return void process.stderr.write(message, exit);
  // Standard error would put the message into the input or a secret's file.
  tellTerminal(message);
  exit();
}

const args = process.argv.slice(2);
const sources = sourcesIn(args);
main(args, sources).catch((error: unknown) => fail(error, sources));
