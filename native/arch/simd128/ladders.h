/* What a processor with 128-bit vectors falls through to. */
#ifndef LWC_SIMD128_LADDERS_H
#define LWC_SIMD128_LADDERS_H

#include "../ladder.h"

extern const lwc_named_backend lwc_simd128_backends[];
extern const lwc_ladder lwc_simd128_keccak200[], lwc_simd128_spongent160[],
    lwc_simd128_spongent176[], lwc_simd128_spongent192[];
extern const lwc_duplex_ladder lwc_simd128_xoodoo[], lwc_simd128_ascon[];
extern const lwc_cipher_ladder lwc_simd128_aes[], lwc_simd128_gift[];

/* Whether Keccak has a second ladder, on the 4x4 layout. WebAssembly's tables name it. */
#ifndef LWC_OFFERS_4X4
#define LWC_OFFERS_4X4 0
#endif
#define LWC_KECCAK200_4X4_LADDER (&lwc_simd128_keccak200[1])

#endif
