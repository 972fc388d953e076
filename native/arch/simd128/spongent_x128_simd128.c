/* 128 Spongent-pi states, bit-sliced in vectors. */
#include "../target.h"

#if LWC_HAS_SIMD128
LWC_BEGIN_SIMD128
#include "vector.h"

#include "../shared/spongent/batch.h"

const lwc_kernel lwc_spongent160_x128_simd128 = {
    .id = LWC_KERNEL_SIMD128_X128, .width = WIDTH, .permute = permute160, .planes = &planes160};
const lwc_kernel lwc_spongent176_x128_simd128 = {
    .id = LWC_KERNEL_SIMD128_X128, .width = WIDTH, .permute = permute176, .planes = &planes176};
const lwc_kernel lwc_spongent192_x128_simd128 = {
    .id = LWC_KERNEL_SIMD128_X128, .width = WIDTH, .permute = permute192, .planes = &planes192};
LWC_END_SIMD128
#endif
