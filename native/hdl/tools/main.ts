/** `npm run hdl`. Exits with 1 if a command fails, and with 2 if it was called wrongly. */
import { type Command, UsageError } from "./arguments.js";
import { CORES } from "./cores.js";
import { HdlError } from "./errors.js";
import { exportCommand } from "./export.js";
import { installCommand } from "./install.js";
import { leakage } from "./leakage/command.js";
import { lint } from "./lint.js";
import { replay } from "./replay.js";
import { report } from "./report.js";

const COMMANDS = new Map<string, Command>(
  Object.entries({ replay, report, leakage, export: exportCommand, lint, install: installCommand }),
);

const [name = "", ...args] = process.argv.slice(2);
const command = COMMANDS.get(name);
const usage = [
  ...(command ? [command] : [...COMMANDS.values()]).map((each) => `npm run hdl -- ${each.usage}`),
  `Cores: ${CORES.map((core) => core.name).join(", ")}`,
].join("\n\n");

try {
  if (name === "help" || [name, ...args].some((arg) => arg === "--help" || arg === "-h")) {
    console.log(usage);
  } else if (command) {
    await command.run(args);
  } else {
    throw new UsageError(name ? `There is no command "${name}".` : "Name a command.");
  }
} catch (error) {
  const { code, syscall, message } = error as NodeJS.ErrnoException;
  const isMisuse = error instanceof UsageError || code?.startsWith("ERR_PARSE_ARGS");
  // Anything else is a fault in these tools, and keeps its stack trace.
  if (!isMisuse && !syscall && !(error instanceof HdlError)) throw error;
  console.error(isMisuse ? `${message}\n\n${usage}` : message);
  process.exitCode = isMisuse ? 2 : 1;
}
