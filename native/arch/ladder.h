/* The contract between the dispatcher and a processor's cpu_NAME.c.
 *
 * A ladder says which of one primitive's kernels runs for how much work. A processor has an array
 * of ladders, fastest first, for each primitive that it improves. No table holds two primitives,
 * so a program links only those that it calls. docs/architecture.md says how the
 * thresholds are measured.
 *
 * A key keeps its ladder in its member `backend`, and the public headers fix the three tags.
 */
#ifndef LWC_LADDER_H
#define LWC_LADDER_H

#include "cipher.h"
#include "duplex.h"
#include "kernel.h"

/* A set of what a ladder may need, and a back end may allow. */
typedef unsigned lwc_features;

enum {
    /* These two are never absent. Only back ends for the tests do without them. */
    LWC_FEATURE_WORD64 = 1 << 0,
    LWC_FEATURE_X16 = 1 << 1,

    LWC_FEATURE_SIMD128 = 1 << 2,
    LWC_SHARED_FEATURES = LWC_FEATURE_WORD64 | LWC_FEATURE_X16 | LWC_FEATURE_SIMD128,

    /* The first of the bits that are a processor's to name. */
    LWC_OWN_FEATURE = 1 << 3,
};

/* With LWC_DETECTS_FEATURES: those that this machine has. It may be slow. */
lwc_features lwc_detect_features(void);

/* What <lwc/dispatch.h> lists, fastest first. An array of them ends in one with no name. */
typedef struct lwc_named_backend {
    const char *name;
    lwc_features needs;
    /* What its ladders may use, if the machine has it. */
    lwc_features allows;
    /* In the one with no name: the array that follows, if any. */
    const struct lwc_named_backend *more;
} lwc_named_backend;

/* Ends a ladder's initialiser. Without `features` the search goes on in the array `ladders`, or,
 * if that is NULL, at the next in this one. A build with no choice has only the first to take.
 */
#if LWC_CHOOSES_AT_RUN_TIME
#define LWC_NEEDS(features, ladders) .needs = (features), .otherwise = (ladders)
#else
#define LWC_NEEDS(features, ladders)
#endif

typedef struct {
    const lwc_kernel *kernel;
    /* With fewer blocks in hand than this, the rungs below are faster. */
    size_t min_blocks;
} lwc_rung;

typedef struct lwc_backend {
    /* Widest first. Each width divides the one above, and the last rung takes one block. */
    lwc_rung rungs[LWC_MAX_WIDTH > 1 ? 3 : 1];
    /* From this many blocks on, stripes, scans or fused loops on the first rung repay their
     * set-up. With 0 they never do.
     */
    size_t fused_min_blocks;
#if LWC_CHOOSES_AT_RUN_TIME
    lwc_features needs;
    const struct lwc_backend *otherwise;
#endif
} lwc_ladder;

typedef struct lwc_sponge_backend {
    /* Widest first. A kernel runs only when there is a message for each of its lanes. */
    const lwc_duplex_kernel *kernels[LWC_MAX_LANES];
#if LWC_CHOOSES_AT_RUN_TIME
    lwc_features needs;
    const struct lwc_sponge_backend *otherwise;
#endif
} lwc_duplex_ladder;

typedef struct lwc_cipher_backend {
    void (*expand)(uint32_t *schedule, const uint8_t *key, lwc_mark mark);
    const lwc_cipher_kernel *wide;
    /* With fewer blocks or chains in hand than this, the narrow kernel is faster. */
    size_t min_blocks;
    const lwc_cipher_kernel *narrow;
#if LWC_CHOOSES_AT_RUN_TIME
    lwc_features needs;
    const struct lwc_cipher_backend *otherwise;
#endif
} lwc_cipher_ladder;

/* Where each search begins, as the processor's cpu.h has named it. */
extern const lwc_named_backend LWC_BACKENDS[];
extern const lwc_ladder LWC_KECCAK200_LADDERS[], LWC_SPONGENT160_LADDERS[],
    LWC_SPONGENT176_LADDERS[], LWC_SPONGENT192_LADDERS[];
extern const lwc_duplex_ladder LWC_XOODOO_LADDERS[], LWC_ASCON_LADDERS[],
    LWC_ASCON128_V12_LADDERS[], LWC_ASCON128A_V12_LADDERS[];
extern const lwc_cipher_ladder LWC_AES_LADDERS[], LWC_GIFT_LADDERS[];

/* Where they may end. */
extern const lwc_named_backend lwc_portable_backends[];
extern const lwc_ladder lwc_portable_keccak200[], lwc_portable_spongent160[],
    lwc_portable_spongent176[], lwc_portable_spongent192[];
extern const lwc_duplex_ladder lwc_portable_xoodoo[], lwc_portable_ascon[],
    lwc_portable_ascon128_v12[], lwc_portable_ascon128a_v12[];
extern const lwc_cipher_ladder lwc_portable_aes[], lwc_portable_gift[];

#endif
