/* A block cipher's block as a value: 16 bytes in memory order, which `^` adds. */
#ifndef LWC_BLOCK128_H
#define LWC_BLOCK128_H

#include "platform.h"

#ifdef LWC_CPU_X86
#include <emmintrin.h>
#endif

#if LWC_HAS_SIMD128
typedef uint8_t lwc_limb;
#elif LWC_HAS_WORD64
typedef uint64_t lwc_limb;
#else
typedef uint32_t lwc_limb;
#endif

enum { LWC_BLOCK128_BYTES = 16 };

/* Compilers split this into words where there are no vectors. */
typedef lwc_limb lwc_block128 __attribute__((vector_size(LWC_BLOCK128_BYTES)));

LWC_ALWAYS_INLINE lwc_block128 lwc_load128(const uint8_t *bytes) {
    lwc_block128 block;
    lwc_copy(&block, bytes, sizeof block);
    return block;
}

LWC_ALWAYS_INLINE void lwc_store128(uint8_t *bytes, lwc_block128 block) {
    lwc_copy(bytes, &block, sizeof block);
}

/* Twice a big-endian element of GF(2^128), modulo x^128 + x^7 + x^2 + x + 1. Each byte is
 * doubled where it lies and takes the next one's top bit, so no bytes are swapped.
 */
#if LWC_HAS_SIMD128
LWC_ALWAYS_INLINE lwc_block128 lwc_double128(lwc_block128 block) {
    typedef int8_t signed_bytes __attribute__((vector_size(LWC_BLOCK128_BYTES)));
    const lwc_block128 tops = (lwc_block128)((signed_bytes)block < 0);
#ifdef LWC_CPU_X86
    /* The modes are built for SSE2, which cannot rotate a vector. */
    const lwc_block128 next =
        (lwc_block128)(_mm_srli_si128((__m128i)tops, 1) | _mm_slli_si128((__m128i)tops, 15));
#else
    const lwc_block128 next =
        __builtin_shufflevector(tops, tops, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 0);
#endif
    const lwc_block128 carries = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0x87};
    return (block + block) ^ (next & carries);
}
#else
LWC_ALWAYS_INLINE lwc_block128 lwc_double128(lwc_block128 block) {
    enum { LIMBS = LWC_BLOCK128_BYTES / sizeof(lwc_limb), LAST_BYTE = 8 * sizeof(lwc_limb) - 8 };
    const bool is_little = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__;
    const lwc_limb ones = (lwc_limb)-1 / 0xFF;
    lwc_block128 twice = block;
    LWC_UNROLL
    for (size_t i = 0; i < LIMBS; i++) {
        const lwc_limb top = block[(i + 1) % LIMBS] >> (is_little ? 7 : LAST_BYTE + 7) & 1;
        const lwc_limb carry = i + 1 < LIMBS ? top : -top & 0x87;
        twice[i] = is_little
                       ? (block[i] << 1 & ~ones) ^ (block[i] >> 15 & ones) ^ carry << LAST_BYTE
                       : block[i] << 1 ^ carry;
    }
    return twice;
}
#endif

#endif
