/* The only memory, besides the stack, that ever holds a secret. It is all zero between
 * calls: TypeScript fills it, calls one export, reads the result and calls `wipe`.
 */
#ifndef LWC_WASM_WINDOW_H
#define LWC_WASM_WINDOW_H

#include "ciphers.h"

#define EXPORT(name) __attribute__((export_name(#name)))

/* An expanded key as TypeScript keeps it: the masks alone, which suit every back end. */
enum { STORED_KEY_BYTES = sizeof(((lwc_elephant_key *)0)->masks) };

typedef struct {
    uint8_t key[STORED_KEY_BYTES];
    lwc_elephant_state state;
    _Alignas(64) uint8_t data[96 * 1024];
} window_layout;

extern window_layout window;

static inline lwc_elephant_key load_key(size_t cipher_index, const uint8_t *stored) {
    lwc_elephant_key key;
    key.instance = ciphers[cipher_index].instance;
    key.backend = ciphers[cipher_index].backend;
    lwc_copy(key.masks, stored, STORED_KEY_BYTES);
    return key;
}

#endif
