/* 64 Spongent-pi states, bit-sliced in 64-bit words. */
#include "../target.h"

#if LWC_HAS_WORD64 && !LWC_SIZE_PROFILE
#define WORD_BYTES 8
#include "../shared/word.h"

#include "../shared/spongent/batch.h"

const lwc_kernel lwc_spongent160_x64 = {
    .id = LWC_KERNEL_WORD64, .width = WIDTH, .permute = permute160, .planes = &planes160};
const lwc_kernel lwc_spongent176_x64 = {
    .id = LWC_KERNEL_WORD64, .width = WIDTH, .permute = permute176, .planes = &planes176};
const lwc_kernel lwc_spongent192_x64 = {
    .id = LWC_KERNEL_WORD64, .width = WIDTH, .permute = permute192, .planes = &planes192};
#endif
