/** Finds the switches that need each piece, as a linker would find the sections to keep. */
import type { Piece } from "./declarations.js";
import type { Interface } from "./switches.js";

/** It holds if any of these does, and each is macros that must all be on. */
export type Condition = readonly (readonly string[])[];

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

/** Its unit has it whether or not anything names it. */
function isUnconditional({ names, uses }: Piece): boolean {
  return names.length === 0 || (uses.has("__attribute__") && uses.has("used"));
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
      // A prototype does not bring in what it declares, nor a directive anything.
      const uses = [...piece.uses].filter(
        (use) => !piece.names.some(({ text, kind }) => text === use && kind === "declared"),
      );
      const used = uses.flatMap((use) =>
        [own, shared, external].flatMap((map) => map.get(use) ?? []),
      );
      const defines = piece.names.some(({ kind }) => kind === "defined");
      edges.set(piece, defines ? [...used, ...always] : used);
    }
  }

  const roots = new Map<string, Set<Piece>>([["", new Set(common.pieces.filter(isUnconditional))]]);
  for (const [name, macros] of needs) {
    const definitions = external.get(name);
    if (!definitions)
      throw new Error(`A public header declares ${name}, but no source defines it.`);
    roots.set(macros.join(), new Set([...(roots.get(macros.join()) ?? []), ...definitions]));
  }
  const conditions = new Map<Piece, Condition>();
  const terms = [...roots].map(([key, reached]) => ({ term: key ? key.split(",") : [], reached }));
  // The shorter ones first, since they make longer ones needless.
  for (const { term, reached } of terms.sort((a, b) => a.term.length - b.term.length))
    for (const piece of reached) {
      for (const next of edges.get(piece) ?? []) reached.add(next);
      const known = conditions.get(piece) ?? [];
      if (!known.some((each) => each.every((macro) => term.includes(macro))))
        conditions.set(piece, [...known, term]);
    }
  return conditions;
}
