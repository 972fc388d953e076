/** What the commands share in reading their arguments. */
import { resolve } from "node:path";
import { HdlError } from "./errors.js";

/** The command's usage is printed after the message. */
export class UsageError extends HdlError {}

export interface Command {
  readonly usage: string;
  run(args: string[]): Promise<void>;
}

/** npm runs a script in the package's folder, and passes on the user's. */
export function userPath(path: string): string {
  if (path === "") throw new UsageError("A path is empty.");
  return resolve(process.env.INIT_CWD ?? ".", path);
}
