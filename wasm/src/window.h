/* The only memory, besides the stack, that ever holds a secret. It is all zero between
 * calls: TypeScript fills it, calls one export, reads the result and calls `wipe`.
 */
#ifndef LWC_WASM_WINDOW_H
#define LWC_WASM_WINDOW_H

/* From the folder of the module's mode. */
#include "family.h"

#define EXPORT(name) __attribute__((export_name(#name)))

/* An algorithm on one back end. TypeScript names it by its index in `ciphers`. */
typedef struct {
    const mode_instance *instance;
    const mode_backend *backend;
    /* NULL if it has no streams. */
    const lwc_stream_algorithm *stream;
} cipher;

extern const cipher ciphers[];

/* The most input that one call takes. Many messages need as much again for their results. */
#ifndef DATA_BYTES
#define DATA_BYTES (96 * 1024)
#endif

typedef struct {
    /* Not on the stack, which even the shortest call has to wipe. */
    struct {
        lwc_message messages[GROUP_SIZE];
        mode_key keys[GROUP_SIZE];
    } group;
    uint8_t key[STORED_KEY_BYTES];
    window_state state;
    _Alignas(64) uint8_t data[2 * DATA_BYTES];
} window_layout;

extern window_layout window;

static inline mode_key load_key(size_t cipher_index, const uint8_t *stored) {
    mode_key key;
    key.instance = ciphers[cipher_index].instance;
    key.backend = ciphers[cipher_index].backend;
    lwc_copy(stored_part(&key), stored, STORED_KEY_BYTES);
    return key;
}

#endif
