/* 256 Spongent-pi states, bit-sliced in AVX2 vectors. */
#include "../target.h"

#ifdef LWC_CPU_X86
LWC_BEGIN_EXTENSIONS("avx2")
#include "avx2.h"

#include "spongent_scans.h"

const lwc_kernel lwc_spongent160_x256_avx2 = {.id = LWC_KERNEL_AVX2_X256,
                                              .width = WIDTH,
                                              .permute = permute160,
                                              .planes = &planes160,
                                              .scans = &scans160};
const lwc_kernel lwc_spongent176_x256_avx2 = {.id = LWC_KERNEL_AVX2_X256,
                                              .width = WIDTH,
                                              .permute = permute176,
                                              .planes = &planes176,
                                              .scans = &scans176};
const lwc_kernel lwc_spongent192_x256_avx2 = {.id = LWC_KERNEL_AVX2_X256,
                                              .width = WIDTH,
                                              .permute = permute192,
                                              .planes = &planes192,
                                              .scans = &scans192};
LWC_END_EXTENSIONS
#endif
