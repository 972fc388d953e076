/* Which kernel runs when. Every threshold stands here; the performance pages in docs/ say
 * how they are measured.
 */
#include "backend.h"

const lwc_backend lwc_delirium_backends[] = {
#if LWC_HAS_X86
    [LWC_AVX512] = {{{&lwc_keccak200_x64_avx512, 33},
                     {&lwc_keccak200_x32_avx2, 4},
                     {&lwc_keccak200_x1_simd128, 1}},
                    192},
    [LWC_AVX2] = {{{&lwc_keccak200_x32_avx2, 4}, {&lwc_keccak200_x1_simd128, 1}}, 96},
#elif LWC_HAS_NEON
    [LWC_NEON_SHA3] = {{{&lwc_keccak200_x16_sha3, 3}, {&lwc_keccak200_x1_simd128, 1}}, 48},
#endif
#if LWC_HAS_SIMD128
    [LWC_SIMD128] = {{{&lwc_keccak200_x16_simd128, 3}, {&lwc_keccak200_x1_simd128, 1}}, 48},
#endif
#if LWC_OFFERS_4X4
    [LWC_SIMD128_4X4] = {{{&lwc_keccak200_4x4_simd128, 3}, {&lwc_keccak200_x1_simd128, 1}}, 48},
#endif
#if LWC_OFFERS_SCALAR
    [LWC_SCALAR] = {{{&lwc_keccak200_x8, 2}, {&lwc_keccak200_x1_columns, 1}}, 24},
#endif
#if LWC_HAS_ARMV7M
    [LWC_SCALAR32] = {{{&lwc_keccak200_x4_armv7m, 2}, {&lwc_keccak200_x1_columns, 1}}, 12},
#elif LWC_HAS_RV32
    [LWC_SCALAR32] = {{{&lwc_keccak200_x4_rv32, 2}, {&lwc_keccak200_x1_rv32, 1}}, 12},
#elif LWC_OFFERS_SCALAR32
    [LWC_SCALAR32] = {{{&lwc_keccak200_x4, 2}, {&lwc_keccak200_x1_columns, 1}}, 12},
#endif
#if LWC_MAX_WIDTH == 1
    [LWC_COMPACT] = {{{&lwc_keccak200_x1_compact, 1}}, 0},
#endif
};

const lwc_backend lwc_dumbo_backends[] = {
#if LWC_HAS_X86
    [LWC_AVX512] = {{{&lwc_spongent160_x512_avx512, 321},
                     {&lwc_spongent160_x64_avx512, 2},
                     {&lwc_spongent160_x1, 1}},
                    0},
    [LWC_AVX2] = {{{&lwc_spongent160_x256_avx2, 161},
                   {&lwc_spongent160_x32_avx2, 2},
                   {&lwc_spongent160_x1, 1}},
                  0},
#elif LWC_HAS_NEON
    [LWC_NEON_SHA3] = {{{&lwc_spongent160_x128_sha3, 65},
                        {&lwc_spongent160_x16_simd128, 2},
                        {&lwc_spongent160_x1, 1}},
                       0},
#endif
#if LWC_HAS_SIMD128
    [LWC_SIMD128] = {{{&lwc_spongent160_x128_simd128, 65},
                      {&lwc_spongent160_x16_simd128, 2},
                      {&lwc_spongent160_x1, 1}},
                     0},
#endif
#if LWC_OFFERS_4X4
    [LWC_SIMD128_4X4] = {{{&lwc_spongent160_x128_simd128, 65},
                          {&lwc_spongent160_x16_simd128, 2},
                          {&lwc_spongent160_x1, 1}},
                         0},
#endif
#if LWC_OFFERS_SCALAR
    [LWC_SCALAR] = {{{&lwc_spongent160_x64, 7}, {&lwc_spongent160_x1, 1}}, 0},
#endif
#if LWC_OFFERS_SCALAR32
    [LWC_SCALAR32] = {{{&lwc_spongent160_x32, 7}, {&lwc_spongent160_x1_word32, 1}}, 0},
#endif
#if LWC_MAX_WIDTH == 1
    [LWC_COMPACT] = {{{&lwc_spongent160_x1_word32, 1}}, 0},
#endif
};

const lwc_backend lwc_jumbo_backends[] = {
#if LWC_HAS_X86
    [LWC_AVX512] = {{{&lwc_spongent176_x512_avx512, 193},
                     {&lwc_spongent176_x64_avx512, 3},
                     {&lwc_spongent176_x1, 1}},
                    0},
    [LWC_AVX2] = {{{&lwc_spongent176_x256_avx2, 97},
                   {&lwc_spongent176_x32_avx2, 3},
                   {&lwc_spongent176_x1, 1}},
                  0},
#elif LWC_HAS_NEON
    [LWC_NEON_SHA3] = {{{&lwc_spongent176_x128_sha3, 49},
                        {&lwc_spongent176_x16_simd128, 2},
                        {&lwc_spongent176_x1, 1}},
                       0},
#endif
#if LWC_HAS_SIMD128
    [LWC_SIMD128] = {{{&lwc_spongent176_x128_simd128, 49},
                      {&lwc_spongent176_x16_simd128, 2},
                      {&lwc_spongent176_x1, 1}},
                     0},
#endif
#if LWC_OFFERS_4X4
    [LWC_SIMD128_4X4] = {{{&lwc_spongent176_x128_simd128, 49},
                          {&lwc_spongent176_x16_simd128, 2},
                          {&lwc_spongent176_x1, 1}},
                         0},
#endif
#if LWC_OFFERS_SCALAR
    [LWC_SCALAR] = {{{&lwc_spongent176_x64, 8}, {&lwc_spongent176_x1, 1}}, 0},
#endif
#if LWC_OFFERS_SCALAR32
    [LWC_SCALAR32] = {{{&lwc_spongent176_x32, 7}, {&lwc_spongent176_x1_word32, 1}}, 0},
#endif
#if LWC_MAX_WIDTH == 1
    [LWC_COMPACT] = {{{&lwc_spongent176_x1_word32, 1}}, 0},
#endif
};

