/* The indices are repeated in ts/block/algorithms.ts. After an AEAD with a short nonce comes the
 * form that `seal` and `open` take.
 */
#include "window.h"

#define ON_AES(...) {&(const mode_instance){__VA_ARGS__}, LWC_AES_LADDERS, NULL}

const cipher ciphers[] = {
    ON_AES(&lwc_sundae, 12, 0, 0),
    ON_AES(&lwc_colm, 8, 0, 127),
    ON_AES(&lwc_colm, 8, SEAL_BYTES - 8, 127),
    ON_AES(&lwc_colm, 8, 0, 0),
    ON_AES(&lwc_colm, 8, SEAL_BYTES - 8, 0),
};

/* COLM in slices. This makes `state` from `key` and the nonce in `data`. */
EXPORT(colm_start) lwc_status colm_start(size_t cipher_index) {
    const mode_key key = load_key(cipher_index, window.key);
    return lwc_block_encrypt_start(&window.state.colm, window.data, &key);
}

EXPORT(colm_add_ad) lwc_status colm_add_ad(size_t len) {
    return lwc_block_add_ad(&window.state.colm, window.data, len);
}

/* `len` bytes of the message, whose input begins at data[in_at] and whose output at data[0]. */
EXPORT(colm_text) lwc_status colm_text(bool decrypts, size_t in_at, size_t len, bool ends) {
    lwc_block_state *const s = &window.state.colm;
    const uint8_t *const in = window.data + in_at;
    if (!decrypts) {
        lwc_colm_encrypt_text(&s->progress, &s->key, window.data, in, len, ends);
        return LWC_OK;
    }
    return lwc_colm_decrypt_text(&s->progress, &s->key, window.data, in, len, ends) ? LWC_OK
                                                                                    : LWC_ERR_AUTH;
}

/* The bare cipher. The raw key is in `data`, and the expanded one is the `state`. */
EXPORT(cipher_start) void cipher_start(void) {
    lwc_aes128_key_init(&window.state.aes, window.data);
}

/* In place, on `data`. */
EXPORT(encrypt_blocks) lwc_status encrypt_blocks(size_t count) {
    return lwc_aes128_encrypt(window.data, window.data, count, &window.state.aes);
}

EXPORT(decrypt_blocks) lwc_status decrypt_blocks(size_t count) {
    return lwc_aes128_decrypt(window.data, window.data, count, &window.state.aes);
}
