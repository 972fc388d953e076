/* What the wide kernels need that C's vector operators cannot say. Needs `word`.
 *
 * The tests name a model in plain C in its place, with LWC_X86_INSTRUCTIONS, so that any processor
 * can run these kernels.
 */
#ifndef LWC_X86_INSTRUCTIONS_H
#define LWC_X86_INSTRUCTIONS_H

/* Hide where a value came from. Otherwise compilers regroup sums, and add gates or spills. */
LWC_INLINE word hidden(word value) {
    __asm__("" : "+v"(value));
    return value;
}

/* The same, and have it computed here and no later. */
LWC_INLINE word pinned(word value) {
    __asm__ volatile("" : "+v"(value));
    return value;
}

/* The last step of every function that a mode calls. SSE code is slow while the upper halves of the
 * registers are in use, and GCC clears them only at -O2 and -O3. Few programs ever write registers
 * 16 to 31, so a secret would stay there.
 */
LWC_ALWAYS_INLINE void leave_vectors(void) {
#if WORD_BYTES == 64 || defined(__AVX512F__)
    __asm__ volatile(".irp n, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31\n"
                     "vpxord %%zmm\\n, %%zmm\\n, %%zmm\\n\n"
                     ".endr"
                     :
                     :
                     : "xmm16", "xmm17", "xmm18", "xmm19", "xmm20", "xmm21", "xmm22", "xmm23",
                       "xmm24", "xmm25", "xmm26", "xmm27", "xmm28", "xmm29", "xmm30", "xmm31",
                       "memory");
#else
    __asm__ volatile("" : : : "memory");
#endif
    _mm256_zeroupper();
}

#if WORD_BYTES == 64
/* Each bit is bit 4a + 2b + c of `table`, which must be a constant expression. Around the
 * intrinsic, GCC copies and spills more.
 */
#define TERNARY(table, a, b, c)                                                                    \
    __extension__({                                                                                \
        word result_ = (a);                                                                        \
        __asm__("vpternlogd %3, %2, %1, %0" : "+v"(result_) : "v"(b), "v"(c), "n"(table));         \
        result_;                                                                                   \
    })
#endif

#ifdef USES_GFNI
/* In each 64 bits, bit i of byte j becomes the parity of bytes[j] & matrix[7 - i]. */
LWC_INLINE word multiply_bits(word matrix, word bytes) {
    return (word)_mm512_gf2p8affine_epi64_epi8((__m512i)bytes, (__m512i)matrix, 0);
}

/* Byte i becomes byte indices[i] % 64 of `value`. The indices are public. */
LWC_INLINE word permute_bytes(word value, octets indices) {
    return (word)_mm512_permutexvar_epi8((__m512i)indices, (__m512i)value);
}
#endif

#endif
