/** How far an instruction lowers the stack pointer, on ARM or RISC-V. */
function stackBytesOf(instruction: string): number {
  const pushed = /^push \{(.*)\}/.exec(instruction)?.[1]?.split(",") ?? [];
  const counts = pushed.map((range) => {
    const [, first = 0, last = 0] = /r(\d+)-r(\d+)/.exec(range) ?? [];
    return Number(last) - Number(first) + 1;
  });
  const reserved = /^(?:sub sp, #|addi sp, sp, -)(\d+)/.exec(instruction)?.[1] ?? 0;
  return counts.reduce((sum, count) => sum + 4 * count, Number(reserved));
}

/** Assembly, kept as a naked C function so that a build needs no rule for assembler files. */
export class Listing {
  readonly #lines: string[] = [];
  #stackBytes = 0;

  emit(...instructions: readonly string[]): void {
    for (const instruction of instructions) this.#stackBytes += stackBytesOf(instruction);
    this.#lines.push(...instructions.map((instruction) => `        "${instruction}\\n"`));
  }

  comment(text: string): void {
    this.#lines.push(`        /* ${text} */`);
  }

  /** Unless its name has the library's prefix, it is static, and comes with the size of its frame. */
  asFunction(name: string, ...parameters: readonly string[]): string {
    const unused = parameters.map((parameter) => `\n    __attribute__((unused)) ${parameter}`);
    const frame = `enum { ${name.toUpperCase()}_STACK_BYTES = ${this.#stackBytes} };`;
    const head = `${name.startsWith("lwc_") ? "" : `${frame}\n\nstatic `}LWC_NAKED void ${name}(${unused.join()}) {`;
    return [head, "    __asm__(", ...this.#lines, "    );", "}"].join("\n");
  }
}
