#!/usr/bin/env node
/** The command line: from arguments to a command, and from its failure to an exit code. */
import { readFileSync } from "node:fs";
import { readInvocation } from "./arguments.js";
import { COMMANDS } from "./commands.js";
import { codeOf, messageOf, UsageError } from "./failures.js";
import { HELP } from "./help.js";

const EXIT = { failure: 1, usage: 2, brokenPipe: 141 };

async function main(args: string[]): Promise<void> {
  const { command, input, flags } = readInvocation(args);
  if (flags.version) {
    const manifest = readFileSync(new URL("../../package.json", import.meta.url), "utf8");
    console.log((JSON.parse(manifest) as { version: string }).version);
  } else if (command === undefined) {
    console.log(HELP);
  } else {
    await COMMANDS[command](input, flags);
  }
}

// It exits outright, since standard input may still be open.
main(process.argv.slice(2)).catch((error: unknown) => {
  if (codeOf(error) === "EPIPE") process.exit(EXIT.brokenPipe);
  const isUsage = error instanceof UsageError;
  const hint = isUsage ? "\nRun elephant-lwc --help for the options." : "";
  process.stderr.write(`elephant-lwc: ${messageOf(error)}${hint}\n`, () =>
    process.exit(isUsage ? EXIT.usage : EXIT.failure),
  );
});
