/* A 128-bit vector as the kernels' word: WebAssembly SIMD, SSSE3 or NEON. If WORD_BYTES is
 * defined as 32 or 64, the word is two or four such parts, and every shuffle acts on each.
 *
 * Only shuffles that are single instructions on both x86 and ARM appear here: V8
 * turns any other pattern into a slow sequence. In WebAssembly they go through the
 * intrinsic, which stops the compiler from merging two such shuffles into a bad one.
 */
#ifndef LWC_VECTOR_H
#define LWC_VECTOR_H

#include "../kernel.h"

#ifdef LWC_CPU_NEON
#include <arm_neon.h>
#elif defined(LWC_CPU_X86)
#include <immintrin.h>
#endif

#ifndef WORD_BYTES
#define WORD_BYTES 16
#endif

#if defined(LWC_CPU_NEON) || WORD_BYTES == 64
#define WORD_REGISTERS 32
#else
#define WORD_REGISTERS 16
#endif

typedef uint32_t word_element;
typedef word_element word __attribute__((vector_size(WORD_BYTES)));
typedef uint16_t halfwords __attribute__((vector_size(WORD_BYTES)));
typedef int8_t octets __attribute__((vector_size(WORD_BYTES)));

#if WORD_BYTES > 16
#ifdef LWC_X86_INSTRUCTIONS
#include LWC_X86_INSTRUCTIONS
#else
#include "../x86/instructions.h"
#endif
#endif

#include "../shared/exchange.h"

/* Shuffle patterns must be constant expressions, hence macros. */
#ifdef __wasm_simd128__
#define SHUFFLE(a, b, ...)                                                                         \
    ((word)__builtin_wasm_shuffle_i8x16((octets)(a), (octets)(b), __VA_ARGS__))
#else
#define SHUFFLE(a, b, ...)                                                                         \
    ((word)__builtin_shufflevector((octets)(a), (octets)(b), EACH_PART(PATTERN, __VA_ARGS__)))
#endif

#if WORD_BYTES == 16
#define EACH_PART(list, ...) list(0, __VA_ARGS__)
#elif WORD_BYTES == 32
#define EACH_PART(list, ...) list(0, __VA_ARGS__), list(1, __VA_ARGS__)
#else
#define EACH_PART(list, ...)                                                                       \
    list(0, __VA_ARGS__), list(1, __VA_ARGS__), list(2, __VA_ARGS__), list(3, __VA_ARGS__)
#endif

#define AS_GIVEN(part, ...) __VA_ARGS__
#define IN_EACH_PART(...) {EACH_PART(AS_GIVEN, __VA_ARGS__)}

#define INDEX(part, i) (16 * (part) + (i) % 16 + (i) / 16 * WORD_BYTES)
#define INDICES(part, a, b, c, d) INDEX(part, a), INDEX(part, b), INDEX(part, c), INDEX(part, d)
#define PATTERN(part, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)                              \
    INDICES(part, a, b, c, d), INDICES(part, e, f, g, h), INDICES(part, i, j, k, l),               \
        INDICES(part, m, n, o, p)

#define FOUR_BYTES(i) (i), (i) + 1, (i) + 2, (i) + 3
#define FOUR_FROM(i) (i) % 16, ((i) + 1) % 16, ((i) + 2) % 16, ((i) + 3) % 16
#define SIXTEEN_FROM(i) FOUR_FROM(i), FOUR_FROM((i) + 4), FOUR_FROM((i) + 8), FOUR_FROM((i) + 12)

/* Left to itself, GCC picks slower instructions for the wider vectors. */
#if WORD_BYTES == 64
#define BYTES_FROM(value, i) ((word)_mm512_alignr_epi8((__m512i)(value), (__m512i)(value), i))
#elif WORD_BYTES == 32
#define BYTES_FROM(value, i) ((word)_mm256_alignr_epi8((__m256i)(value), (__m256i)(value), i))
#else
#define BYTES_FROM(value, i) SHUFFLE(value, value, SIXTEEN_FROM(i))
#endif

