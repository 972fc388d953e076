/* An export for the tests. The library never calls it. */
#include "window.h"

/* The set of kernels that ran since the last call. */
EXPORT(take_kernels_run) unsigned take_kernels_run(void) {
    const unsigned kernels = lwc_kernels_run;
    lwc_kernels_run = 0;
    return kernels;
}
