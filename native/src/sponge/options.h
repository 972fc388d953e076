/* Ascon-AEAD128's options, around the plain mode. <lwc/ascon_options.h> has the contracts. */
#ifndef LWC_SPONGE_OPTIONS_H
#define LWC_SPONGE_OPTIONS_H

#include <lwc/ascon_options.h>

#include "mode.h"

enum {
    LWC_MIN_TAG_BYTES = LWC_ASCON_OPTIONS_MIN_TAG_BYTES,
    LWC_TAG_LENGTH_COUNT = LWC_ASCON_OPTIONS_MAX_TAG_BYTES - LWC_MIN_TAG_BYTES + 1,
};

/* A key points to its options, so that no length comes from the bytes that JavaScript stores. */
typedef struct lwc_options_instance {
    uint8_t key_bytes;
    uint8_t tag_bytes;
} lwc_options_instance;

/* Every tag length in rising order, and then the same with nonce masking. */
extern const lwc_options_instance lwc_options_instances[2 * LWC_TAG_LENGTH_COUNT];

lwc_status lwc_options_key_init(lwc_ascon_options_key *key, const uint8_t *raw, size_t raw_len,
                                size_t tag_len, const lwc_sponge_backend *backend, lwc_mark mark);

lwc_status lwc_options_run_many(lwc_message *messages, size_t count, lwc_direction direction,
                                lwc_mark mark);

/* After it, the plain mode's functions take the pieces. */
lwc_status lwc_options_start(lwc_sponge_state *state, const uint8_t *nonce,
                             const lwc_ascon_options_key *key, lwc_direction direction,
                             lwc_mark mark);

lwc_status lwc_options_encrypt_start(lwc_ascon_options_state *state, const uint8_t *nonce,
                                     const lwc_ascon_options_key *key, lwc_mark mark);
lwc_status lwc_options_encrypt_finish(lwc_ascon_options_state *state, uint8_t *tag, lwc_mark mark);

#endif
