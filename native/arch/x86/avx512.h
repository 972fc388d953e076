/* Four 128-bit vectors side by side, each with sixteen blocks of its own. */
#ifndef LWC_AVX512_H
#define LWC_AVX512_H

#define WORD_BYTES 64
#include "wide.h"

/* Part i is the 16 bytes at bytes[i * stride]. */
LWC_INLINE word load_parts(const uint8_t *bytes, size_t stride) {
    __m512i value = _mm512_castsi128_si512(_mm_loadu_si128((const void *)bytes));
    value = _mm512_inserti32x4(value, _mm_loadu_si128((const void *)(bytes + stride)), 1);
    value = _mm512_inserti32x4(value, _mm_loadu_si128((const void *)(bytes + 2 * stride)), 2);
    return (word)_mm512_inserti32x4(value, _mm_loadu_si128((const void *)(bytes + 3 * stride)), 3);
}

LWC_INLINE void store_parts(uint8_t *bytes, size_t stride, word value) {
    _mm_storeu_si128((void *)bytes, _mm512_castsi512_si128((__m512i)value));
    _mm_storeu_si128((void *)(bytes + stride), _mm512_extracti32x4_epi32((__m512i)value, 1));
    _mm_storeu_si128((void *)(bytes + 2 * stride), _mm512_extracti32x4_epi32((__m512i)value, 2));
    _mm_storeu_si128((void *)(bytes + 3 * stride), _mm512_extracti32x4_epi32((__m512i)value, 3));
}

#endif
