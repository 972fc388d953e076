/* The ladders, as the modes use them. */
#ifndef LWC_BACKEND_H
#define LWC_BACKEND_H

#include "../arch/ladder.h"

/* The types of a key's `backend`. */
typedef lwc_ladder lwc_backend;
typedef lwc_duplex_ladder lwc_sponge_backend;
typedef lwc_cipher_ladder lwc_cipher_backend;

/* The most messages that share a batch. Beyond 128 they would cost more stack than they save. */
#define LWC_MAX_GROUP (LWC_MAX_WIDTH < 128 ? LWC_MAX_WIDTH : 128)

/* The first of a primitive's LWC_..._LADDERS that the chosen back end allows. */
#if LWC_CHOOSES_AT_RUN_TIME
const lwc_ladder *lwc_choose_ladder(const lwc_ladder *ladder);
const lwc_duplex_ladder *lwc_choose_duplex_ladder(const lwc_duplex_ladder *ladder);
const lwc_cipher_ladder *lwc_choose_cipher_ladder(const lwc_cipher_ladder *ladder);
#else
static inline const lwc_ladder *lwc_choose_ladder(const lwc_ladder *ladder) {
    return ladder;
}

static inline const lwc_duplex_ladder *lwc_choose_duplex_ladder(const lwc_duplex_ladder *ladder) {
    return ladder;
}

static inline const lwc_cipher_ladder *lwc_choose_cipher_ladder(const lwc_cipher_ladder *ladder) {
    return ladder;
}
#endif

/* Permute `count` blocks in place. The buffer must have room up to the next multiple
 * of the widest kernel, for a batch that is only partly full; one block needs no more.
 */
void lwc_permute_blocks(const lwc_backend *backend, uint8_t *blocks, size_t count,
                        size_t block_bytes, lwc_mark mark);

#ifdef LWC_TRACE_KERNELS
/* The lwc_kernel_id of each kernel that has run, so that tests need not trust a label. A build with
 * threads makes its storage _Thread_local.
 */
#ifndef LWC_TRACE_STORAGE
#define LWC_TRACE_STORAGE
#endif
extern LWC_TRACE_STORAGE unsigned lwc_kernels_run;
#endif

static inline void lwc_trace_kernel(lwc_kernel_id id) {
#ifdef LWC_TRACE_KERNELS
    lwc_kernels_run |= id;
#else
    (void)id;
#endif
}

#endif
