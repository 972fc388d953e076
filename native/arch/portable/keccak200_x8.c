/* Eight Keccak-f[200] states in 64-bit words. Byte z of a word holds bit z of
 * the lane of every block, so rotating the lanes by r is rotating the word by 8r.
 */
#include "../target.h"

#if LWC_HAS_WORD64 && !LWC_SIZE_PROFILE
#define WORD_BYTES 8
#include "../shared/word.h"

#include "../shared/packing.h"

#define BYTE(byte, z) ((((byte) >> (z)) & 1u) * (UINT64_C(0xFF) << 8 * (z)))
#define SPREAD(byte)                                                                               \
    (BYTE(byte, 0) | BYTE(byte, 1) | BYTE(byte, 2) | BYTE(byte, 3) | BYTE(byte, 4) |               \
     BYTE(byte, 5) | BYTE(byte, 6) | BYTE(byte, 7))

LWC_INLINE word rotate_lanes(word lanes, unsigned bits) {
    return rotate_word(lanes, 8 * bits);
}

static const bit_order layout = {{{1, 1}, {2, 2}, {4, 4}}};

#include "../shared/keccak/batch.h"

const lwc_kernel lwc_keccak200_x8 = {
    .id = LWC_KERNEL_WORD64, .width = WIDTH, .permute = permute, .planes = &planes};
#endif
