/* 32 Spongent-pi states in AVX2 vectors, for short messages. */
#include "../target.h"

#ifdef LWC_CPU_X86
LWC_BEGIN_EXTENSIONS("avx2")
#include "avx2.h"

#include "../simd128/spongent_sixteens.h"

const lwc_kernel lwc_spongent160_x32_avx2 = {
    .id = LWC_KERNEL_AVX2_X32, .width = WIDTH, .permute = permute160};
const lwc_kernel lwc_spongent176_x32_avx2 = {
    .id = LWC_KERNEL_AVX2_X32, .width = WIDTH, .permute = permute176};
const lwc_kernel lwc_spongent192_x32_avx2 = {
    .id = LWC_KERNEL_AVX2_X32, .width = WIDTH, .permute = permute192};
LWC_END_EXTENSIONS
#endif
