/* What the common exports need to know of the sponges. */
#ifndef LWC_WASM_FAMILY_H
#define LWC_WASM_FAMILY_H

#include <lwc/cyclist.h>

#include "sponge/mode.h"
#include "stream/format.h"

/* All families have functions of the same names. */
#define MODE(name) lwc_sponge_##name

typedef lwc_sponge_instance mode_instance;
typedef lwc_sponge_backend mode_backend;
typedef lwc_sponge_key mode_key;

typedef union {
    lwc_sponge_state message;
    lwc_cyclist cyclist;
} window_state;

enum { NONCE_BYTES = LWC_SPONGE_NONCE_BYTES, GROUP_SIZE = LWC_MAX_LANES };

/* An expanded key as TypeScript keeps it, which suits every back end. */
enum { STORED_KEY_BYTES = sizeof(((mode_key *)0)->raw) };

static inline uint8_t *stored_part(mode_key *key) {
    return key->raw;
}

static inline size_t tag_bytes(const mode_instance *instance) {
    (void)instance;
    return LWC_SPONGE_TAG_BYTES;
}

#include "fixed_lengths.h"

static inline const mode_key *key_of_stream(const lwc_stream_keys *keys) {
    return &keys->key.sponge;
}

#endif
