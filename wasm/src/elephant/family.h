/* What the common exports need to know of Elephant. */
#ifndef LWC_WASM_FAMILY_H
#define LWC_WASM_FAMILY_H

#include "elephant/mode.h"
#include "stream/format.h"

/* All families have functions of the same names. */
#define MODE(name) lwc_elephant_##name

typedef lwc_elephant_instance mode_instance;
typedef lwc_backend mode_backend;
typedef lwc_elephant_key mode_key;

typedef union {
    lwc_elephant_state message;
} window_state;

enum { NONCE_BYTES = LWC_ELEPHANT_NONCE_BYTES, GROUP_SIZE = LWC_MAX_WIDTH };

/* An expanded key as TypeScript keeps it, which suits every back end. */
enum { STORED_KEY_BYTES = sizeof(((mode_key *)0)->masks) };

static inline uint8_t *stored_part(mode_key *key) {
    return key->masks;
}

static inline size_t tag_bytes(const mode_instance *instance) {
    return instance->tag_bytes;
}

#include "fixed_lengths.h"

static inline const mode_key *key_of_stream(const lwc_stream_keys *keys) {
    return &keys->key.elephant;
}

#endif
