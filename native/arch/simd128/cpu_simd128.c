/* Which kernel runs when on 128-bit vectors. */
#include "ladders.h"

#if LWC_HAS_SIMD128
/* Where the vectors are certain, the portable ladders are not even linked. */
#if LWC_FALLS_TO_PORTABLE
enum { VECTORS = LWC_FEATURE_SIMD128 };
#define OR_PORTABLE(table) (table)
#else
enum { VECTORS = 0 };
#define OR_PORTABLE(table) NULL
#endif

const lwc_named_backend lwc_simd128_backends[] = {
    {.name = LWC_SIMD128_NAME, .needs = VECTORS, .allows = LWC_SHARED_FEATURES},
#if LWC_OFFERS_4X4 && LWC_CHOOSES_AT_RUN_TIME
    {.name = "simd128-4x4", .needs = VECTORS, .allows = LWC_SHARED_FEATURES & ~LWC_FEATURE_X16},
#endif
    {.more = OR_PORTABLE(lwc_portable_backends)},
};

const lwc_ladder lwc_simd128_keccak200[] = {
    {.rungs = {{&lwc_keccak200_x16_simd128, 3}, {&lwc_keccak200_x1_simd128, 1}},
     .fused_min_blocks = 48,
     LWC_NEEDS(VECTORS | LWC_FEATURE_X16,
               LWC_OFFERS_4X4 ? NULL : OR_PORTABLE(lwc_portable_keccak200))},
#if LWC_OFFERS_4X4
    {.rungs = {{&lwc_keccak200_4x4_simd128, 3}, {&lwc_keccak200_x1_simd128, 1}},
     .fused_min_blocks = 48,
     LWC_NEEDS(VECTORS, OR_PORTABLE(lwc_portable_keccak200))},
#endif
};

const lwc_ladder lwc_simd128_spongent160[] = {
    {.rungs = {{&lwc_spongent160_x128_simd128, 65},
               {&lwc_spongent160_x16_simd128, 2},
               {&lwc_spongent160_x1, 1}},
     .fused_min_blocks = 512,
     LWC_NEEDS(VECTORS, OR_PORTABLE(lwc_portable_spongent160))},
};

const lwc_ladder lwc_simd128_spongent176[] = {
    {.rungs = {{&lwc_spongent176_x128_simd128, 49},
               {&lwc_spongent176_x16_simd128, 2},
               {&lwc_spongent176_x1, 1}},
     .fused_min_blocks = 512,
     LWC_NEEDS(VECTORS, OR_PORTABLE(lwc_portable_spongent176))},
};

const lwc_ladder lwc_simd128_spongent192[] = {
    {.rungs = {{&lwc_spongent192_x128_simd128, 49},
               {&lwc_spongent192_x16_simd128, 2},
               {&lwc_spongent192_x1, 1}},
     .fused_min_blocks = 512,
     LWC_NEEDS(VECTORS, OR_PORTABLE(lwc_portable_spongent192))},
};

const lwc_duplex_ladder lwc_simd128_xoodoo[] = {
    {.kernels = {&lwc_xoodoo_x4_simd128, &lwc_xoodoo_x2_simd128, &lwc_xoodoo_x1_simd128},
     LWC_NEEDS(VECTORS, OR_PORTABLE(lwc_portable_xoodoo))},
};

const lwc_duplex_ladder lwc_simd128_ascon[] = {
    {.kernels = {&lwc_ascon_x4_simd128, &lwc_ascon_x1},
     LWC_NEEDS(VECTORS, OR_PORTABLE(lwc_portable_ascon))},
};

const lwc_cipher_ladder lwc_simd128_aes[] = {
    {.expand = lwc_aes_expand,
     .wide = &lwc_aes_x4_simd128,
     .min_blocks = 3,
     .narrow = &lwc_aes_x1_simd128,
     LWC_NEEDS(VECTORS, OR_PORTABLE(lwc_portable_aes))},
};

const lwc_cipher_ladder lwc_simd128_gift[] = {
    {.expand = lwc_gift_expand,
     .wide = &lwc_gift_x8_simd128,
     .min_blocks = 3,
     .narrow = &lwc_gift_x1,
     LWC_NEEDS(VECTORS, OR_PORTABLE(lwc_portable_gift))},
};
#endif
