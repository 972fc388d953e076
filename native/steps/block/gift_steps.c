/* The bare cipher. Its `state` is the expanded key. */
#include "step.h"

/* The input is the raw key. */
STEP(cipher_start) {
    lwc_gift128_key_init(&window.state.gift, window.data);
    return LWC_OK;
}

STEP(encrypt_blocks) {
    const size_t count = in_len / LWC_BLOCK_BYTES;
    return outcome(lwc_gift128_encrypt(window.data, window.data, count, &window.state.gift),
                   in_len);
}

STEP(encrypt_sliced) {
    const size_t count = in_len / LWC_BLOCK_BYTES;
    return outcome(lwc_gift128_encrypt_sliced(window.data, window.data, count, &window.state.gift),
                   in_len);
}
