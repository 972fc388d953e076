/* 32 Spongent-pi states, bit-sliced in 32-bit words. */
#include "../target.h"

#if (!LWC_HAS_SIMD128 || LWC_FALLS_TO_PORTABLE) && !LWC_SIZE_PROFILE
#define WORD_BYTES 4
#include "../shared/word.h"

#include "../shared/spongent/sliced.h"

LWC_INLINE void permute(uint8_t *blocks, spongent shape, lwc_mark mark) {
    lwc_mark_frame(mark);
    const size_t len = shape.bits / 8;
    word buffers[2][MAX_BITS];
    pack_bits(buffers[0], blocks, len, len);
    unpack_bits(blocks, len, run_rounds(buffers[0], buffers[1], shape), len);
}

static void permute160(uint8_t *blocks, lwc_mark mark) {
    permute(blocks, spongent160, mark);
}

static void permute176(uint8_t *blocks, lwc_mark mark) {
    permute(blocks, spongent176, mark);
}

static void permute192(uint8_t *blocks, lwc_mark mark) {
    permute(blocks, spongent192, mark);
}

const lwc_kernel lwc_spongent160_x32 = {
    .id = LWC_KERNEL_WORD32, .width = WIDTH, .permute = permute160};
const lwc_kernel lwc_spongent176_x32 = {
    .id = LWC_KERNEL_WORD32, .width = WIDTH, .permute = permute176};
const lwc_kernel lwc_spongent192_x32 = {
    .id = LWC_KERNEL_WORD32, .width = WIDTH, .permute = permute192};
#endif
