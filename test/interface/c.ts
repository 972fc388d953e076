/** The C library's interface: its public headers without comments or layout. */
import { readdirSync, readFileSync } from "node:fs";

const FOLDER = "native/include/lwc";
const STRING_OR_COMMENT = /("(?:\\.|[^"\\])*")|\/\*[\s\S]*?\*\/|\/\/.*/g;

/** One line for each directive, declaration, member and enumerator. */
function linesOf(header: string): string[] {
  return header
    .replace(/\\\r?\n/g, " ")
    .replace(STRING_OR_COMMENT, (_, string?: string) => string ?? " ")
    .split(/^([ \t]*#.*|LWC_(?:BEGIN|END)_API\b)/m)
    .flatMap((part) =>
      /^[ \t]*#/.test(part) ? [part] : part.split(/(?<=[;{])|(?=\})|(?<=,)(?=\s*LWC_\w+\s*[=,}])/),
    )
    .map((line) => line.replace(/\s+/g, " ").replaceAll("( ", "(").trim())
    .filter((line) => line !== "");
}

export function cReport(read = (path: string): string => readFileSync(path, "utf8")): string {
  const names = readdirSync(FOLDER).filter((name) => name.endsWith(".h"));
  const sections = names
    .sort()
    .map((name) => [`<lwc/${name}>`, ...linesOf(read(`${FOLDER}/${name}`))].join("\n  "));
  return `${sections.join("\n\n")}\n`;
}
