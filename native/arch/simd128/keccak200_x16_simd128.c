/* Sixteen Keccak-f[200] states; keccak200_sixteens.h has the layout. */
#include "../target.h"

#if LWC_HAS_SIMD128
LWC_BEGIN_SIMD128
#include "vector.h"

#include "keccak200_sixteens.h"

const lwc_kernel lwc_keccak200_x16_simd128 = {
    .id = LWC_KERNEL_SIMD128_X16, .width = WIDTH, .permute = permute, .planes = &planes};
LWC_END_SIMD128
#endif
