/* AArch64: the SHA-3 extension's three-input logic for Elephant, and the AES instructions. */
#if !defined(LWC_CPU_NEON) && LWC_CAN_USE_VECTORS && defined(__aarch64__) && defined(__ARM_NEON)
#define LWC_CPU_NEON

#define LWC_SIMD128_NAME "neon"
#define LWC_DETECTS_FEATURES 1
#define LWC_HAS_AES_KERNELS 1

#define LWC_BACKENDS lwc_neon_backends
#define LWC_KECCAK200_LADDERS lwc_neon_keccak200
#define LWC_SPONGENT160_LADDERS lwc_neon_spongent160
#define LWC_SPONGENT176_LADDERS lwc_neon_spongent176
#define LWC_SPONGENT192_LADDERS lwc_neon_spongent192
/* Its 64-bit instructions rotate for nothing, where a vector takes three. */
#define LWC_ASCON_LADDERS lwc_portable_ascon
#define LWC_ASCON_IS_PORTABLE
#define LWC_AES_LADDERS lwc_neon_aes

/* GCC's assembler takes the SHA-3 extension only on ARMv8.2, which every core with it has. */
#ifdef __clang__
#define LWC_BEGIN_SHA3 LWC_BEGIN_EXTENSIONS("sha3")
#elif defined(__ARM_ARCH) && __ARM_ARCH >= 9
#define LWC_BEGIN_SHA3 LWC_BEGIN_EXTENSIONS("+sha3")
#else
#define LWC_BEGIN_SHA3 LWC_BEGIN_EXTENSIONS("arch=armv8.2-a+sha3")
#endif

#ifdef __clang__
#define LWC_BEGIN_AES LWC_BEGIN_EXTENSIONS("aes")
#else
#define LWC_BEGIN_AES LWC_BEGIN_EXTENSIONS("+crypto")
#endif

extern const struct lwc_kernel lwc_keccak200_x16_sha3, lwc_spongent160_x128_sha3,
    lwc_spongent176_x128_sha3, lwc_spongent192_x128_sha3;
extern const struct lwc_cipher_kernel lwc_aes_x1_hardware, lwc_aes_x8_hardware;
#endif
