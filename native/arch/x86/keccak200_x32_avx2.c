/* 32 Keccak-f[200] states in AVX2 vectors. */
#include "../target.h"

#ifdef LWC_CPU_X86
LWC_BEGIN_EXTENSIONS("avx2")
#include "avx2.h"

#include "../simd128/keccak200_sixteens.h"

const lwc_kernel lwc_keccak200_x32_avx2 = {
    .id = LWC_KERNEL_AVX2_X32, .width = WIDTH, .permute = permute, .planes = &planes};
LWC_END_EXTENSIONS
#endif
