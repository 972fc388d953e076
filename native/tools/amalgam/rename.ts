/** Gives a source's own names a prefix, so that the next source may use them again. */
import { nameIn } from "./declarations.js";
import { closing, directiveOf, splitAt, type Token, textOf, textsOf } from "./tokens.js";

/** The indices of the members that the struct or union at `at` declares. */
function membersAt(texts: readonly string[], at: number): number[] {
  const open = texts[at + 1] === "{" ? at + 1 : at + 2;
  if (texts[open] !== "{") return [];
  let start = open + 1;
  return splitAt(texts.slice(start, closing(texts, open)), ";")
    .flatMap((declaration) => splitAt(declaration, ","))
    .map((declarator) => {
      const index = start + nameIn(declarator);
      start += declarator.length + 1;
      return index;
    });
}

/** The indices of the attributes' own names, such as `packed`. */
function attributesAt(texts: readonly string[], at: number): number[] {
  let start = at + 3;
  return splitAt(texts.slice(start, closing(texts, at + 2)), ",").map((attribute) => {
    start += attribute.length + 1;
    return start - attribute.length - 1;
  });
}

/** What is no ordinary name, however it is spelt. A macro could not tell, so none does the renaming. */
function otherNames(texts: readonly string[]): Set<number> {
  return new Set(
    texts.flatMap((text, at) => {
      if (text === "." || text === "->") return [at + 1];
      if (text === "struct" || text === "union") return membersAt(texts, at);
      return text === "__attribute__" ? attributesAt(texts, at) : [];
    }),
  );
}

export function renamed(tokens: readonly Token[], names: ReadonlyMap<string, string>): Token[] {
  const others = otherNames(textsOf(tokens));
  return tokens.map((token, at) => {
    if (!token.words)
      return others.has(at) ? token : { ...token, text: names.get(token.text) ?? token.text };
    if (["pragma", "include", "error"].includes(directiveOf(token) ?? "")) return token;
    const [directive, ...operands] = token.words;
    const words = [directive as Token, ...renamed(operands, names)];
    return { ...token, text: `#${textOf(words)}`, words };
  });
}
