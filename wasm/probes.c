/* Exports for the tests and the benchmark. The library never calls them. */
#include "window.h"

/* The set of kernels that ran since the last call. */
EXPORT(take_kernels_run) unsigned take_kernels_run(void) {
    const unsigned kernels = lwc_kernels_run;
    lwc_kernels_run = 0;
    return kernels;
}

/* Call one kernel of a back end `calls` times on the batch in `data`. Returns its width. */
EXPORT(permute) size_t permute(size_t cipher_index, size_t rung, size_t calls) {
    const lwc_kernel *const kernel = ciphers[cipher_index].backend->rungs[rung].kernel;
    for (size_t i = 0; i < calls; i++) {
        kernel->permute(window.data);
    }
    return kernel->width;
}
