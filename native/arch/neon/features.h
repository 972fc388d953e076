/* What this processor can run. Away from Linux, only what the compiler was told. */
#ifndef LWC_NEON_FEATURES_H
#define LWC_NEON_FEATURES_H

#include "../platform.h"

#ifdef __linux__
#include <sys/auxv.h>
#endif

enum { AES_CAPABILITY = 1 << 3, SHA3_CAPABILITY = 1 << 17, DIT_CAPABILITY = 1 << 24 };

static inline bool has_capability(unsigned long capability) {
#ifdef __linux__
    return (getauxval(AT_HWCAP) & capability) != 0;
#else
    (void)capability;
    return false;
#endif
}

static inline bool has_aes(void) {
#if defined(__ARM_FEATURE_AES) || defined(__ARM_FEATURE_CRYPTO)
    return true;
#else
    return has_capability(AES_CAPABILITY);
#endif
}

static inline bool has_sha3(void) {
#ifdef __ARM_FEATURE_SHA3
    return true;
#else
    return has_capability(SHA3_CAPABILITY);
#endif
}

static inline bool has_dit(void) {
#ifdef LWC_HAS_DIT
    return LWC_HAS_DIT;
#else
    return has_capability(DIT_CAPABILITY);
#endif
}

#endif
