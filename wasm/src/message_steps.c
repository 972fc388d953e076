/* A message in slices, for Elephant and the sponges. ts/sliced.ts is the caller. */
#include "window.h"

/* These make `state` from `key` and the nonce in `data`. */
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
