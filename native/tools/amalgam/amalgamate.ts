/** The library as one header and one source. docs/development.md says what it asks of the C. */
import { posix } from "node:path";
import { type Piece, piecesOf } from "./declarations.js";
import { Sources } from "./includes.js";
import { Macros, macrosDefinedIn } from "./macros.js";
import { anyOf, type Condition, conditionsOf } from "./reach.js";
import { renamed } from "./rename.js";
import { interfaceOf, type Switch } from "./switches.js";
import { lines, type Token, textOf } from "./tokens.js";

export interface Amalgamation {
  readonly header: string;
  readonly source: string;
  readonly switches: readonly Switch[];
}

interface Unit {
  readonly path: string;
  readonly pieces: readonly Piece[];
}

const NOTICE = "Generated from elephant-lwc by `npm run export:c`, under the MIT licence.";

function opening(switches: readonly Switch[]): string {
  const byDefault = (macro: string, value: string): string =>
    `#ifndef ${macro}\n#define ${macro} ${value}\n#endif\n`;
  return `/* ${NOTICE}
 *
 * Set any of these switches to 0 or 1, here or with -D. The first two are the others' defaults.
 */
${byDefault("LWC_WITH_ALL", "1")}${byDefault("LWC_WITH_RESEARCH", "0")}
${switches.map(({ macro, isResearch }) => byDefault(macro, isResearch ? "LWC_WITH_RESEARCH" : "LWC_WITH_ALL")).join("")}
#include "lwc.h"

/* What was in headers is now in a source, where compilers expect all of it to be used. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wunused-variable"
#if defined(__clang__) || __GNUC__ >= 6
#pragma GCC diagnostic ignored "-Wunused-const-variable"
#endif
`;
}

/** Gives each condition a macro, since most recur and some are long. */
class Conditions {
  readonly #names = new Map<string, string>();

  nameOf(condition: Condition): string {
    const terms = condition.map((term) =>
      term.length > 1 ? `(${term.join(" && ")})` : (term[0] ?? "1"),
    );
    if (terms.length === 1) return terms.join();
    const value = terms.sort().join(" || \\\n    ");
    if (!this.#names.has(value)) this.#names.set(value, `LWC_NEEDED_${this.#names.size + 1}`);
    return this.#names.get(value) as string;
  }

  definitions(): string {
    return [...this.#names]
      .map(([value, name]) => `#define ${name} ( \\\n    ${value})\n`)
      .join("");
  }
}

/** Each run of pieces that is needed less often than `outer` goes in an `#if`. */
function gated(
  pieces: readonly Piece[],
  outer: string,
  conditionOf: (piece: Piece) => string | undefined,
): Token[] {
  const tokens: Token[] = [];
  let open = outer;
  const change = (to: string): void => {
    if (to !== open && open !== outer) tokens.push(...lines("#endif"));
    if (to !== open && to !== outer) tokens.push(...lines(`#if ${to}`));
    open = to;
  };
  for (const piece of pieces) {
    const condition = piece.names.length === 0 ? outer : conditionOf(piece);
    if (condition === undefined) continue;
    change(condition);
    const [first, ...rest] = piece.tokens as [Token, ...Token[]];
    // The piece before may be gone, and with it the start of this line.
    const before = first.before.startsWith("\n") ? first.before : `\n${first.before}`;
    tokens.push({ ...first, before }, ...rest);
  }
  change(outer);
  return tokens;
}

function localsOf({ names, tokens }: Piece): string[] {
  // A source may complete a struct that a header only names.
  const completes = (name: string): boolean =>
    name.startsWith("lwc_") && textOf(tokens).includes(`struct ${name} {`);
  return names.flatMap(({ text, kind }) => (kind === "local" && !completes(text) ? text : []));
}

/**
 * Names are renamed in the text. One that is static in only some builds gets a macro instead, in the
 * branch that makes it so.
 */
function isolated(
  { path, pieces }: Unit,
  external: ReadonlySet<string>,
  gate: (pieces: readonly Piece[]) => Token[],
): Token[] {
  const prefixed = (name: string): string => `${posix.basename(path, ".c")}__${name}`;
  const macroFor = (name: string): Piece => ({
    tokens: lines(`#define ${name} ${prefixed(name)}`),
    names: [],
    uses: new Set(),
  });
  const withMacros = pieces.flatMap((piece) => [
    ...localsOf(piece)
      .filter((name) => external.has(name))
      .map(macroFor),
    piece,
  ]);
  const inText = pieces.flatMap(localsOf).filter((name) => !external.has(name));
  const tokens = renamed(gate(withMacros), new Map(inText.map((name) => [name, prefixed(name)])));
  return [...tokens, ...lines(...macrosDefinedIn(tokens).map((name) => `#undef ${name}`))];
}

/** `root` is a folder like native/. */
export function amalgamate(root: string): Amalgamation {
  const sources = new Sources(root);
  const { switches, needs } = interfaceOf(sources);
  const header = sources.publicHeaders();
  const inlined = sources.paths
    .filter((path) => path.endsWith(".c"))
    .map((path) => ({ path, tokens: sources.unit(path) }));
  const commonTokens = sources.common();
  const inherited = [...header, ...commonTokens].filter(({ words }) => words);
  const parse = (path: string, tokens: readonly Token[]): Unit => {
    const macros = new Macros([...inherited, ...tokens]);
    return { path, pieces: piecesOf(macros.withoutPasting(tokens), macros) };
  };
  const common = parse("", commonTokens);
  const units = inlined.map(({ path, tokens }) => parse(path, tokens));

  const reached = conditionsOf(common, units, needs);
  const conditions = new Conditions();
  const conditionOf = (piece: Piece): string | undefined => {
    const condition = reached.get(piece);
    return condition && conditions.nameOf(condition);
  };
  const external = new Set(
    [common, ...units]
      .flatMap(({ pieces }) => pieces.flatMap(({ names }) => names))
      .flatMap(({ text, kind }) => (kind === "local" ? [] : text)),
  );
  const body = units.flatMap((unit) => {
    const condition = anyOf(unit.pieces.flatMap((piece) => reached.get(piece) ?? []));
    if (condition.length === 0) return [];
    const outer = conditions.nameOf(condition);
    const tokens = isolated(unit, external, (pieces) => gated(pieces, outer, conditionOf));
    return `\n\n/* ======== native/${unit.path} ======== */\n#if ${outer}${textOf(tokens)}\n#endif`;
  });
  const shared = textOf(gated(common.pieces, "1", conditionOf));
  return {
    header: `/* ${NOTICE} */${textOf(header)}\n`,
    source: `${opening(switches)}\n${conditions.definitions()}${shared}${body.join("")}\n\n#pragma GCC diagnostic pop\n`,
    switches,
  };
}
