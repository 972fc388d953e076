/* Two 128-bit vectors side by side, each with sixteen blocks of its own. */
#ifndef LWC_AVX2_H
#define LWC_AVX2_H

#define WORD_BYTES 32
#include "wide.h"

/* Part i is the 16 bytes at bytes[i * stride]. */
LWC_INLINE word load_parts(const uint8_t *bytes, size_t stride) {
    return (word)_mm256_loadu2_m128i((const void *)(bytes + stride), (const void *)bytes);
}

LWC_INLINE void store_parts(uint8_t *bytes, size_t stride, word value) {
    _mm256_storeu2_m128i((void *)(bytes + stride), (void *)bytes, (__m256i)value);
}

#endif
