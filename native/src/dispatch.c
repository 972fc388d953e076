/* Chooses among the back ends and ladders that the processor lists. arch/ladder.h has the
 * contract, and arch/target.h the processors.
 */
#include <lwc/dispatch.h>

#include "backend.h"

static lwc_features present_features(void) {
    lwc_features present = LWC_FEATURE_WORD64 | LWC_FEATURE_X16;
#if LWC_DETECTS_FEATURES
    present |= lwc_detect_features();
#endif
    return present;
}

/* Among those that run with `present`. NULL after the last. */
static const lwc_named_backend *backend_at(size_t rank, lwc_features present) {
    for (const lwc_named_backend *each = LWC_BACKENDS; each;
         each = each->name ? each + 1 : each->more) {
        if (each->name && (each->needs & ~present) == 0 && rank-- == 0) {
            return each;
        }
    }
    return NULL;
}

#if LWC_CHOOSES_AT_RUN_TIME
/* What the chosen back end does without, kept because asking the processor is slow. That includes
 * every unnamed bit, so 0 means that none is chosen yet. Relaxed accesses are enough: all that it
 * leads to is constant.
 */
static lwc_features forgone;

LWC_NOINLINE lwc_features choose_fastest(void) {
    const lwc_features present = present_features();
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): the last back end needs nothing. */
    const lwc_features fastest = ~(backend_at(0, present)->allows & present);
#if __GCC_ATOMIC_INT_LOCK_FREE == 2
    /* Exchanged, not stored, so that it cannot undo another thread's selection. */
    lwc_features selected = 0;
    return __atomic_compare_exchange_n(&forgone, &selected, fastest, false, __ATOMIC_RELAXED,
                                       __ATOMIC_RELAXED)
               ? fastest
               : selected;
#else
    /* Only the tests choose on a processor with no such exchange, and they have one thread. */
    return forgone = fastest;
#endif
}

LWC_ALWAYS_INLINE lwc_features forgone_features(void) {
    const lwc_features features = __atomic_load_n(&forgone, __ATOMIC_RELAXED);
    return features != 0 ? features : choose_fastest();
}

const lwc_ladder *lwc_choose_ladder(const lwc_ladder *ladder) {
    const lwc_features lacking = ladder->needs ? forgone_features() : 0;
    while (ladder->needs & lacking) {
        ladder = ladder->otherwise ? ladder->otherwise : ladder + 1;
    }
    return ladder;
}

const lwc_duplex_ladder *lwc_choose_duplex_ladder(const lwc_duplex_ladder *ladder) {
    const lwc_features lacking = ladder->needs ? forgone_features() : 0;
    while (ladder->needs & lacking) {
        ladder = ladder->otherwise ? ladder->otherwise : ladder + 1;
    }
    return ladder;
}

const lwc_cipher_ladder *lwc_choose_cipher_ladder(const lwc_cipher_ladder *ladder) {
    const lwc_features lacking = ladder->needs ? forgone_features() : 0;
    while (ladder->needs & lacking) {
        ladder = ladder->otherwise ? ladder->otherwise : ladder + 1;
    }
    return ladder;
}
#endif

const char *lwc_backend_name(size_t rank) {
    const lwc_named_backend *const found = backend_at(rank, present_features());
    return found ? found->name : NULL;
}

static bool is_same_text(const char *a, const char *b) {
    for (; *a != 0 && *a == *b; a++, b++) {
    }
    return *a == *b;
}

lwc_status lwc_backend_select(const char *name) {
    const lwc_features present = present_features();
    for (size_t rank = 0;; rank++) {
        const lwc_named_backend *const each = backend_at(rank, present);
        if (!name || !each) {
            return LWC_ERR_UNAVAILABLE;
        }
        if (is_same_text(each->name, name)) {
#if LWC_CHOOSES_AT_RUN_TIME
            __atomic_store_n(&forgone, ~(each->allows & present), __ATOMIC_RELAXED);
#endif
            return LWC_OK;
        }
    }
}
