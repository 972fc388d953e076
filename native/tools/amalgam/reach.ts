/** Finds the switches that need each piece, as a linker would find the sections to keep. */
import type { Piece } from "./declarations.js";
import type { Interface } from "./switches.js";
import { textsOf } from "./tokens.js";

/** It holds if any of these does, and each is macros that must all be on. */
export type Condition = readonly (readonly string[])[];

/** Without the terms that a shorter or an equal one makes needless. */
export function anyOf(terms: Condition): Condition {
  const kept: (readonly string[])[] = [];
  for (const term of terms.toSorted((a, b) => a.length - b.length))
    if (!kept.some((each) => each.every((macro) => term.includes(macro)))) kept.push(term);
  return kept;
}

interface Scope {
  readonly pieces: readonly Piece[];
}

function index(pieces: readonly Piece[], kinds: readonly string[]): Map<string, Piece[]> {
  const byName = new Map<string, Piece[]>();
  for (const piece of pieces)
    for (const { text, kind } of piece.names)
      if (kinds.includes(kind)) byName.set(text, [...(byName.get(text) ?? []), piece]);
  return byName;
}

/** Its unit has it whether or not anything names it. A struct may be used through another name. */
function isUnconditional({ names, uses, tokens }: Piece): boolean {
  const definesTag = /^(typedef )?(struct|union) \w+ \{/.test(
    textsOf(tokens.slice(0, 4)).join(" "),
  );
  return names.length === 0 || definesTag || (uses.has("__attribute__") && uses.has("used"));
}

function onlyDeclares({ names }: Piece): boolean {
  return names.length > 0 && names.every(({ kind }) => kind === "declared");
}

/**
 * Every branch of an `#if` counts, so a piece may be kept on a processor that has no use for it, but
 * never left out where it is needed. A piece that nothing public reaches has no entry.
 */
export function conditionsOf(
  common: Scope,
  units: readonly Scope[],
  needs: Interface["needs"],
): Map<Piece, Condition> {
  const scopes = [common, ...units];
  const external = index(
    scopes.flatMap(({ pieces }) => pieces),
    ["defined"],
  );
  const shared = index(common.pieces, ["local", "declared"]);
  const edges = new Map<Piece, Piece[]>();
  for (const { pieces } of scopes) {
    const own = index(pieces, ["local", "declared"]);
    const always = pieces === common.pieces ? [] : pieces.filter(isUnconditional);
    for (const piece of pieces) {
      // A prototype needs its types, but not what it declares.
      const places = onlyDeclares(piece) ? [own, shared] : [own, shared, external];
      const used = [...piece.uses].flatMap((use) => places.flatMap((map) => map.get(use) ?? []));
      const defines = piece.names.some(({ kind }) => kind === "defined");
      edges.set(piece, defines ? [...used, ...always] : used);
    }
  }

  const given = common.pieces.filter((piece) => isUnconditional(piece) || onlyDeclares(piece));
  const roots = new Map([["", new Set(given)]]);
  for (const [name, macros] of needs) {
    const definitions = external.get(name);
    if (!definitions)
      throw new Error(`A public header declares ${name}, but no source defines it.`);
    roots.set(macros.join(), new Set([...(roots.get(macros.join()) ?? []), ...definitions]));
  }
  const conditions = new Map<Piece, Condition>();
  const terms = [...roots].map(([key, reached]) => ({ term: key ? key.split(",") : [], reached }));
  for (const { term, reached } of terms)
    for (const piece of reached) {
      for (const next of edges.get(piece) ?? []) reached.add(next);
      conditions.set(piece, anyOf([...(conditions.get(piece) ?? []), term]));
    }
  return conditions;
}
