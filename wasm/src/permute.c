/* An export for the benchmark. The library never calls it. */
#include "window.h"

/* Calls one kernel `calls` times on the batch in `data`, and returns its width. */
EXPORT(permute) size_t permute(size_t row, size_t rung, size_t calls) {
    const lwc_ladder *const ladder = aeads[row].ladder;
    const lwc_kernel *const kernel = ladder->rungs[rung].kernel;
    for (size_t i = 0; i < calls; i++) {
        kernel->permute(window.data, (lwc_mark){});
    }
    return kernel->width;
}
