/* An AEAD on the window. ts/engine.ts is the caller, and checks every length. */
#include "window.h"

/* The raw key is in `data`; the expanded one goes to `key`. */
EXPORT(expand_key) void expand_key(size_t cipher_index) {
    mode_key key;
    MODE(key_init)(&key, window.data, ciphers[cipher_index].instance,
                   ciphers[cipher_index].backend);
    lwc_copy(window.key, stored_part(&key), sizeof window.key);
}

/* A whole message, in place. `data` holds the nonce, `len` bytes of text, its tags or
 * room for them, and the associated data.
 */
EXPORT(encrypt) lwc_status encrypt(size_t cipher_index, size_t len, size_t ad_len) {
    const mode_key key = load_key(cipher_index, window.key);
    uint8_t *const text = window.data + nonce_bytes(key.instance);
    const uint8_t *const ad = text + sealed_bytes(key.instance, len);
    return MODE(encrypt)(text, text, len, ad, ad_len, window.data, &key);
}

EXPORT(decrypt) lwc_status decrypt(size_t cipher_index, size_t len, size_t ad_len) {
    const mode_key key = load_key(cipher_index, window.key);
    uint8_t *const text = window.data + nonce_bytes(key.instance);
    const size_t ciphertext_len = sealed_bytes(key.instance, len);
    return MODE(decrypt)(text, text, ciphertext_len, text + ciphertext_len, ad_len, window.data,
                         &key);
}
