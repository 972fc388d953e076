/**
 * Puts headers in the place of their `#include`s. Most go into each source that includes them, as a
 * compiler would have it, since they may be templates. But a type that crosses between sources must
 * be defined once. So a header that defines an `lwc_` type is common, with all that it includes.
 */
import { readdirSync, readFileSync } from "node:fs";
import { join, posix, sep } from "node:path";
import { macroDefinedBy, macrosDefinedIn } from "./macros.js";
import { directiveOf, lines, nestingOf, type Token, textsOf, tokensOf } from "./tokens.js";

/** For each open conditional, its lines so far: the last is the branch that is taken. */
type Branches = readonly (readonly Token[])[];

interface Inclusion {
  /** A file's path, or a system header's `<name>`. */
  readonly what: string;
  readonly branches: Branches;
}

const keyOf = (branches: Branches): string => branches.map((each) => `${textsOf(each)};`).join("");

/** Whether an earlier inclusion happens whenever this one does. */
function isCovered({ what, branches }: Inclusion, earlier: readonly Inclusion[]): boolean {
  const key = keyOf(branches);
  return earlier.some((each) => each.what === what && key.startsWith(keyOf(each.branches)));
}

function after(branches: Branches, token: Token): Branches {
  if (nestingOf(token) > 0) return [...branches, [token]];
  if (nestingOf(token) < 0) return branches.slice(0, -1);
  if (!directiveOf(token)?.startsWith("el")) return branches;
  return [...branches.slice(0, -1), [...(branches.at(-1) ?? []), token]];
}

function guardOf(tokens: readonly Token[]): string | undefined {
  const [first, second] = tokens;
  const name = second && macroDefinedBy(second);
  let nesting = 0;
  const end = tokens.findIndex((token) => {
    nesting += nestingOf(token);
    return nesting === 0;
  });
  const isGuard = directiveOf(first) === "ifndef" && first?.words?.[1]?.text === name;
  return isGuard && end === tokens.length - 1 ? name : undefined;
}

function definesLibraryType(tokens: readonly Token[]): boolean {
  return /\} lwc_\w+ ;|\b(struct|union|enum) lwc_\w+ \{/.test(textsOf(tokens).join(" "));
}

export const isPublic = (path: string): boolean => path.startsWith("include/");

export class Sources {
  readonly #files = new Map<string, readonly Token[]>();
  readonly #common = new Set<string>();
  /** The macros that a source, or a header in it, defines for itself. */
  readonly #ownMacros: ReadonlySet<string>;
  /** What the units so far need before them. */
  readonly #needed: Inclusion[] = [];

  /** `root` is a folder like native/. */
  constructor(root: string) {
    for (const top of ["include", "src", "arch"])
      for (const name of readdirSync(join(root, top), { recursive: true, encoding: "utf8" }).sort())
        if (/\.(c|h|inc)$/.test(name))
          this.#files.set(
            posix.join(top, ...name.split(sep)),
            tokensOf(readFileSync(join(root, top, name), "utf8")),
          );
    const seeds = this.paths.filter(
      (path) => isPublic(path) || (path.endsWith(".h") && definesLibraryType(this.tokens(path))),
    );
    this.#common = this.includedBy(seeds);
    const others = this.paths.filter((path) => !this.#common.has(path));
    this.#ownMacros = new Set(others.flatMap((path) => macrosDefinedIn(this.tokens(path))));
  }

