#include "backend.h"

#ifdef LWC_TRACE_KERNELS
LWC_TRACE_STORAGE unsigned lwc_kernels_run;
#endif

void lwc_permute_blocks(const lwc_backend *backend, uint8_t *blocks, size_t count,
                        size_t block_bytes, lwc_mark mark) {
    const lwc_rung *rung = backend->rungs;
    while (count > 0) {
        while (LWC_MAX_WIDTH > 1 && count < rung->min_blocks) {
            rung++;
        }
        const size_t width = LWC_MAX_WIDTH > 1 ? rung->kernel->width : 1;
        const size_t taken = count < width ? count : width;
        if (!LWC_CALLER_WIPES_STACK && taken < width) {
            /* Blocks never mix, but the spare ones must not be read uninitialised. */
            lwc_zero(blocks + taken * block_bytes, (width - taken) * block_bytes);
        }
        lwc_trace_kernel(rung->kernel->id);
        rung->kernel->permute(blocks, mark);
        blocks += taken * block_bytes;
        count -= taken;
    }
}
