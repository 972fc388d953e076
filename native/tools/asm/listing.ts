/** Assembly, kept as a naked C function so that a build needs no rule for assembler files. */
export class Listing {
  readonly #lines: string[] = [];

  emit(...instructions: readonly string[]): void {
    this.#lines.push(...instructions.map((instruction) => `        "${instruction}\\n"`));
  }

  comment(text: string): void {
    this.#lines.push(`        /* ${text} */`);
  }

  /** It is static unless its name has the library's prefix. */
  asFunction(name: string, ...parameters: readonly string[]): string {
    const unused = parameters.map((parameter) => `\n    __attribute__((unused)) ${parameter}`);
    const head = `${name.startsWith("lwc_") ? "" : "static "}LWC_NAKED void ${name}(${unused.join()}) {`;
    return [head, "    __asm__(", ...this.#lines, "    );", "}"].join("\n");
  }
}