  get paths(): string[] {
    return [...this.#files.keys()];
  }

  tokens(path: string): readonly Token[] {
    return this.#files.get(path) ?? [];
  }

  /** With the files themselves, and through any number of others. */
  includedBy(paths: readonly string[]): Set<string> {
    const found = new Set(paths);
    for (const path of found)
      for (const token of this.tokens(path)) {
        const what = this.#included(path, token);
        if (what !== undefined && this.#files.has(what)) found.add(what);
      }
    return found;
  }

  #included(path: string, token: Token): string | undefined {
    const [, bracket, name = ""] = /^#\s*include\s*([<"])(.+?)[>"]/.exec(token.text) ?? [];
    if (bracket === undefined) return undefined;
    const found = posix.join(bracket === "<" ? "include" : posix.dirname(path), name);
    if (this.#files.has(found)) return found;
    if (bracket === "<") return `<${name}>`;
    throw new Error(`${path} includes "${name}", which is not beside it.`);
  }

  /** `onInclude` gives what replaces a line, or nothing to have the file itself there. */
  #inline(
    inclusion: Inclusion,
    done: Inclusion[],
    onInclude: (inner: Inclusion, line: Token) => readonly Token[] | undefined,
  ): Token[] {
    const tokens = this.tokens(inclusion.what);
    const isGuarded = guardOf(tokens) !== undefined;
    if (isGuarded && isCovered(inclusion, done)) return [];
    done.push(inclusion);
    let { branches } = inclusion;
    const inlined = tokens.flatMap((token, at) => {
      if (!isGuarded || (at > 0 && at < tokens.length - 1)) branches = after(branches, token);
      const what = this.#included(inclusion.what, token);
      if (what === undefined) return token;
      const inner = { what, branches };
      const put = onInclude(inner, token) ?? this.#inline(inner, done, onInclude);
      return put[0] === token ? token : prefixed(token.before.trimEnd(), put);
    });
    return prefixed(`\n\n/* native/${inclusion.what} */\n`, inlined);
  }

  /** Every public header, each after those that it includes. */
  publicHeaders(): Token[] {
    const done: Inclusion[] = [];
    return this.paths
      .filter(isPublic)
      .flatMap((what) =>
        this.#inline({ what, branches: [] }, done, (inner, line) =>
          this.#files.has(inner.what) ? undefined : [line],
        ),
      );
  }

  #dependsOnUnit(line: Token): boolean {
    return textsOf(line.words ?? []).some((text) => this.#ownMacros.has(text));
  }

  /** A common header's conditionals that a unit may steer, such as whether to unroll. */
  #steered(path: string): Token[] {
    const steered: Token[] = [];
    let nesting = 0;
    for (const token of this.tokens(path)) {
      if (nesting === 0 && !(nestingOf(token) > 0 && this.#dependsOnUnit(token))) continue;
      if (!token.words)
        throw new Error(`In ${path}, a source's own macro chooses "${token.text}".`);
      nesting += nestingOf(token);
      steered.push(...lines(token.text));
    }
    const guard = `${guardOf(this.tokens(path))}_AGAIN`;
    const undefs = macrosDefinedIn(steered).map((name) => `#undef ${name}`);
    if (steered.length === 0) return [];
    return [
      ...lines(`#ifndef ${guard}`, `#define ${guard}`, ...undefs),
      ...steered,
      ...lines("#endif"),
    ];
  }

  /** A source with its own headers. Of the common ones it has only what it may steer. */
  unit(path: string): Token[] {
    const repeated: Inclusion[] = [];
    return this.#inline({ what: path, branches: [] }, [], ({ what, branches }, line) => {
      const isSystem = !this.#files.has(what);
      if (!isSystem && !this.#common.has(what)) return undefined;
      const own = branches.findIndex((each) => each.some((line) => this.#dependsOnUnit(line)));
      // A system header goes first too, or its functions would get this unit's instruction set.
      if (!isSystem || own < 0)
        this.#needed.push({ what, branches: own < 0 ? branches : branches.slice(0, own) });
      if (isSystem) return [line];
      return [...this.includedBy([what])].flatMap((each) => {
        if (isCovered({ what: each, branches }, repeated)) return [];
        repeated.push({ what: each, branches });
        return this.#steered(each);
      });
    });
  }

  /** The common and the system headers of the units so far, under the same conditions. */
  common(): Token[] {
    const done: Inclusion[] = [];
    const put = ({ what }: Inclusion): Token[] | undefined =>
      isPublic(what) ? [] : this.#files.has(what) ? undefined : lines(`#include ${what}`);
    // Those without conditions define the macros that the others' conditions test.
    const sorted = this.#needed.toSorted((a, b) => a.branches.length - b.branches.length);
    return sorted.flatMap((inclusion) => {
      if (isPublic(inclusion.what) || isCovered(inclusion, done)) return [];
      const inner = put(inclusion) ?? this.#inline(inclusion, done, put);
      done.push(inclusion);
      const { branches } = inclusion;
      return [
        ...lines(...textsOf(branches.flat())),
        ...inner,
        ...lines(...branches.map(() => "#endif")),
      ];
    });
  }
}

/** With `text` before the first token. */
function prefixed(text: string, [first, ...rest]: readonly Token[]): Token[] {
  return first ? [{ ...first, before: text + first.before }, ...rest] : [];
}
