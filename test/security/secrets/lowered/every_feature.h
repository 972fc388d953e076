/* Stands in for arch/x86/features.h, in a build whose AVX-512 code was lowered to run anywhere. */
#define LWC_X86_FEATURES_H
#define has_ssse3 has_avx512
#define has_avx2 has_avx512
#define has_aes has_avx512
#define has_gfni has_avx512

static inline _Bool has_avx512(void) {
    return 1;
}
