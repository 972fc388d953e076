/* Chooses among the back ends of this build. */
#include <lwc/dispatch.h>

#include "backend.h"

#if LWC_HAS_X86
#include "x86/features.h"
#elif LWC_HAS_NEON
#include "neon/features.h"
#endif

static const char *const names[LWC_BACKEND_COUNT] = {
#if LWC_HAS_X86
    [LWC_AVX512] = "avx512",           [LWC_AVX2] = "avx2", [LWC_SIMD128] = "ssse3",
#elif LWC_HAS_NEON
    [LWC_NEON_SHA3] = "neon-sha3",
    [LWC_SIMD128] = "neon",
#elif LWC_HAS_WASM_SIMD
    [LWC_SIMD128] = "simd128",
#endif
#if LWC_OFFERS_4X4
    [LWC_SIMD128_4X4] = "simd128-4x4",
#endif
#if LWC_OFFERS_SCALAR
    [LWC_SCALAR] = "scalar",
#endif
#if LWC_OFFERS_SCALAR32
    [LWC_SCALAR32] = "scalar32",
#endif
#if LWC_MAX_WIDTH == 1
    [LWC_COMPACT] = "compact",
#endif
};

/* A processor that runs a back end runs all the later ones. */
static lwc_backend_id fastest_backend(void) {
#if LWC_HAS_X86
    return has_avx512()  ? LWC_AVX512
           : has_avx2()  ? LWC_AVX2
           : has_ssse3() ? LWC_SIMD128
                         : LWC_SCALAR;
#elif LWC_HAS_NEON
    return has_sha3() ? LWC_NEON_SHA3 : LWC_SIMD128;
#else
    return (lwc_backend_id)0;
#endif
}

#if LWC_CHOOSES_AT_RUN_TIME
/* Relaxed accesses are enough: all that it leads to is constant. */
static unsigned chosen = LWC_BACKEND_COUNT;

lwc_backend_id lwc_chosen_backend(void) {
    unsigned id = __atomic_load_n(&chosen, __ATOMIC_RELAXED);
    if (id == LWC_BACKEND_COUNT) {
        /* Exchanged, not stored, so that it cannot undo another thread's selection. */
        const unsigned fastest = fastest_backend();
        if (__atomic_compare_exchange_n(&chosen, &id, fastest, false, __ATOMIC_RELAXED,
                                        __ATOMIC_RELAXED)) {
            id = fastest;
        }
    }
    return (lwc_backend_id)id;
}
#endif

const char *lwc_backend_name(size_t rank) {
    const size_t first = fastest_backend();
    return rank < LWC_BACKEND_COUNT - first ? names[first + rank] : NULL;
}

static bool is_same_text(const char *a, const char *b) {
    for (; *a != 0 && *a == *b; a++, b++) {
    }
    return *a == *b;
}

lwc_status lwc_backend_select(const char *name) {
    for (unsigned id = fastest_backend(); name && id < LWC_BACKEND_COUNT; id++) {
        if (is_same_text(names[id], name)) {
#if LWC_CHOOSES_AT_RUN_TIME
            __atomic_store_n(&chosen, id, __ATOMIC_RELAXED);
#endif
            return LWC_OK;
        }
    }
    return LWC_ERR_UNAVAILABLE;
}
