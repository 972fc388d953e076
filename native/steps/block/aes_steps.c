/* The bare cipher. Its `state` is the expanded key. */
#include "step.h"

/* The input is the raw key. */
STEP(cipher_start) {
    lwc_aes128_key_init(&window.state.aes, window.data);
    return LWC_OK;
}

STEP(encrypt_blocks) {
    const size_t count = in_len / LWC_BLOCK_BYTES;
    return outcome(lwc_aes128_encrypt(window.data, window.data, count, &window.state.aes), in_len);
}

STEP(decrypt_blocks) {
    const size_t count = in_len / LWC_BLOCK_BYTES;
    return outcome(lwc_aes128_decrypt(window.data, window.data, count, &window.state.aes), in_len);
}
