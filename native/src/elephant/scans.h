/* A long run of one message, on a kernel that takes its blocks in the order in which they lie.
 * kernel.h explains scans.
 */
#ifndef LWC_ELEPHANT_SCANS_H
#define LWC_ELEPHANT_SCANS_H

#include "../backend.h"
#include "instance.h"

#if LWC_HAS_SCANS
/* How many of the first `count` blocks should be scanned: none, or all but too few for a batch. */
static inline size_t lwc_blocks_to_scan(const lwc_backend *backend, size_t count) {
    const lwc_rung *const widest = backend->rungs;
    if (!widest->kernel->scans || count < backend->fused_min_blocks) {
        return 0;
    }
    const size_t rest = count % widest->kernel->width;
    return rest < widest->min_blocks ? count - rest : count;
}

/* It adds E(mask, block) to `sum` for each block, or, without a sum, keystream to the text. */
typedef struct {
    const lwc_elephant_instance *instance;
    const lwc_kernel *kernel;
    /* It is left at the first unused one. */
    uint8_t *mask;
    const uint8_t *in;
    /* Of `in`. If that leaves the last block short, a sum pads it. */
    size_t len;
    size_t blocks;

    uint8_t *sum;
    uint8_t *out;
    const uint8_t *nonce_block;
} lwc_scan_run;

/* It wipes the stack that it used. */
void lwc_scan(const lwc_scan_run *run, lwc_mark mark);
#endif

#endif
