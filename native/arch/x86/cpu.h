/* x86-64: wider vectors for Elephant, and AES-NI. */
#if !defined(LWC_CPU_X86) && LWC_CAN_USE_VECTORS && defined(__x86_64__) && defined(__SSE2__)
#define LWC_CPU_X86

/* There is no byte shuffle before SSSE3, which the first of these processors lack. */
#define LWC_SIMD128_NAME "ssse3"
#define LWC_SIMD128_EXTENSIONS "ssse3"
#define LWC_FALLS_TO_PORTABLE 1

#define LWC_DETECTS_FEATURES 1
#define LWC_HAS_AES_KERNELS 1
#define LWC_HAS_SCANS 1
#define LWC_OFFERS_4X4 LWC_EVERY_BACKEND
#ifndef LWC_MAX_WIDTH
#define LWC_MAX_WIDTH 512
#endif

/* An old Clang has no such intrinsics. */
#ifndef LWC_HAS_GFNI
#if __has_include(<gfniintrin.h>)
#define LWC_HAS_GFNI 1
#else
#define LWC_HAS_GFNI 0
#endif
#endif

#define LWC_BACKENDS lwc_x86_backends
#define LWC_KECCAK200_LADDERS lwc_x86_keccak200
#define LWC_SPONGENT160_LADDERS lwc_x86_spongent160
#define LWC_SPONGENT176_LADDERS lwc_x86_spongent176
#define LWC_SPONGENT192_LADDERS lwc_x86_spongent192
#define LWC_AES_LADDERS lwc_x86_aes

extern const struct lwc_kernel lwc_keccak200_x32_avx2, lwc_keccak200_x64_avx512,
    lwc_keccak200_x64_gfni;
extern const struct lwc_kernel lwc_spongent160_x32_avx2, lwc_spongent160_x256_avx2,
    lwc_spongent160_x64_avx512, lwc_spongent160_x512_avx512;
extern const struct lwc_kernel lwc_spongent176_x32_avx2, lwc_spongent176_x256_avx2,
    lwc_spongent176_x64_avx512, lwc_spongent176_x512_avx512;
extern const struct lwc_kernel lwc_spongent192_x32_avx2, lwc_spongent192_x256_avx2,
    lwc_spongent192_x64_avx512, lwc_spongent192_x512_avx512;
extern const struct lwc_cipher_kernel lwc_aes_x1_hardware, lwc_aes_x8_hardware;
#endif