LWC_INLINE word little_endian(word value) {
    return value;
}

LWC_INLINE word load_word(const uint8_t *bytes) {
    word value;
    lwc_copy(&value, bytes, sizeof value);
    return value;
}

LWC_INLINE void store_word(uint8_t *bytes, word value) {
    lwc_copy(bytes, &value, sizeof value);
}

/* Halfword i moves to i + count, modulo 8. */
LWC_INLINE word rotate_halfwords(word value, unsigned count) {
    switch (count) {
    case 1: return BYTES_FROM(value, 14);
    case 2: return BYTES_FROM(value, 12);
    case 3: return BYTES_FROM(value, 10);
    case 4: return BYTES_FROM(value, 8);
    case 5: return BYTES_FROM(value, 6);
    case 6: return BYTES_FROM(value, 4);
    case 7: return BYTES_FROM(value, 2);
    default: return value;
    }
}

/* Alternate the elements of a and b: the first halves into *low, the rest into *high. */
LWC_INLINE void zip_bytes(word *low, word *high, word a, word b) {
    *low = SHUFFLE(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    *high = SHUFFLE(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}

LWC_INLINE void zip_halfwords(word *low, word *high, word a, word b) {
    *low = SHUFFLE(a, b, 0, 1, 16, 17, 2, 3, 18, 19, 4, 5, 20, 21, 6, 7, 22, 23);
    *high = SHUFFLE(a, b, 8, 9, 24, 25, 10, 11, 26, 27, 12, 13, 28, 29, 14, 15, 30, 31);
}

LWC_INLINE void zip_pairs(word *low, word *high, word a, word b) {
    *low = SHUFFLE(a, b, FOUR_BYTES(0), FOUR_BYTES(16), FOUR_BYTES(4), FOUR_BYTES(20));
    *high = SHUFFLE(a, b, FOUR_BYTES(8), FOUR_BYTES(24), FOUR_BYTES(12), FOUR_BYTES(28));
}

LWC_INLINE void zip_halves(word *low, word *high, word a, word b) {
    *low = SHUFFLE(a, b, FOUR_BYTES(0), FOUR_BYTES(4), FOUR_BYTES(16), FOUR_BYTES(20));
    *high = SHUFFLE(a, b, FOUR_BYTES(8), FOUR_BYTES(12), FOUR_BYTES(24), FOUR_BYTES(28));
}

#if WORD_BYTES == 16
/* Byte i becomes byte indices[i] of `value`. The indices are public, and below 16. */
LWC_INLINE word select_bytes(word value, octets indices) {
#ifdef LWC_CPU_X86
    return (word)_mm_shuffle_epi8((__m128i)value, (__m128i)indices);
#elif defined(LWC_CPU_NEON)
    return (word)vqtbl1q_u8((uint8x16_t)value, (uint8x16_t)indices);
#else
    return (word)__builtin_wasm_swizzle_i8x16((octets)value, (octets)opaque((word)indices));
#endif
}

/* The same, for secret indices: it is one instruction on registers, and touches no memory.
 * An index with its top bit set gives 0. Others are below 16.
 */
LWC_INLINE word look_up(word table, word indices) {
    return select_bytes(table, (octets)indices);
}
#endif

/* With 16 rows, byte j of row i trades places with byte i of row j. Doing the even rows,
 * the odd rows and then each pair comes to the same.
 */
LWC_INLINE void transpose_bytes(word *rows, size_t count) {
    LWC_UNROLL
    for (size_t distance = count / 2; distance > 0; distance /= 2) {
        LWC_UNROLL
        for (size_t i = 0; i < count; i++) {
            if ((i & distance) == 0) {
                zip_bytes(&rows[i], &rows[i + distance], rows[i], rows[i + distance]);
            }
        }
    }
}

#endif
