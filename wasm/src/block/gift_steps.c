/* The indices are repeated in ts/block/algorithms.ts. After an AEAD with a short nonce comes the
 * form that `seal` and `open` take.
 */
#include "window.h"

#define SUNDAE(nonce, extra)                                                                       \
    {&(const mode_instance){&lwc_sundae, nonce, extra, 0}, LWC_GIFT_LADDERS, NULL}

const cipher ciphers[] = {
    SUNDAE(0, 0),  SUNDAE(0, SEAL_BYTES), SUNDAE(8, 0), SUNDAE(8, SEAL_BYTES - 8),
    SUNDAE(12, 0), SUNDAE(16, 0),
};

/* The bare cipher. The raw key is in `data`, and the expanded one is the `state`. */
EXPORT(cipher_start) void cipher_start(void) {
    lwc_gift128_key_init(&window.state.gift, window.data);
}

/* In place, on `data`. */
EXPORT(encrypt_blocks) lwc_status encrypt_blocks(size_t count) {
    return lwc_gift128_encrypt(window.data, window.data, count, &window.state.gift);
}

EXPORT(encrypt_sliced) lwc_status encrypt_sliced(size_t count) {
    return lwc_gift128_encrypt_sliced(window.data, window.data, count, &window.state.gift);
}
