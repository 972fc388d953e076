/* Sixteen Keccak-f[200] states in each 128 bits of a vector. Halfword z holds bit z of
 * the lane of every block, so rotating all the lanes is a single shuffle.
 */
#ifndef LWC_KECCAK200_SIXTEENS_H
#define LWC_KECCAK200_SIXTEENS_H

#include "../shared/packing.h"

#define TWO_BITS(byte, z) ((((byte) >> (z)) & 1u) * 0xFFFFu | (((byte) >> (z)) & 2u) * 0x7FFF8000u)
#define SPREAD(byte)                                                                               \
    IN_EACH_PART(TWO_BITS(byte, 0), TWO_BITS(byte, 2), TWO_BITS(byte, 4), TWO_BITS(byte, 6))

LWC_INLINE word rotate_lanes(word lanes, unsigned bits) {
    return rotate_halfwords(lanes, bits);
}

/* Rows 2z and 2z + 1 get bit z of the even and of the odd blocks. */
static const bit_order layout = {{{2, 1}, {4, 2}, {8, 4}}};

#if WORD_BYTES > 16
#include "../x86/keccak200_rounds.h"
#endif

#include "../shared/keccak/batch.h"

#endif
