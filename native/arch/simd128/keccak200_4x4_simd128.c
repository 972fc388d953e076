/* Sixteen Keccak-f[200] states: the layout of keccak/fours.h in each 32-bit element. */
#include "../target.h"

#if LWC_HAS_SIMD128
LWC_BEGIN_SIMD128
#include "vector.h"

#include "../shared/keccak/fours.h"
#include "../shared/packing.h"

/* This puts blocks b and c the other way round, which no step notices. */
static const bit_order layout = {{{2, 1}, {2, 4}, {1, 2}}};

#define SPREAD(byte)                                                                               \
    {SPREAD_NIBBLES(byte), SPREAD_NIBBLES(byte), SPREAD_NIBBLES(byte), SPREAD_NIBBLES(byte)}

/* SIMD128 has no rotation. Rotating by whole bytes is a shuffle, but only that by two
 * bytes is among the patterns that every engine does well.
 */
LWC_INLINE word rotate_lanes(word lanes, unsigned bits) {
    switch (bits) {
    case 0: return lanes;
    case 4: return SHUFFLE(lanes, lanes, 2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13);
    default: return (lanes << 4 * bits) | (lanes >> (32 - 4 * bits));
    }
}

#include "../shared/keccak/batch.h"

const lwc_kernel lwc_keccak200_4x4_simd128 = {
    .id = LWC_KERNEL_SIMD128_4X4, .width = WIDTH, .permute = permute, .planes = &planes};
LWC_END_SIMD128
#endif
