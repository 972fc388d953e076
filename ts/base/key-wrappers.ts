/** What stands around a key: a variable's name, and quotes. No error repeats any of the text. */

import { parseJson } from "./key-json.js";
import { notAKey } from "./key-spellings.js";

/** As in .env, sh, cmd and PowerShell. A second = would be base64's padding. */
const ASSIGNMENT = /^(?:(?:export|set)[ \t]+|\$env:)?([a-z_][\w.-]*)[ \t]*=(?!=)/i;

/** Python's b, the opening quote and the rest. */
const QUOTED = /^(b(?=["']))?(["'`“„‘‚«])([\s\S]*)$/;
const CLOSING: Readonly<Record<string, string>> = {
  "“": "”",
  "„": "“”",
  "‘": "’",
  "‚": "‘’",
  "«": "»",
};

/** 32 bytes of base64 end in one =, and so can pass for an assignment. No variable has such a name. */
function isAssignment(line: string): boolean {
  const name = ASSIGNMENT.exec(line)?.[1];
  return name !== undefined && !(name.length === 43 && /[a-z]/.test(name) && /[A-Z]/.test(name));
}

/** A # inside double quotes, as in a JWK's id, begins none. */
function withoutComment(line: string): string {
  return line.replace(/("(?:[^"\\]|\\.)*")|\s#.*/g, "$1");
}

/** The value of a .env file's one variable, or else `text`. */
export function withoutVariable(text: string): string {
  // Whatever its letters, this is a key by itself.
  if (/^[\w-]{43}=$/.test(text)) return text;
  const lines = text
    .split(/[\r\n]/)
    .map((line) => line.trim())
    .filter((line) => line !== "" && !line.startsWith("#"));
  const [first = "", ...others] = lines;
  if (!isAssignment(first)) return text;
  const count = lines.filter(isAssignment).length;
  if (count > 1) throw notAKey(`it sets ${count} variables. Keep only the line with the key`);
  const value = first.replace(ASSIGNMENT, "");
  if (/^\s*$|^\s+#/.test(value)) throw notAKey("the variable is empty, or base64 was cut short");
  if (/^\s*"?\$/.test(value)) throw notAKey("the variable's value has a $, which is not expanded");
  // Only quotes and brackets carry a value over several lines.
  if (others.length > 0 && !/^\s*["'`[{]/.test(value))
    throw notAKey("the variable is followed by a line that is not a comment");
  return [value, ...others].map(withoutComment).join("\n").trim();
}

/** What is inside one pair of quotes, or else `text`. */
export function withoutQuotes(text: string): string {
  if (text.startsWith("```")) throw notAKey("it is in a Markdown fence. Keep only what is inside");
  // The comma or semicolon is of the code that it was copied from.
  const [, bytesPrefix, opening, rest = ""] = QUOTED.exec(text.replace(/[,;]$/, "")) ?? [];
  if (opening === undefined) return text;
  if (rest === "" || !(CLOSING[opening] ?? opening).includes(rest.slice(-1)))
    throw notAKey("it begins with a quote, but does not end with the matching one");
  const inside = rest.slice(0, -1);
  if (bytesPrefix !== undefined && (inside.includes("\\") || /^(.{16}|.{32})$/.test(inside))) {
    throw notAKey(
      "Python's b'…' could hold the key's own bytes here. Write those as hex, or drop the b if it is hex already",
    );
  }
  const hasEscapes = opening === '"' && inside.includes("\\");
  return (hasEscapes ? String(parseJson(`"${rest}`, "a string with escapes")) : inside).trim();
}
