/** Errors, as the command line words them. */
import { getSystemErrorMap } from "node:util";
import { LwcError, parseKey } from "elephant-lwc";

/** The command was called wrongly, as opposed to having failed. */
export class UsageError extends Error {}

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

export function messageOf(error: unknown): string {
  if (error instanceof LwcError) return `${error.message} (${error.code})`;
  return error instanceof Error ? error.message : String(error);
}

export function looksLikeKey(text: string): boolean {
  try {
    parseKey(text).fill(0);
    return true;
  } catch {
    return false;
  }
}

/** A user's word in a message. It cannot steer the terminal, and a misplaced key is not shown. */
export function quote(text: string): string {
  if (looksLikeKey(text)) return "(an argument that looks like a key)";
  const escaped = (character: string): string => `\\u{${character.codePointAt(0)?.toString(16)}}`;
  return `"${text.replace(/[\p{Cc}\p{Cf}]/gu, escaped)}"`;
}

/** Puts a system error in the user's terms: Node's own message may name a temporary file. */
export function failedTo(action: string, cause: unknown): unknown {
  const { errno, code } = cause as NodeJS.ErrnoException;
  const reason = errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1];
  if (reason === undefined) return cause;
  return Object.assign(new Error(`Cannot ${action}: ${reason}.`), { code });
}
