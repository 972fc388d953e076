/** The terminal, which is asked without echo. Standard input and output stay free for the data. */
import { constants, openSync, writeSync } from "node:fs";
import { createInterface } from "node:readline/promises";
import { ReadStream } from "node:tty";
import { atExit } from "./exit.js";

const TERMINAL = "/dev/tty";

export function tellTerminal(message: string): void {
  try {
    writeSync(openSync(TERMINAL, constants.O_WRONLY), message);
  } catch {
    // With no terminal, the exit code is all that can be said.
  }
}

/** Gives undefined after Ctrl-D. */
export type Ask = (prompt: string) => Promise<string | undefined>;

/** Gives undefined if there is no terminal. Echo stays off between the questions of `converse`. */
export async function onTerminal(
  converse: (ask: Ask) => Promise<string>,
): Promise<string | undefined> {
  let keyboard: ReadStream;
  let screen: number;
  try {
    keyboard = new ReadStream(openSync(TERMINAL, "r"));
    screen = openSync(TERMINAL, "w");
  } catch {
    return undefined;
  }
  // The end of its input can come before the SIGHUP of a closed terminal, and Node 20 aborts if it
  // exits normally then.
  let isGone = false;
  function hangUp(): void {
    if (isGone) return;
    isGone = true;
    process.emit("SIGHUP", "SIGHUP");
  }
  keyboard.on("end", hangUp).on("error", hangUp);
  // It has no output, and so shows nothing. Unlike node:readline's, it also edits if TERM is dumb.
  const editor = createInterface({ input: keyboard, terminal: true, historySize: 0 });
  const lines = editor[Symbol.asyncIterator]();
  const restore = atExit(() => editor.close());
  // The terminal now passes Ctrl-C on as a key. It would have signalled the whole pipeline.
  editor.on("SIGINT", () => {
    writeSync(screen, "\n");
    process.kill(0, "SIGINT");
    // At once, or keys that were typed after it could still answer the question.
    process.emit("SIGINT", "SIGINT");
  });
  // Ctrl-Z would stop this process alone, and leave the shell waiting for the rest of its job.
  editor.on("SIGTSTP", () => {});
  try {
    return await converse(async (prompt) => {
      writeSync(screen, prompt);
      const { done, value } = await lines.next();
      writeSync(screen, "\n");
      return done ? undefined : value;
    });
  } finally {
    restore();
    keyboard.destroy();
  }
}
