/* What only Elephant can do: authenticate without decrypting, and share a message out. */
#include "window.h"

EXPORT(add_ciphertext) lwc_status add_ciphertext(size_t len) {
    return lwc_elephant_add_ciphertext(&window.state.message, window.data, len);
}

EXPORT(seek) lwc_status seek(size_t block_index) {
    return lwc_elephant_seek(&window.state.message, block_index);
}

EXPORT(fork) lwc_status fork_state(size_t block_index) {
    return lwc_elephant_fork(&window.state.message, block_index);
}

/* The other state is in `data`. */
EXPORT(merge) lwc_status merge(void) {
    lwc_elephant_state part;
    lwc_copy(&part, window.data, sizeof part);
    lwc_elephant_merge(&window.state.message, &part);
    return LWC_OK;
}

/* For the benchmark: call one kernel `calls` times on the batch in `data`. Returns its width. */
EXPORT(permute) size_t permute(size_t cipher_index, size_t rung, size_t calls) {
    const lwc_kernel *const kernel = ciphers[cipher_index].backend->rungs[rung].kernel;
    for (size_t i = 0; i < calls; i++) {
        kernel->permute(window.data);
    }
    return kernel->width;
}
