/* 64 Keccak-f[200] states in AVX-512 vectors. */
#include "../target.h"

#ifdef LWC_CPU_X86
LWC_BEGIN_EXTENSIONS("avx512bw")
#include "avx512.h"

#include "../simd128/keccak200_sixteens.h"

const lwc_kernel lwc_keccak200_x64_avx512 = {
    .id = LWC_KERNEL_AVX512_X64, .width = WIDTH, .permute = permute, .planes = &planes};
LWC_END_EXTENSIONS
#endif
