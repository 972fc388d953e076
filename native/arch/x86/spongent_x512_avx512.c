/* 512 Spongent-pi states, bit-sliced in AVX-512 vectors. */
#include "../target.h"

#ifdef LWC_CPU_X86
LWC_BEGIN_EXTENSIONS("avx512bw")
#include "avx512.h"

#include "spongent_scans.h"

const lwc_kernel lwc_spongent160_x512_avx512 = {.id = LWC_KERNEL_AVX512_X512,
                                                .width = WIDTH,
                                                .permute = permute160,
                                                .planes = &planes160,
                                                .scans = &scans160};
const lwc_kernel lwc_spongent176_x512_avx512 = {.id = LWC_KERNEL_AVX512_X512,
                                                .width = WIDTH,
                                                .permute = permute176,
                                                .planes = &planes176,
                                                .scans = &scans176};
const lwc_kernel lwc_spongent192_x512_avx512 = {.id = LWC_KERNEL_AVX512_X512,
                                                .width = WIDTH,
                                                .permute = permute192,
                                                .planes = &planes192,
                                                .scans = &scans192};
LWC_END_EXTENSIONS
#endif
