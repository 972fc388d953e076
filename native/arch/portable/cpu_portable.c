/* Which kernel runs when in plain C. A ladder that the processor replaces outright is left out,
 * so that its kernels are not linked.
 */
#include "../ladder.h"

#define IS_COMPACT (LWC_MAX_WIDTH == 1)
#define OFFERS_SCALAR (!IS_COMPACT && LWC_HAS_WORD64)
#define OFFERS_SCALAR32 (!IS_COMPACT && (!LWC_HAS_WORD64 || LWC_EVERY_BACKEND))

const lwc_named_backend lwc_portable_backends[] = {
#if OFFERS_SCALAR
    {.name = "scalar", .allows = LWC_FEATURE_WORD64},
#endif
#if OFFERS_SCALAR32
    {.name = "scalar32"},
#elif IS_COMPACT
    {.name = "compact"},
#endif
    {.more = NULL},
};

#if defined(LWC_KECCAK200_IS_PORTABLE) || LWC_FALLS_TO_PORTABLE
const lwc_ladder lwc_portable_keccak200[] = {
#if OFFERS_SCALAR
    {.rungs = {{&lwc_keccak200_x8, 2}, {&lwc_keccak200_x1_columns, 1}},
     .fused_min_blocks = 24,
     LWC_NEEDS(LWC_FEATURE_WORD64, NULL)},
#endif
#if OFFERS_SCALAR32
    {.rungs = {{&lwc_keccak200_x4, 2}, {&lwc_keccak200_x1_columns, 1}}, .fused_min_blocks = 12},
#elif IS_COMPACT
    {.rungs = {{&lwc_keccak200_x1_compact, 1}}},
#endif
};
#endif

#if defined(LWC_SPONGENT160_IS_PORTABLE) || LWC_FALLS_TO_PORTABLE
const lwc_ladder lwc_portable_spongent160[] = {
#if OFFERS_SCALAR
    {.rungs = {{&lwc_spongent160_x64, 7}, {&lwc_spongent160_x1, 1}},
     LWC_NEEDS(LWC_FEATURE_WORD64, NULL)},
#endif
#if OFFERS_SCALAR32
    {.rungs = {{&lwc_spongent160_x32, 7}, {&lwc_spongent160_x1_word32, 1}}},
#elif IS_COMPACT
    {.rungs = {{&lwc_spongent160_x1_word32, 1}}},
#endif
};
#endif

#if defined(LWC_SPONGENT176_IS_PORTABLE) || LWC_FALLS_TO_PORTABLE
const lwc_ladder lwc_portable_spongent176[] = {
#if OFFERS_SCALAR
    {.rungs = {{&lwc_spongent176_x64, 8}, {&lwc_spongent176_x1, 1}},
     LWC_NEEDS(LWC_FEATURE_WORD64, NULL)},
#endif
#if OFFERS_SCALAR32
    {.rungs = {{&lwc_spongent176_x32, 7}, {&lwc_spongent176_x1_word32, 1}}},
#elif IS_COMPACT
    {.rungs = {{&lwc_spongent176_x1_word32, 1}}},
#endif
};
#endif

#if defined(LWC_SPONGENT192_IS_PORTABLE) || LWC_FALLS_TO_PORTABLE
const lwc_ladder lwc_portable_spongent192[] = {
#if OFFERS_SCALAR
    {.rungs = {{&lwc_spongent192_x64, 8}, {&lwc_spongent192_x1, 1}},
     LWC_NEEDS(LWC_FEATURE_WORD64, NULL)},
#endif
#if OFFERS_SCALAR32
    {.rungs = {{&lwc_spongent192_x32, 7}, {&lwc_spongent192_x1_word32, 1}}},
#elif IS_COMPACT
    {.rungs = {{&lwc_spongent192_x1_word32, 1}}},
#endif
};
#endif

#if defined(LWC_XOODOO_IS_PORTABLE) || LWC_FALLS_TO_PORTABLE
const lwc_duplex_ladder lwc_portable_xoodoo[] = {{.kernels = {&lwc_xoodoo_x1}}};
#endif

#if defined(LWC_ASCON_IS_PORTABLE) || LWC_FALLS_TO_PORTABLE
const lwc_duplex_ladder lwc_portable_ascon[] = {{.kernels = {&lwc_ascon_x1}}};
#endif

#if defined(LWC_ASCON_V12_IS_PORTABLE) || LWC_FALLS_TO_PORTABLE
const lwc_duplex_ladder lwc_portable_ascon128_v12[] = {{.kernels = {&lwc_ascon128_v12_x1}}};
const lwc_duplex_ladder lwc_portable_ascon128a_v12[] = {{.kernels = {&lwc_ascon128a_v12_x1}}};
#endif

#if defined(LWC_AES_IS_PORTABLE) || LWC_FALLS_TO_PORTABLE
const lwc_cipher_ladder lwc_portable_aes[] = {
#if OFFERS_SCALAR
    {.expand = lwc_aes_expand,
     .wide = &lwc_aes_x4,
     .min_blocks = 1,
     .narrow = &lwc_aes_x4,
     LWC_NEEDS(LWC_FEATURE_WORD64, NULL)},
#endif
#if OFFERS_SCALAR32 || IS_COMPACT
    {.expand = lwc_aes_expand, .wide = &lwc_aes_x2, .min_blocks = 1, .narrow = &lwc_aes_x2},
#endif
};
#endif

#if defined(LWC_GIFT_IS_PORTABLE) || LWC_FALLS_TO_PORTABLE
const lwc_cipher_ladder lwc_portable_gift[] = {
    {.expand = lwc_gift_expand, .wide = &lwc_gift_x1, .min_blocks = 1, .narrow = &lwc_gift_x1},
};
#endif
