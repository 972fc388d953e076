/* Which kernel runs when on x86-64. */
#include "../target.h"

#ifdef LWC_CPU_X86
#include "features.h"
#include "../simd128/ladders.h"

enum {
    AES = LWC_OWN_FEATURE,
    AVX2 = LWC_OWN_FEATURE << 1,
    AVX512 = LWC_OWN_FEATURE << 2,
    GFNI = LWC_OWN_FEATURE << 3,
};

lwc_features lwc_detect_features(void) {
    return (has_ssse3() ? LWC_FEATURE_SIMD128 : 0) | (has_aes() ? AES : 0) |
           (has_avx2() ? AVX2 : 0) | (has_avx512() ? AVX512 : 0) | (has_gfni() ? GFNI : 0);
}

const lwc_named_backend lwc_x86_backends[] = {
#if LWC_HAS_GFNI
    {.name = "avx512-gfni",
     .needs = GFNI,
     .allows = LWC_SHARED_FEATURES | AES | AVX2 | AVX512 | GFNI},
#endif
    {.name = "avx512", .needs = AVX512, .allows = LWC_SHARED_FEATURES | AES | AVX2 | AVX512},
    {.name = "avx2", .needs = AVX2, .allows = LWC_SHARED_FEATURES | AES | AVX2},
    {.name = "aes-ni", .needs = AES, .allows = LWC_SHARED_FEATURES | AES},
    {.more = lwc_simd128_backends},
};

const lwc_ladder lwc_x86_keccak200[] = {
#if LWC_HAS_GFNI
    {.rungs = {{&lwc_keccak200_x64_gfni, 3}, {&lwc_keccak200_x1_simd128, 1}},
     .fused_min_blocks = 64,
     LWC_NEEDS(GFNI, NULL)},
#endif
    {.rungs = {{&lwc_keccak200_x64_avx512, 33},
               {&lwc_keccak200_x32_avx2, 4},
               {&lwc_keccak200_x1_simd128, 1}},
     .fused_min_blocks = 192,
     LWC_NEEDS(AVX512, NULL)},
    {.rungs = {{&lwc_keccak200_x32_avx2, 4}, {&lwc_keccak200_x1_simd128, 1}},
     .fused_min_blocks = 96,
     LWC_NEEDS(AVX2, lwc_simd128_keccak200)},
};

const lwc_ladder lwc_x86_spongent160[] = {
    {.rungs = {{&lwc_spongent160_x512_avx512, 193},
               {&lwc_spongent160_x64_avx512, 2},
               {&lwc_spongent160_x1, 1}},
     .fused_min_blocks = 512,
     LWC_NEEDS(AVX512, NULL)},
    {.rungs = {{&lwc_spongent160_x256_avx2, 161},
               {&lwc_spongent160_x32_avx2, 2},
               {&lwc_spongent160_x1, 1}},
     .fused_min_blocks = 256,
     LWC_NEEDS(AVX2, lwc_simd128_spongent160)},
};

const lwc_ladder lwc_x86_spongent176[] = {
    {.rungs = {{&lwc_spongent176_x512_avx512, 129},
               {&lwc_spongent176_x64_avx512, 3},
               {&lwc_spongent176_x1, 1}},
     .fused_min_blocks = 512,
     LWC_NEEDS(AVX512, NULL)},
    {.rungs = {{&lwc_spongent176_x256_avx2, 97},
               {&lwc_spongent176_x32_avx2, 3},
               {&lwc_spongent176_x1, 1}},
     .fused_min_blocks = 256,
     LWC_NEEDS(AVX2, lwc_simd128_spongent176)},
};

const lwc_ladder lwc_x86_spongent192[] = {
    {.rungs = {{&lwc_spongent192_x512_avx512, 193},
               {&lwc_spongent192_x64_avx512, 2},
               {&lwc_spongent192_x1, 1}},
     .fused_min_blocks = 512,
     LWC_NEEDS(AVX512, NULL)},
    {.rungs = {{&lwc_spongent192_x256_avx2, 97},
               {&lwc_spongent192_x32_avx2, 3},
               {&lwc_spongent192_x1, 1}},
     .fused_min_blocks = 256,
     LWC_NEEDS(AVX2, lwc_simd128_spongent192)},
};

const lwc_cipher_ladder lwc_x86_aes[] = {
    {.expand = lwc_aes_expand,
     .wide = &lwc_aes_x8_hardware,
     .min_blocks = 3,
     .narrow = &lwc_aes_x1_hardware,
     LWC_NEEDS(AES, lwc_simd128_aes)},
};
#endif
