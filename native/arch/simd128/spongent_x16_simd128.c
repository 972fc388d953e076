/* Sixteen Spongent-pi states; spongent_sixteens.h has the layout. */
#include "../target.h"

#if LWC_HAS_SIMD128
LWC_BEGIN_SIMD128
#include "vector.h"

#include "spongent_sixteens.h"

const lwc_kernel lwc_spongent160_x16_simd128 = {
    .id = LWC_KERNEL_SIMD128_X16, .width = WIDTH, .permute = permute160};
const lwc_kernel lwc_spongent176_x16_simd128 = {
    .id = LWC_KERNEL_SIMD128_X16, .width = WIDTH, .permute = permute176};
const lwc_kernel lwc_spongent192_x16_simd128 = {
    .id = LWC_KERNEL_SIMD128_X16, .width = WIDTH, .permute = permute192};
LWC_END_SIMD128
#endif
