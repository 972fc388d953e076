/* What AVX2 and AVX-512 share beyond the 128-bit vectors. Define WORD_BYTES first. */
#ifndef LWC_X86_WIDE_H
#define LWC_X86_WIDE_H

#include "../simd128/vector.h"

typedef uint8_t unsigned_octets __attribute__((vector_size(WORD_BYTES)));

/* Byte i is i. */
static const unsigned_octets positions = {
    EACH_PART(PATTERN, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)};

/* Ones in the first `count` bytes, or in all. */
LWC_INLINE word first_bytes(size_t count) {
    return (word)(positions < (uint8_t)lwc_smaller(count, WORD_BYTES));
}

LWC_INLINE uint8_t sum_of_bytes(word value) {
    uint64_t elements[WORD_BYTES / 8];
    lwc_copy(elements, &value, sizeof value);
    uint64_t sum = 0;
    LWC_UNROLL
    for (size_t i = 0; i < WORD_BYTES / 8; i++) {
        sum ^= elements[i];
    }
    sum ^= sum >> 32;
    sum ^= sum >> 16;
    return (uint8_t)(sum ^ sum >> 8);
}

/* What was loaded from this address before is loaded again, and not kept in a register or spilled.
 */
LWC_INLINE void *loaded_afresh(const void *address) {
    __asm__ volatile("" : "+r"(address));
    return (void *)address;
}

#endif
