/** Writes C functions that are one call each, and the headers that declare them. */
export interface CFunction {
  readonly result: "void" | "size_t" | "lwc_status";
  readonly name: string;
  readonly parameters: readonly string[];
  readonly call: string;
  /** Whether the callee takes a mark, so that the stack is wiped after it. */
  readonly wipes?: boolean;
}

/** On one line where that fits, and else filled from the next. */
function signature(head: string, parameters: readonly string[]): string {
  const short = `${head}(${parameters.join(", ")})`;
  if (short.length <= 98) return short;
  return `${head}(${`${parameters.join(", ")}),`.replace(/(.{1,94},)(?: |$)/g, "\n    $1").slice(0, -1)}`;
}

function bodyOf({ result, call, wipes }: CFunction): string {
  const made = wipes ? `LWC_WIPING(${call.replace("(", ", ").replace(", \n", ",\n")}` : call;
  return result === "void" ? made : `return ${made}`;
}

export function definition(each: CFunction): string {
  return `${signature(`${each.result} ${each.name}`, each.parameters)} {\n    ${bodyOf(each)};\n}`;
}

export function declaration({ result, name, parameters }: CFunction): string {
  const mark = result === "lwc_status" ? "LWC_MUST_USE " : "";
  return `${signature(`${mark}${result} ${name}`, parameters)};`;
}

export function comment(lines: readonly string[]): string {
  return lines.length === 1
    ? `/* ${lines[0]} */`
    : `/* ${lines.join("\n * ").replaceAll(" \n", "\n")}\n */`;
}

/** A type for each of `kinds`, whose one member is the mode's type of that kind. */
export function wrappers(prefix: string, mode: string, kinds: readonly string[]): string[] {
  return kinds.map(
    (kind) => `typedef struct {\n    lwc_${mode}_${kind} ${mode};\n} ${prefix}_${kind};`,
  );
}

export function sizes(prefix: string, bytesOf: Readonly<Record<string, number>>): string {
  return Object.entries(bytesOf)
    .map(([of, bytes]) => `#define ${prefix.toUpperCase()}_${of}_BYTES ${bytes}`)
    .join("\n");
}

export function header(
  name: string,
  opening: readonly string[],
  includes: readonly string[],
  parts: readonly string[],
): string {
  const guard = `LWC_${name.toUpperCase()}_H`;
  return [
    `${comment(opening)}\n#ifndef ${guard}\n#define ${guard}`,
    [...new Set(includes)].map((each) => `#include <lwc/${each}.h>`).join("\n"),
    "LWC_BEGIN_API",
    ...parts,
    "LWC_END_API",
    "#endif",
  ].join("\n\n");
}
