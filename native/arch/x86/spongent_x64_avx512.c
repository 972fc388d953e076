/* 64 Spongent-pi states in AVX-512 vectors, for short messages. */
#include "../target.h"

#ifdef LWC_CPU_X86
LWC_BEGIN_EXTENSIONS("avx512bw")
#include "avx512.h"

#include "../simd128/spongent_sixteens.h"

const lwc_kernel lwc_spongent160_x64_avx512 = {
    .id = LWC_KERNEL_AVX512_X64, .width = WIDTH, .permute = permute160};
const lwc_kernel lwc_spongent176_x64_avx512 = {
    .id = LWC_KERNEL_AVX512_X64, .width = WIDTH, .permute = permute176};
const lwc_kernel lwc_spongent192_x64_avx512 = {
    .id = LWC_KERNEL_AVX512_X64, .width = WIDTH, .permute = permute192};
LWC_END_EXTENSIONS
#endif
