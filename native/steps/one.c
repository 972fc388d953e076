/* A whole message, in place. `data` holds the stored key, the nonce, `len` bytes of text, its tags
 * or room for them, and the associated data.
 */
#include "step.h"

EXPORT(run_whole)
lwc_status run_whole(size_t row, bool decrypts, size_t len, size_t ad_len, lwc_mark mark) {
    const lwc_aead *const aead = &aeads[row];
    const mode_key key = load_key(aead, window.data);
    uint8_t *const nonce = window.data + STORED_KEY_BYTES;
    uint8_t *const text = nonce + aead->nonce_bytes;
    const size_t ciphertext_len = lwc_aead_ciphertext_len(aead, len);
    const lwc_message message = {.out = text,
                                 .in = text,
                                 .in_len = decrypts ? ciphertext_len : len,
                                 .ad = text + ciphertext_len,
                                 .ad_len = ad_len,
                                 .nonce = nonce,
                                 .key = &key};
    return aead->mode->run_one(&message, decrypts, mark);
}
