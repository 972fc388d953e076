/* Four Keccak-f[200] states in 32-bit words; keccak200_fours.h has the layout. */
#define WORD_BYTES 4
#include "word.h"

#include "keccak200_fours.h"

#define SPREAD(byte) SPREAD_NIBBLES(byte)

LWC_INLINE word rotate_lanes(word lanes, unsigned bits) {
    return rotate_word(lanes, 4 * bits);
}

#include "keccak200_batch.h"

const lwc_kernel lwc_keccak200_x4 = {LWC_KERNEL_WORD32, WIDTH, permute, keystream, absorb};
