/* What this processor can run. Away from Linux, only what the compiler was told. */
#ifndef LWC_NEON_FEATURES_H
#define LWC_NEON_FEATURES_H

#include "platform.h"

#ifdef __linux__
#include <sys/auxv.h>
#endif

static inline bool has_sha3(void) {
#if defined(__ARM_FEATURE_SHA3)
    return true;
#elif defined(__linux__)
    enum { SHA3_CAPABILITY = 1 << 17 };
    return (getauxval(AT_HWCAP) & SHA3_CAPABILITY) != 0;
#else
    return false;
#endif
}

#endif
