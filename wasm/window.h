/* The only memory, besides the stack, that ever holds a secret. It is all zero between
 * calls: TypeScript fills it, calls one export, reads the result and calls `wipe`.
 */
#ifndef LWC_WASM_WINDOW_H
#define LWC_WASM_WINDOW_H

#include "ciphers.h"

#define EXPORT(name) __attribute__((export_name(#name)))

/* An expanded key as TypeScript keeps it: the masks alone, which suit every back end. */
enum { STORED_KEY_BYTES = sizeof(((lwc_elephant_key *)0)->masks) };

/* The most input that one call takes. Many messages need as much again for their results. */
enum { DATA_BYTES = 96 * 1024 };

typedef struct {
    /* Not on the stack, which even the shortest call has to wipe. */
    struct {
        lwc_message messages[LWC_MAX_WIDTH];
        lwc_elephant_key keys[LWC_MAX_WIDTH];
    } group;
    uint8_t key[STORED_KEY_BYTES];
    lwc_elephant_state state;
    _Alignas(64) uint8_t data[2 * DATA_BYTES];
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
