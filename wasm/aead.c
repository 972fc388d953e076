/* An AEAD on the window. ts/engine.ts is the caller, and checks every length. */
#include "window.h"

/* The raw key is in `data`; the expanded one goes to `key`. */
EXPORT(expand_key) void expand_key(size_t cipher_index) {
    mode_key key;
    MODE(key_init)(&key, window.data, ciphers[cipher_index].instance,
                   ciphers[cipher_index].backend);
    lwc_copy(window.key, stored_part(&key), sizeof window.key);
}

/* A whole message, in place. `data` holds the nonce, `len` bytes of text, the tag or
 * room for it, and the associated data.
 */
EXPORT(encrypt) lwc_status encrypt(size_t cipher_index, size_t len, size_t ad_len) {
    const mode_key key = load_key(cipher_index, window.key);
    uint8_t *const text = window.data + NONCE_BYTES;
    const uint8_t *const ad = text + len + tag_bytes(key.instance);
    return MODE(encrypt)(text, text, len, ad, ad_len, window.data, &key);
}

EXPORT(decrypt) lwc_status decrypt(size_t cipher_index, size_t len, size_t ad_len) {
    const mode_key key = load_key(cipher_index, window.key);
    uint8_t *const text = window.data + NONCE_BYTES;
    const size_t ciphertext_len = len + tag_bytes(key.instance);
    return MODE(decrypt)(text, text, ciphertext_len, text + ciphertext_len, ad_len, window.data,
                         &key);
}

/* A message in slices. These make `state` from `key` and the nonce in `data`. */
EXPORT(encrypt_start) lwc_status encrypt_start(size_t cipher_index) {
    const mode_key key = load_key(cipher_index, window.key);
    return MODE(encrypt_start)(&window.state.message, window.data, &key);
}

EXPORT(decrypt_start) lwc_status decrypt_start(size_t cipher_index) {
    const mode_key key = load_key(cipher_index, window.key);
    return MODE(decrypt_start)(&window.state.message, window.data, &key);
}

/* The steps that follow work on `state` and, in place, on `data`. */
EXPORT(add_ad) lwc_status add_ad(size_t len) {
    return MODE(add_ad)(&window.state.message, window.data, len);
}

EXPORT(encrypt_update) lwc_status encrypt_update(size_t len) {
    return MODE(encrypt_update)(&window.state.message, window.data, window.data, len);
}

EXPORT(encrypt_finish) lwc_status encrypt_finish(void) {
    return MODE(encrypt_finish)(&window.state.message, window.data);
}

EXPORT(verify) lwc_status verify(void) {
    return MODE(verify)(&window.state.message, window.data);
}

EXPORT(decrypt_update) lwc_status decrypt_update(size_t len) {
    return MODE(decrypt_update)(&window.state.message, window.data, window.data, len);
}
