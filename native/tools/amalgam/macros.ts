/** Expands macros, to learn what a declaration defines and uses. */
import { closing, directiveOf, splitAt, type Token, textsOf } from "./tokens.js";

interface Macro {
  readonly parameters?: readonly string[];
  readonly body: readonly string[];
}

export function macroDefinedBy(token: Token): string | undefined {
  return directiveOf(token) === "define" ? token.words?.[1]?.text : undefined;
}

export function macrosDefinedIn(tokens: readonly Token[]): string[] {
  return [...new Set(tokens.flatMap((token) => macroDefinedBy(token) ?? []))];
}

function read(words: readonly Token[]): Macro {
  const rest = textsOf(words.slice(2));
  if (rest[0] !== "(" || words[2]?.before !== "") return { body: rest };
  const end = rest.indexOf(")");
  const parameters = rest.slice(1, end).filter((text) => text !== ",");
  return { parameters, body: rest.slice(end + 1) };
}

function laidOut(before: string, texts: readonly string[]): Token[] {
  const spaceAt = (at: number): string =>
    /^[;}] \w/.test(`${texts[at - 1]} ${texts[at]}`) ? "\n" : " ";
  return texts.map((text, at) => ({ before: at === 0 ? before : spaceAt(at), text }));
}

export class Macros {
  /** With one definition for each branch that has one. */
  readonly #all = new Map<string, Macro[]>();

  constructor(tokens: readonly Token[]) {
    for (const token of tokens) {
      const name = macroDefinedBy(token);
      if (name) this.#all.set(name, [...(this.#all.get(name) ?? []), read(token.words ?? [])]);
    }
  }

  /** The texts, and all that any definition of a macro among them may bring in. */
  reach(texts: readonly string[]): Set<string> {
    const found = new Set(texts);
    for (const text of found)
      for (const { parameters = [], body } of this.#all.get(text) ?? [])
        for (const each of body) if (!parameters.includes(each)) found.add(each);
    return found;
  }

  /** Writes out the calls of macros that use `##`, so that every name stands in the text. */
  withoutPasting(tokens: readonly Token[]): Token[] {
    const pasting = new Macros([]);
    for (const [name, definitions] of this.#all)
      if (this.reach([name]).has("##")) pasting.#all.set(name, definitions);
    const texts = textsOf(tokens);
    const result: Token[] = [];
    for (let at = 0; at < tokens.length; at++) {
      const token = tokens[at] as Token;
      const [macro] = pasting.#all.get(token.text) ?? [];
      if (!macro) {
        result.push(token);
        continue;
      }
      const end = macro.parameters ? closing(texts, at + 1) : at;
      const call = texts.slice(at, end + 1);
      const unclear = [...pasting.reach(call)].find((name) => {
        const bodies = (pasting.#all.get(name) ?? []).map(({ body }) => body.join(" "));
        return new Set(bodies).size > 1 || bodies[0]?.includes(" # ");
      });
      if (unclear) throw new Error(`${unclear} pastes names, so it needs one definition and no #.`);
      result.push(...laidOut(token.before, pasting.expand(call)));
      at = end;
    }
    return result;
  }

  /** By each macro's last definition. */
  expand(texts: readonly string[], active: readonly string[] = []): string[] {
    const result: string[] = [];
    for (let at = 0; at < texts.length; at++) {
      const name = texts[at] ?? "";
      const macro = active.includes(name) ? undefined : this.#all.get(name)?.at(-1);
      if (!macro || (macro.parameters && texts[at + 1] !== "(")) {
        result.push(name);
        continue;
      }
      const end = macro.parameters ? closing(texts, at + 1) : at;
      const body = this.#substitute(macro, texts.slice(at + 2, end), active);
      result.push(...this.expand(body, [...active, name]));
      at = end;
    }
    return result;
  }

  #substitute(macro: Macro, call: readonly string[], active: readonly string[]): string[] {
    const { parameters = [], body } = macro;
    const given = splitAt(call, ",");
    const argumentOf = (text: string): readonly string[] | undefined =>
      text === "__VA_ARGS__"
        ? given.slice(parameters.length - 1).flatMap((each, i) => (i > 0 ? [",", ...each] : each))
        : given[parameters.indexOf(text)];
    const result: string[] = [];
    for (const [at, text] of body.entries()) {
      const argument = argumentOf(text);
      if (body[at - 1] === "##") {
        const [first = "", ...rest] = argument ?? [text];
        result.push(result.pop() + first, ...rest);
      } else if (argument) {
        result.push(...(body[at + 1] === "##" ? argument : this.expand(argument, active)));
      } else if (text !== "##") {
        result.push(text);
      }
    }
    return result;
  }
}
