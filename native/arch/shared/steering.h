/* Hints that keep a kernel's shape through WebAssembly's two compilers. They change
 * no value, and are nothing on other targets. Last is how a kernel ends. Needs `word`.
 *
 * Clang rewrites circuits on the belief that NOT and bit selection cost one operation.
 * The engine then computes each value as late as it can, so a long run of locals is all
 * live at once and gets spilled. Only loads and stores stay in the order written.
 */
#ifndef LWC_STEERING_H
#define LWC_STEERING_H

/* Hide where a value came from. */
LWC_INLINE word opaque(word value) {
#if defined(__wasm__) || (defined(__arm__) && WORD_BYTES == 4)
    __asm__("" : "+r"(value));
#endif
    return value;
}

/* Make the words behind a pointer go through memory, at constant offsets from it. */
LWC_INLINE word *in_memory(word *words) {
#ifdef __wasm__
    __asm__ volatile("" : "+r"(words) : : "memory");
#endif
    return words;
}

/* Make later addresses constant offsets from this one, which an instruction can hold. */
LWC_INLINE uint8_t *hide_offset(const uint8_t *bytes) {
#ifdef __wasm__
    __asm__("" : "+r"(bytes));
#endif
    return (uint8_t *)bytes;
}

/* Have a value computed here and no later, for the price of a store. */
LWC_INLINE void settle(word value) {
#ifdef __wasm__
    volatile word sink = value;
    (void)&sink;
#else
    (void)value;
#endif
}

/* The last step of every function that a mode calls. Wider vectors have their own. */
#if WORD_BYTES <= 16
LWC_ALWAYS_INLINE void leave_vectors(void) {
}
#endif

#endif