const lwc_backend lwc_jumbo192_backends[] = {
#if LWC_HAS_X86
    [LWC_AVX512] = {{{&lwc_spongent192_x512_avx512, 193},
                     {&lwc_spongent192_x64_avx512, 3},
                     {&lwc_spongent192_x1, 1}},
                    0},
    [LWC_AVX2] = {{{&lwc_spongent192_x256_avx2, 97},
                   {&lwc_spongent192_x32_avx2, 3},
                   {&lwc_spongent192_x1, 1}},
                  0},
#elif LWC_HAS_NEON
    [LWC_NEON_SHA3] = {{{&lwc_spongent192_x128_sha3, 49},
                        {&lwc_spongent192_x16_simd128, 2},
                        {&lwc_spongent192_x1, 1}},
                       0},
#endif
#if LWC_HAS_SIMD128
    [LWC_SIMD128] = {{{&lwc_spongent192_x128_simd128, 49},
                      {&lwc_spongent192_x16_simd128, 2},
                      {&lwc_spongent192_x1, 1}},
                     0},
#endif
#if LWC_OFFERS_4X4
    [LWC_SIMD128_4X4] = {{{&lwc_spongent192_x128_simd128, 49},
                          {&lwc_spongent192_x16_simd128, 2},
                          {&lwc_spongent192_x1, 1}},
                         0},
#endif
#if LWC_OFFERS_SCALAR
    [LWC_SCALAR] = {{{&lwc_spongent192_x64, 8}, {&lwc_spongent192_x1, 1}}, 0},
#endif
#if LWC_OFFERS_SCALAR32
    [LWC_SCALAR32] = {{{&lwc_spongent192_x32, 7}, {&lwc_spongent192_x1_word32, 1}}, 0},
#endif
#if LWC_MAX_WIDTH == 1
    [LWC_COMPACT] = {{{&lwc_spongent192_x1_word32, 1}}, 0},
#endif
};

const lwc_sponge_backend lwc_xoodyak_backends[] = {
#if LWC_HAS_X86
    [LWC_AVX512] = {{&lwc_xoodoo_x2_simd128, &lwc_xoodoo_x1_simd128}},
    [LWC_AVX2] = {{&lwc_xoodoo_x2_simd128, &lwc_xoodoo_x1_simd128}},
#elif LWC_HAS_NEON
    [LWC_NEON_SHA3] = {{&lwc_xoodoo_x2_simd128, &lwc_xoodoo_x1_simd128}},
#endif
#if LWC_HAS_SIMD128
    [LWC_SIMD128] = {{&lwc_xoodoo_x2_simd128, &lwc_xoodoo_x1_simd128}},
#endif
#if LWC_OFFERS_4X4
    [LWC_SIMD128_4X4] = {{&lwc_xoodoo_x2_simd128, &lwc_xoodoo_x1_simd128}},
#endif
#if LWC_OFFERS_SCALAR
    [LWC_SCALAR] = {{&lwc_xoodoo_x1}},
#endif
#if LWC_HAS_ARMV7M
    [LWC_SCALAR32] = {{&lwc_xoodoo_x1_armv7m}},
#elif LWC_OFFERS_SCALAR32
    [LWC_SCALAR32] = {{&lwc_xoodoo_x1}},
#endif
#if LWC_MAX_WIDTH == 1
    [LWC_COMPACT] = {{&lwc_xoodoo_x1}},
#endif
};

const lwc_sponge_backend lwc_ascon_aead128_backends[] = {
#if LWC_HAS_X86
    [LWC_AVX512] = {{&lwc_ascon_x2_simd128, &lwc_ascon_x1}},
    [LWC_AVX2] = {{&lwc_ascon_x2_simd128, &lwc_ascon_x1}},
#elif LWC_HAS_NEON
    [LWC_NEON_SHA3] = {{&lwc_ascon_x2_simd128, &lwc_ascon_x1}},
#endif
#if LWC_HAS_SIMD128
    [LWC_SIMD128] = {{&lwc_ascon_x2_simd128, &lwc_ascon_x1}},
#endif
#if LWC_OFFERS_4X4
    [LWC_SIMD128_4X4] = {{&lwc_ascon_x2_simd128, &lwc_ascon_x1}},
#endif
#if LWC_OFFERS_SCALAR
    [LWC_SCALAR] = {{&lwc_ascon_x1}},
#endif
#if LWC_OFFERS_SCALAR32
    [LWC_SCALAR32] = {{&lwc_ascon_x1}},
#endif
#if LWC_MAX_WIDTH == 1
    [LWC_COMPACT] = {{&lwc_ascon_x1}},
#endif
};
