/* Sixteen Keccak-f[200] states. Halfword z of a vector holds bit z of the lane of
 * every block, so rotating all the lanes is a single shuffle.
 */
#include "kernel.h"

#if LWC_HAS_SIMD128
#include "vector.h"

#include "portable/packing.h"

#define TWO_BITS(byte, z) ((((byte) >> (z)) & 1u) * 0xFFFFu | (((byte) >> (z)) & 2u) * 0x7FFF8000u)
#define SPREAD(byte) {TWO_BITS(byte, 0), TWO_BITS(byte, 2), TWO_BITS(byte, 4), TWO_BITS(byte, 6)}

LWC_INLINE word rotate_lanes(word lanes, unsigned bits) {
    return rotate_halfwords(lanes, bits);
}

/* Rows 2z and 2z + 1 get bit z of the even and of the odd blocks. */
static const bit_order layout = {{{2, 1}, {4, 2}, {8, 4}}};

#include "portable/keccak200_batch.h"

const lwc_kernel lwc_keccak200_x16_simd128 = {LWC_KERNEL_SIMD128_X16, WIDTH, permute, keystream,
                                              absorb};
#endif
