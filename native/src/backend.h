/* A back end is a ladder of kernels for one permutation. */
#ifndef LWC_BACKEND_H
#define LWC_BACKEND_H

#include "kernel.h"

/* The widest batch in this build. It sizes the queue, and with it the stack. */
#ifndef LWC_MAX_WIDTH
#define LWC_MAX_WIDTH (LWC_HAS_SIMD128 ? 128 : LWC_HAS_WORD64 ? 64 : 32)
#endif

typedef struct {
    const lwc_kernel *kernel;
    /* With fewer blocks in hand than this, the rungs below are faster. */
    size_t min_blocks;
} lwc_rung;

typedef struct lwc_backend {
    const char *name;
    /* Widest first. Each width divides the one above, and the last rung takes one block. */
    lwc_rung rungs[3];
    /* From this many blocks on, the first rung's fused loops repay their set-up. */
    size_t fused_min_blocks;
} lwc_backend;

extern const lwc_backend lwc_delirium_scalar, lwc_dumbo_scalar, lwc_jumbo_scalar;
extern const lwc_backend lwc_delirium_scalar32, lwc_dumbo_scalar32, lwc_jumbo_scalar32;

#if LWC_HAS_SIMD128
extern const lwc_backend lwc_delirium_simd128, lwc_dumbo_simd128, lwc_jumbo_simd128;
extern const lwc_backend lwc_delirium_simd128_4x4;
#endif

/* The fastest back end of this target. */
const lwc_backend *lwc_delirium_backend(void);
const lwc_backend *lwc_dumbo_backend(void);
const lwc_backend *lwc_jumbo_backend(void);

/* Permute `count` blocks in place. The buffer must have room up to the next multiple
 * of the widest kernel, for a batch that is only partly full.
 */
void lwc_permute_blocks(const lwc_backend *backend, uint8_t *blocks, size_t count,
                        size_t block_bytes);

#ifdef LWC_TRACE_KERNELS
/* The lwc_kernel_id of each kernel that has run, so that tests need not trust a label. */
extern unsigned lwc_kernels_run;
#endif

static inline void lwc_trace_kernel(const lwc_kernel *kernel) {
#ifdef LWC_TRACE_KERNELS
    lwc_kernels_run |= kernel->id;
#else
    (void)kernel;
#endif
}

#endif
