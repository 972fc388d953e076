/* What the common exports need to know of the block-cipher modes. */
#ifndef LWC_WASM_FAMILY_H
#define LWC_WASM_FAMILY_H

#include <lwc/ciphers.h>
#include <lwc/stream.h>

#include "block/colm.h"
#include "block/lightmac.h"
#include "block/sundae.h"

/* All families have functions of the same names. */
#define MODE(name) lwc_block_##name

typedef lwc_block_instance mode_instance;
typedef lwc_cipher_backend mode_backend;
typedef lwc_block_key mode_key;

typedef union {
    struct {
        lwc_sundae_state tag;
        uint8_t keystream[LWC_BLOCK_BYTES];
    } sundae;
    lwc_block_state colm;
    lwc_lightmac_state mac;
    lwc_aes128_key aes;
    lwc_gift128_key gift;
} window_state;

enum { GROUP_SIZE = LWC_BLOCK_GROUP };

/* An expanded key as TypeScript keeps it, which suits every back end. */
enum { STORED_KEY_BYTES = sizeof(((mode_key *)0)->expanded) };

static inline uint8_t *stored_part(mode_key *key) {
    return (uint8_t *)&key->expanded;
}

/* `seal` draws at least this many bytes. Those beyond the nonce are associated data. */
enum { SEAL_BYTES = 12 };

static inline size_t nonce_bytes(const mode_instance *instance) {
    return (size_t)instance->nonce_bytes + instance->extra_bytes;
}

static inline size_t sealed_bytes(const mode_instance *instance, size_t message_len) {
    return lwc_block_ciphertext_len(instance, message_len);
}

static inline size_t opened_bytes(const mode_instance *instance, size_t ciphertext_len) {
    return lwc_block_message_len(instance, ciphertext_len);
}

#endif
