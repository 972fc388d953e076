/**
 * C as tokens, with no preprocessing: the amalgamation must keep every branch of every `#if`, which
 * a compiler's front end would decide.
 */

export interface Token {
  /** The spaces and comments before it. */
  readonly before: string;
  readonly text: string;
  /** Only for a directive, which is one token: the tokens after its `#`. */
  readonly words?: readonly Token[];
}

const COMMENT = String.raw`/\*[^]*?\*/|//.*`;
const LITERAL = String.raw`"(?:\\[^]|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`;
const SPACE = String.raw`(?:\s|\\\n|${COMMENT})*`;
const PLAIN = String.raw`${LITERAL}|\.?\d[\w.]*|\w+|->|\.\.\.|<<=?|>>=?|##|&&|\|\||\+\+|--|[-+*/%&|^=!<>]=|\S`;
const DIRECTIVE = String.raw`#(?:\\\n|${COMMENT}|${LITERAL}|.)*`;

function scan(text: string, pattern: string): Token[] {
  // The end of the text is a token too, so that a last comment is never taken apart.
  return [...text.matchAll(new RegExp(`(${SPACE})(${pattern}|$)`, "gy"))]
    .map(([, before = "", text = ""]) => ({ before, text }))
    .filter(({ text }) => text !== "");
}

export function tokensOf(source: string): Token[] {
  return scan(source.replaceAll("\r\n", "\n"), `${DIRECTIVE}|${PLAIN}`).map((token) =>
    token.text.startsWith("#") ? { ...token, words: scan(token.text.slice(1), PLAIN) } : token,
  );
}

/** For directives that the generator adds. */
export function lines(...texts: readonly string[]): Token[] {
  return tokensOf(texts.map((text) => `\n${text}`).join(""));
}

export function textOf(tokens: readonly Token[]): string {
  return tokens.map(({ before, text }) => before + text).join("");
}

export function textsOf(tokens: readonly Token[]): string[] {
  return tokens.map(({ text }) => text);
}

export function isName(text = ""): boolean {
  return /^[A-Za-z_]\w*$/.test(text);
}

/** Such as "define" or "ifdef". */
export function directiveOf(token: Token | undefined): string | undefined {
  return token?.words?.[0]?.text;
}

/** The change in the depth of conditionals. */
export function nestingOf(token: Token): number {
  const directive = directiveOf(token);
  return directive?.startsWith("if") ? 1 : directive === "endif" ? -1 : 0;
}

/** The change in the depth of brackets. */
export function depthOf(text = ""): number {
  return ["(", "[", "{"].includes(text) ? 1 : [")", "]", "}"].includes(text) ? -1 : 0;
}

/** The index of the bracket that closes the one at `open`, or the length if none does. */
export function closing(texts: readonly string[], open: number): number {
  let depth = 0;
  for (let at = open; at < texts.length; at++) {
    depth += depthOf(texts[at]);
    if (depth === 0) return at;
  }
  return texts.length;
}

/** Cuts at each `separator` outside brackets. */
export function splitAt(texts: readonly string[], separator: string): string[][] {
  const parts: string[][] = [[]];
  let depth = 0;
  for (const text of texts) {
    depth += depthOf(text);
    if (depth === 0 && text === separator) parts.push([]);
    else parts.at(-1)?.push(text);
  }
  return parts;
}
