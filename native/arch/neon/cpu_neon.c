/* Which kernel runs when on AArch64. */
#include "../target.h"

#ifdef LWC_CPU_NEON
#include "features.h"
#include "../simd128/ladders.h"

enum { AES = LWC_OWN_FEATURE, SHA3 = LWC_OWN_FEATURE << 1 };

lwc_features lwc_detect_features(void) {
    return (has_aes() ? AES : 0) | (has_sha3() ? SHA3 : 0);
}

const lwc_named_backend lwc_neon_backends[] = {
    {.name = "neon-sha3", .needs = SHA3, .allows = LWC_SHARED_FEATURES | AES | SHA3},
    {.name = "neon-aes", .needs = AES, .allows = LWC_SHARED_FEATURES | AES},
    {.more = lwc_simd128_backends},
};

const lwc_ladder lwc_neon_keccak200[] = {
    {.rungs = {{&lwc_keccak200_x16_sha3, 3}, {&lwc_keccak200_x1_simd128, 1}},
     .fused_min_blocks = 48,
     LWC_NEEDS(SHA3, lwc_simd128_keccak200)},
};

const lwc_ladder lwc_neon_spongent160[] = {
    {.rungs = {{&lwc_spongent160_x128_sha3, 65},
               {&lwc_spongent160_x16_simd128, 2},
               {&lwc_spongent160_x1, 1}},
     .fused_min_blocks = 512,
     LWC_NEEDS(SHA3, lwc_simd128_spongent160)},
};

const lwc_ladder lwc_neon_spongent176[] = {
    {.rungs = {{&lwc_spongent176_x128_sha3, 49},
               {&lwc_spongent176_x16_simd128, 2},
               {&lwc_spongent176_x1, 1}},
     .fused_min_blocks = 512,
     LWC_NEEDS(SHA3, lwc_simd128_spongent176)},
};

const lwc_ladder lwc_neon_spongent192[] = {
    {.rungs = {{&lwc_spongent192_x128_sha3, 49},
               {&lwc_spongent192_x16_simd128, 2},
               {&lwc_spongent192_x1, 1}},
     .fused_min_blocks = 512,
     LWC_NEEDS(SHA3, lwc_simd128_spongent192)},
};

const lwc_cipher_ladder lwc_neon_aes[] = {
    {.expand = lwc_aes_expand,
     .wide = &lwc_aes_x8_hardware,
     .min_blocks = 3,
     .narrow = &lwc_aes_x1_hardware,
     LWC_NEEDS(AES, lwc_simd128_aes)},
};
#endif
