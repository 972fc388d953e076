/* A back end is a ladder of kernels for one permutation. */
#ifndef LWC_BACKEND_H
#define LWC_BACKEND_H

#include "duplex.h"
#include "kernel.h"

/* The widest batch in this build. It sizes the queue, and with it the stack. */
#ifndef LWC_MAX_WIDTH
#define LWC_MAX_WIDTH                                                                              \
    (LWC_SIZE_PROFILE ? 1 : LWC_HAS_X86 ? 512 : LWC_HAS_SIMD128 ? 128 : LWC_HAS_WORD64 ? 64 : 32)
#endif

/* The most messages that share a batch. Beyond 128 they would cost more stack than they save. */
#define LWC_MAX_GROUP (LWC_MAX_WIDTH < 128 ? LWC_MAX_WIDTH : 128)

/* Tests also ask for the back ends that this target would never choose. */
#ifndef LWC_EVERY_BACKEND
#define LWC_EVERY_BACKEND 0
#endif

#define LWC_OFFERS_4X4 (LWC_HAS_WASM_SIMD || (LWC_HAS_X86 && LWC_EVERY_BACKEND))
#define LWC_OFFERS_SCALAR (LWC_MAX_WIDTH > 1 && LWC_HAS_WORD64 && (!LWC_HAS_SIMD128 || LWC_HAS_X86))
#define LWC_OFFERS_SCALAR32                                                                        \
    (LWC_MAX_WIDTH > 1 && (!LWC_HAS_WORD64 || (LWC_EVERY_BACKEND && !LWC_HAS_NEON)))

#define LWC_HAS_AES_KERNELS (LWC_HAS_X86 || LWC_HAS_NEON)

/* The back ends of this build, fastest first. */
typedef enum {
#if LWC_HAS_X86
    LWC_AVX512,
    LWC_AVX2,
#elif LWC_HAS_NEON
    LWC_NEON_SHA3,
#endif
#if LWC_HAS_SIMD128
    LWC_SIMD128,
#endif
#if LWC_OFFERS_4X4
    LWC_SIMD128_4X4,
#endif
#if LWC_OFFERS_SCALAR
    LWC_SCALAR,
#endif
#if LWC_OFFERS_SCALAR32
    LWC_SCALAR32,
#endif
#if LWC_MAX_WIDTH == 1
    LWC_COMPACT,
#endif
    LWC_BACKEND_COUNT
} lwc_backend_id;

/* Microcontrollers have one back end, and so no state. */
#if LWC_HAS_X86 || LWC_HAS_NEON || LWC_EVERY_BACKEND
#define LWC_CHOOSES_AT_RUN_TIME 1
lwc_backend_id lwc_chosen_backend(void);
bool lwc_uses_aes_instructions(void);
#else
#define LWC_CHOOSES_AT_RUN_TIME 0
static inline lwc_backend_id lwc_chosen_backend(void) {
    return (lwc_backend_id)0;
}
#endif

typedef struct {
    const lwc_kernel *kernel;
    /* With fewer blocks in hand than this, the rungs below are faster. */
    size_t min_blocks;
} lwc_rung;

typedef struct lwc_backend {
    /* Widest first. Each width divides the one above, and the last rung takes one block. */
    lwc_rung rungs[LWC_MAX_WIDTH > 1 ? 3 : 1];
    /* From this many blocks on, the first rung's fused loops repay their set-up. */
    size_t fused_min_blocks;
} lwc_backend;

extern const lwc_backend lwc_delirium_backends[LWC_BACKEND_COUNT];
extern const lwc_backend lwc_dumbo_backends[LWC_BACKEND_COUNT];
extern const lwc_backend lwc_jumbo_backends[LWC_BACKEND_COUNT];
extern const lwc_backend lwc_jumbo192_backends[LWC_BACKEND_COUNT];

/* Widest first. A kernel runs only when there is a message for each of its lanes. */
typedef struct lwc_sponge_backend {
    const lwc_duplex_kernel *kernels[LWC_HAS_SIMD128 ? 2 : 1];
} lwc_sponge_backend;

extern const lwc_sponge_backend lwc_xoodyak_backends[LWC_BACKEND_COUNT];
extern const lwc_sponge_backend lwc_ascon_aead128_backends[LWC_BACKEND_COUNT];

/* Permute `count` blocks in place. The buffer must have room up to the next multiple
 * of the widest kernel, for a batch that is only partly full; one block needs no more.
 */
void lwc_permute_blocks(const lwc_backend *backend, uint8_t *blocks, size_t count,
                        size_t block_bytes);

#ifdef LWC_TRACE_KERNELS
/* The lwc_kernel_id of each kernel that has run, so that tests need not trust a label. */
extern unsigned lwc_kernels_run;
#endif

static inline void lwc_trace_kernel(lwc_kernel_id id) {
#ifdef LWC_TRACE_KERNELS
    lwc_kernels_run |= id;
#else
    (void)id;
#endif
}

#endif
