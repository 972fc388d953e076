/* 32 Spongent-pi states, bit-sliced in 32-bit words. */
#include "target.h"

#if (!LWC_HAS_SIMD128 || LWC_FALLS_TO_PORTABLE) && !LWC_SIZE_PROFILE
#define WORD_BYTES 4
#include "shared/word.h"

#include "shared/spongent/sliced.h"

const lwc_kernel lwc_spongent160_x32 = {
    .id = LWC_KERNEL_WORD32, .width = WIDTH, .permute = permute160};
const lwc_kernel lwc_spongent176_x32 = {
    .id = LWC_KERNEL_WORD32, .width = WIDTH, .permute = permute176};
const lwc_kernel lwc_spongent192_x32 = {
    .id = LWC_KERNEL_WORD32, .width = WIDTH, .permute = permute192};
#endif
