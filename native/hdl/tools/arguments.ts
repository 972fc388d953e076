/** What the commands share in reading their arguments. */
import { accessSync, constants, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { HdlError } from "./errors.js";

/** The command's usage is printed after the message. */
export class UsageError extends HdlError {}

export interface Command {
  readonly usage: string;
  run(args: string[]): Promise<void>;
}

export function wholeNumber(option: string, text: string, least: number, most: number): number {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new UsageError(
    `--${option} takes a whole number from ${least} to ${most}; this is "${text}".`,
  );
}

export const seedFrom = (text: string): number => wholeNumber("seed", text, 0, 2 ** 32 - 1);

/** npm runs a script in the package's folder, and passes on the user's. */
export function userPath(path: string): string {
  if (path === "") throw new UsageError("A path is empty.");
  return resolve(process.env.INIT_CWD ?? ".", path);
}

/** A path at which a file can be written. */
export function outputPath(typed: string): string {
  const path = userPath(typed);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (typed.endsWith("/") || stats?.isDirectory()) {
    throw new HdlError(`${path} is a folder. Name a file.`);
  }
  if (!statSync(dirname(path), { throwIfNoEntry: false })) {
    throw new HdlError(`The folder ${dirname(path)} does not exist.`);
  }
  accessSync(stats ? path : dirname(path), constants.W_OK);
  return path;
}
