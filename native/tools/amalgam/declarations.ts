/** Cuts C into what stands at file scope, and finds the names that each piece declares and uses. */
import type { Macros } from "./macros.js";
import { closing, depthOf, isName, nestingOf, splitAt, type Token, textsOf } from "./tokens.js";

export interface Name {
  readonly text: string;
  /** A "local" one is static, or a type, a tag or an enumerator. */
  readonly kind: "local" | "defined" | "declared";
}

export interface Piece {
  readonly tokens: readonly Token[];
  /** None for a directive, a pragma or an assertion. */
  readonly names: readonly Name[];
  readonly uses: ReadonlySet<string>;
}

const OPERATORS = ["__attribute__", "_Alignas", "_Pragma", "_Static_assert", "__asm__"];
const TAGS = ["struct", "union", "enum"];
const QUALIFIERS = ["const", "volatile", "restrict", "__restrict"];

function withoutOperators(texts: readonly string[]): string[] {
  const kept: string[] = [];
  for (let at = 0; at < texts.length; at++) {
    const text = texts[at] ?? "";
    if (OPERATORS.includes(text)) at = closing(texts, at + 1);
    else kept.push(text);
  }
  return kept;
}

/** The index of the name in a declarator, which may begin with its type. */
export function nameIn(declarator: readonly string[]): number {
  let found = -1;
  for (let at = 0; at < declarator.length; at++) {
    const text = declarator[at] ?? "";
    if (OPERATORS.includes(text)) at = closing(declarator, at + 1);
    else if (text === "{") at = closing(declarator, at);
    else if (text === "(" && declarator[at + 1] === "*") continue;
    else if (["(", ")", "[", "=", ":"].includes(text)) break;
    else if (isName(text) && !TAGS.includes(text) && !QUALIFIERS.includes(text))
      found = TAGS.includes(declarator[at - 1] ?? "") ? -1 : at;
  }
  return found;
}

/** The tags and enumerators that a type defines. */
function namesInType(texts: readonly string[]): string[] {
  return texts.flatMap((text, at) => {
    const open = texts[at + 1] === "{" ? at + 1 : at + 2;
    if (!TAGS.includes(text) || texts[open] !== "{") return [];
    const members =
      text === "enum" ? splitAt(texts.slice(open + 1, closing(texts, open)), ",") : [];
    return [...texts.slice(at + 1, open), ...members.flatMap((member) => member.slice(0, 1))];
  });
}

function namesOf(declaration: readonly string[], hasBody: boolean): Name[] {
  const isLocal = declaration.includes("typedef") || splitAt(declaration, "static").length > 1;
  const declared = splitAt(declaration, ",").flatMap((declarator): Name[] => {
    const at = nameIn(declarator);
    const text = declarator[at];
    if (text === undefined) return [];
    const isFunction = declarator[at + 1] === "(";
    const defines =
      hasBody || declarator.includes("=") || !(isFunction || declaration.includes("extern"));
    return [{ text, kind: isLocal ? "local" : defines ? "defined" : "declared" }];
  });
  return [...namesInType(declaration).map((text): Name => ({ text, kind: "local" })), ...declared];
}

/** Whether a brace after this much of a declaration begins a function's body. */
function opensBody(head: readonly string[]): boolean {
  return withoutOperators(head).at(-1) === ")" && !head.includes("=");
}

/** One macro may expand to several declarations. */
function allNames(expanded: readonly string[]): Name[] {
  const names: Name[] = [];
  let start = 0;
  for (let at = 0; at < expanded.length; at++) {
    const head = (): string[] => withoutOperators(expanded.slice(start, at));
    const hasBody = expanded[at] === "{" && opensBody(head());
    const ends = hasBody || expanded[at] === ";";
    if (ends) names.push(...namesOf(head(), hasBody));
    if (depthOf(expanded[at]) > 0) at = closing(expanded, at);
    if (ends) start = at + 1;
  }
  return names;
}

/** Whether it is a macro that needs no semicolon: pragmas, or whole declarations. */
function standsAlone(code: readonly string[], macros: Macros): boolean {
  if (code.length > 1 && (code[1] !== "(" || closing(code, 1) !== code.length - 1)) return false;
  const last = withoutOperators(macros.expand(code)).at(-1);
  return last === undefined ? macros.reach(code).has("_Pragma") : last === ";" || last === "}";
}

/** The index after the declaration that begins at `start`. */
function endOf(tokens: readonly Token[], start: number, macros: Macros): number {
  const code: string[] = [];
  let [depth, nesting, isBody] = [0, 0, false];
  for (let at = start; at < tokens.length && nesting >= 0; at++) {
    const token = tokens[at] as Token;
    nesting += nestingOf(token);
    if (token.words) continue;
    if (depth === 0 && token.text === "{") isBody = opensBody(macros.expand(code));
    code.push(token.text);
    depth += depthOf(token.text);
    if (depth > 0) continue;
    const endsLine = tokens[at + 1]?.before.includes("\n") ?? true;
    if (token.text === ";" || isBody || (endsLine && standsAlone(code, macros))) {
      if (nesting === 0) return at + 1;
      break;
    }
  }
  const opening = textsOf(tokens.slice(start, start + 12)).join(" ");
  throw new Error(`This must begin and end in the same branch of an #if: ${opening} ...`);
}

function pieceOf(tokens: readonly Token[], macros: Macros): Piece {
  const code = textsOf(tokens.filter(({ words }) => !words));
  const expanded = macros.expand(code);
  const isFree = (_: string, at: number, all: readonly string[]): boolean =>
    all[at - 1] !== "." && all[at - 1] !== "->";
  const uses = macros.reach([...code.filter(isFree), ...expanded.filter(isFree)]);
  return { tokens, names: allNames(expanded), uses };
}

export function piecesOf(tokens: readonly Token[], macros: Macros): Piece[] {
  const pieces: Piece[] = [];
  for (let at = 0; at < tokens.length; ) {
    const end = tokens[at]?.words ? at + 1 : endOf(tokens, at, macros);
    pieces.push(pieceOf(tokens.slice(at, end), macros));
    at = end;
  }
  return pieces;
}
