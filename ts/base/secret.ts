/** Where the runtime lacks the symbol, compilers that rewrite `using` look for this one. */
export const dispose: typeof Symbol.dispose =
  Symbol.dispose ?? /* @__PURE__ */ Symbol.for("Symbol.dispose");
