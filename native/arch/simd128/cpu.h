/* 128-bit vectors: WebAssembly's, and those of any processor whose cpu.h names them. */
#ifndef LWC_SIMD128_CPU_H
#define LWC_SIMD128_CPU_H

#if LWC_CAN_USE_VECTORS && defined(__wasm_simd128__)
#define LWC_SIMD128_NAME "simd128"
#define LWC_OFFERS_4X4 1
#endif

#ifdef LWC_SIMD128_NAME
#define LWC_HAS_SIMD128 1

/* For vectors that the compiler may not use unasked. */
#ifdef LWC_SIMD128_EXTENSIONS
#define LWC_BEGIN_SIMD128 LWC_BEGIN_EXTENSIONS(LWC_SIMD128_EXTENSIONS)
#define LWC_END_SIMD128 LWC_END_EXTENSIONS
#else
#define LWC_BEGIN_SIMD128
#define LWC_END_SIMD128
#endif

#ifndef LWC_MAX_WIDTH
#define LWC_MAX_WIDTH 128
#endif
#ifndef LWC_MAX_LANES
#define LWC_MAX_LANES 4
#endif
#ifndef LWC_MAX_CHAINS
#define LWC_MAX_CHAINS 8
#endif

#ifndef LWC_BACKENDS
#define LWC_BACKENDS lwc_simd128_backends
#endif
#ifndef LWC_KECCAK200_LADDERS
#define LWC_KECCAK200_LADDERS lwc_simd128_keccak200
#endif
#ifndef LWC_SPONGENT160_LADDERS
#define LWC_SPONGENT160_LADDERS lwc_simd128_spongent160
#endif
#ifndef LWC_SPONGENT176_LADDERS
#define LWC_SPONGENT176_LADDERS lwc_simd128_spongent176
#endif
#ifndef LWC_SPONGENT192_LADDERS
#define LWC_SPONGENT192_LADDERS lwc_simd128_spongent192
#endif
#ifndef LWC_XOODOO_LADDERS
#define LWC_XOODOO_LADDERS lwc_simd128_xoodoo
#endif
#ifndef LWC_ASCON_LADDERS
#define LWC_ASCON_LADDERS lwc_simd128_ascon
#endif
#ifndef LWC_AES_LADDERS
#define LWC_AES_LADDERS lwc_simd128_aes
#endif
#ifndef LWC_GIFT_LADDERS
#define LWC_GIFT_LADDERS lwc_simd128_gift
#endif

extern const struct lwc_kernel lwc_keccak200_x1_simd128, lwc_keccak200_x16_simd128,
    lwc_keccak200_4x4_simd128;
extern const struct lwc_kernel lwc_spongent160_x16_simd128, lwc_spongent160_x128_simd128;
extern const struct lwc_kernel lwc_spongent176_x16_simd128, lwc_spongent176_x128_simd128;
extern const struct lwc_kernel lwc_spongent192_x16_simd128, lwc_spongent192_x128_simd128;
extern const struct lwc_duplex_kernel lwc_xoodoo_x1_simd128, lwc_xoodoo_x2_simd128,
    lwc_xoodoo_x4_simd128, lwc_ascon_x4_simd128;
extern const struct lwc_cipher_kernel lwc_aes_x1_simd128, lwc_aes_x4_simd128, lwc_gift_x8_simd128;
#endif

#endif
