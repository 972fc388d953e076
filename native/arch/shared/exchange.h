/* The step that every transposition is made of. Needs `word` and `word_element`. */
#ifndef LWC_EXCHANGE_H
#define LWC_EXCHANGE_H

#include "steering.h"

/* Address each bit by (row, position). This swaps the address bit of value
 * `distance` in the row with the one of value `shift` in the position. Both are
 * powers of two. The step is its own inverse.
 */
LWC_INLINE void exchange(word *rows, size_t count, size_t distance, unsigned shift) {
    /* 0x55.. for a shift of 1, 0x33.. for 2, 0x0f.. for 4, and so on. */
    const word_element low = (word_element)-1 / (((word_element)1 << shift) + 1);
    LWC_UNROLL
    for (size_t i = 0; i < count; i++) {
        if ((i & distance) == 0) {
#ifdef TERNARY
            const word first = rows[i];
            rows[i] = TERNARY(0xE4, first, rows[i + distance] << shift, (word){0} + low);
            rows[i + distance] = TERNARY(0xE4, first >> shift, rows[i + distance], (word){0} + low);
#else
            const word moved = opaque(((rows[i] >> shift) ^ rows[i + distance]) & low);
            rows[i] ^= moved << shift;
            rows[i + distance] ^= moved;
#endif
        }
    }
}

/* Transpose the 8 x 8 bits that eight rows hold at each byte position. */
LWC_INLINE void transpose_bits(word rows[8]) {
    exchange(rows, 8, 1, 1);
    exchange(rows, 8, 2, 2);
    exchange(rows, 8, 4, 4);
}

#endif
