/* Chooses among the back ends of this build. */
#include <lwc/dispatch.h>

#include "backend.h"

#if LWC_HAS_X86
#include "x86/features.h"
#elif LWC_HAS_NEON
#include "neon/features.h"
#endif

typedef struct {
    const char *name;
    /* NULL if it needs nothing of the processor. */
    bool (*can_run)(void);
    lwc_backend_id id;
    /* Whether AES takes the processor's own instructions, if it has them. */
    bool allows_aes;
} choice;

/* Fastest first. The last one runs everywhere. */
static const choice choices[] = {
#if LWC_HAS_X86
    {"avx512", has_avx512, LWC_AVX512, true},
    {"avx2", has_avx2, LWC_AVX2, true},
    {"aes-ni", has_aes, LWC_SIMD128, true},
    {"ssse3", has_ssse3, LWC_SIMD128, false},
#if LWC_OFFERS_4X4
    {"simd128-4x4", has_ssse3, LWC_SIMD128_4X4, false},
#endif
#elif LWC_HAS_NEON
    {"neon-sha3", has_sha3, LWC_NEON_SHA3, true},
    {"neon-aes", has_aes, LWC_SIMD128, true},
    {"neon", NULL, LWC_SIMD128, false},
#elif LWC_HAS_WASM_SIMD
    {"simd128", NULL, LWC_SIMD128, false},
#endif
#if LWC_OFFERS_SCALAR
    {"scalar", NULL, LWC_SCALAR, false},
#endif
#if LWC_OFFERS_SCALAR32
    {"scalar32", NULL, LWC_SCALAR32, false},
#endif
#if LWC_MAX_WIDTH == 1
    {"compact", NULL, LWC_COMPACT, false},
#endif
};

/* Among those that this processor runs. NULL after the last. */
static const choice *choice_at(size_t rank) {
    for (size_t i = 0; i < sizeof choices / sizeof *choices; i++) {
        if ((!choices[i].can_run || choices[i].can_run()) && rank-- == 0) {
            return &choices[i];
        }
    }
    return NULL;
}

#if LWC_CHOOSES_AT_RUN_TIME
/* An lwc_backend_id and these flags, in one word because asking the processor is slow. Relaxed
 * accesses are enough: all that it leads to is constant.
 */
static unsigned chosen;
enum { ID_BITS = 0xFF, IS_CHOSEN = 0x100, USES_AES = 0x200 };

static unsigned word_for(const choice *wanted) {
    unsigned word = wanted->id | IS_CHOSEN;
#if LWC_HAS_AES_KERNELS
    word |= wanted->allows_aes && has_aes() ? USES_AES : 0;
#endif
    return word;
}

static unsigned chosen_word(void) {
    unsigned word = __atomic_load_n(&chosen, __ATOMIC_RELAXED);
    if (word == 0) {
        /* Exchanged, not stored, so that it cannot undo another thread's selection. */
        const unsigned fastest = word_for(choice_at(0));
        if (__atomic_compare_exchange_n(&chosen, &word, fastest, false, __ATOMIC_RELAXED,
                                        __ATOMIC_RELAXED)) {
            word = fastest;
        }
    }
    return word;
}

lwc_backend_id lwc_chosen_backend(void) {
    return (lwc_backend_id)(chosen_word() & ID_BITS);
}

bool lwc_uses_aes_instructions(void) {
    return (chosen_word() & USES_AES) != 0;
}
#endif

const char *lwc_backend_name(size_t rank) {
    const choice *const found = choice_at(rank);
    return found ? found->name : NULL;
}

static bool is_same_text(const char *a, const char *b) {
    for (; *a != 0 && *a == *b; a++, b++) {
    }
    return *a == *b;
}

lwc_status lwc_backend_select(const char *name) {
    for (size_t i = 0; name && i < sizeof choices / sizeof *choices; i++) {
        if (is_same_text(choices[i].name, name) && (!choices[i].can_run || choices[i].can_run())) {
#if LWC_CHOOSES_AT_RUN_TIME
            __atomic_store_n(&chosen, word_for(&choices[i]), __ATOMIC_RELAXED);
#endif
            return LWC_OK;
        }
    }
    return LWC_ERR_UNAVAILABLE;
}
