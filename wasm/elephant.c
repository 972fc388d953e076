/* Elephant on the window. ts/engine.ts is the caller, and checks every length. */
#include "window.h"

enum { NONCE_BYTES = LWC_ELEPHANT_NONCE_BYTES };

/* The raw key is in `data`; the expanded one goes to `key`. */
EXPORT(expand_key) void expand_key(size_t cipher_index) {
    lwc_elephant_key key;
    lwc_elephant_key_init(&key, window.data, ciphers[cipher_index].instance,
                          ciphers[cipher_index].backend);
    lwc_copy(window.key, key.masks, sizeof window.key);
}

/* A whole message, in place. `data` holds the nonce, `len` bytes of text, the tag or
 * room for it, and the associated data.
 */
EXPORT(encrypt) lwc_status encrypt(size_t cipher_index, size_t len, size_t ad_len) {
    const lwc_elephant_key key = load_key(cipher_index, window.key);
    uint8_t *const text = window.data + NONCE_BYTES;
    const uint8_t *const ad = text + len + key.instance->tag_bytes;
    return lwc_elephant_encrypt(text, text, len, ad, ad_len, window.data, &key);
}

EXPORT(decrypt) lwc_status decrypt(size_t cipher_index, size_t len, size_t ad_len) {
    const lwc_elephant_key key = load_key(cipher_index, window.key);
    uint8_t *const text = window.data + NONCE_BYTES;
    const size_t ciphertext_len = len + key.instance->tag_bytes;
    return lwc_elephant_decrypt(text, text, ciphertext_len, text + ciphertext_len, ad_len,
                                window.data, &key);
}

/* A message in slices. These make `state` from `key` and the nonce in `data`. */
EXPORT(encrypt_start) lwc_status encrypt_start(size_t cipher_index) {
    const lwc_elephant_key key = load_key(cipher_index, window.key);
    return lwc_elephant_encrypt_start(&window.state, window.data, &key);
}

EXPORT(decrypt_start) lwc_status decrypt_start(size_t cipher_index) {
    const lwc_elephant_key key = load_key(cipher_index, window.key);
    return lwc_elephant_decrypt_start(&window.state, window.data, &key);
}

/* The steps that follow work on `state` and, in place, on `data`. */
EXPORT(add_ad) lwc_status add_ad(size_t len) {
    return lwc_elephant_add_ad(&window.state, window.data, len);
}

EXPORT(encrypt_update) lwc_status encrypt_update(size_t len) {
    return lwc_elephant_encrypt_update(&window.state, window.data, window.data, len);
}

EXPORT(encrypt_finish) lwc_status encrypt_finish(void) {
    return lwc_elephant_encrypt_finish(&window.state, window.data);
}

EXPORT(add_ciphertext) lwc_status add_ciphertext(size_t len) {
    return lwc_elephant_add_ciphertext(&window.state, window.data, len);
}

EXPORT(verify) lwc_status verify(void) {
    return lwc_elephant_verify(&window.state, window.data);
}

EXPORT(decrypt_update) lwc_status decrypt_update(size_t len) {
    return lwc_elephant_decrypt_update(&window.state, window.data, window.data, len);
}

EXPORT(seek) lwc_status seek(size_t block_index) {
    return lwc_elephant_seek(&window.state, block_index);
}

EXPORT(fork) lwc_status fork_state(size_t block_index) {
    return lwc_elephant_fork(&window.state, block_index);
}

/* The other state is in `data`. */
EXPORT(merge) lwc_status merge(void) {
    lwc_elephant_state part;
    lwc_copy(&part, window.data, sizeof part);
    lwc_elephant_merge(&window.state, &part);
    return LWC_OK;
}
