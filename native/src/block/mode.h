/* The AEADs on a block cipher, for any instance and back end. <lwc/block.h> has the contracts. */
#ifndef LWC_BLOCK_MODE_H
#define LWC_BLOCK_MODE_H

#include <lwc/block.h>

#include "../aead.h"
#include "../../arch/block.h"
#include "ciphers.h"

enum { LWC_BLOCK_TAG_BYTES = 16 };

/* The most messages that a mode is given at once. A lane takes the next when its own has ended. */
enum { LWC_BLOCK_GROUP = LWC_HAS_SIMD128 ? 8 * LWC_MAX_CHAINS : LWC_MAX_CHAINS };

typedef struct {
    /* Completes a key that has its instance and back end. */
    void (*expand)(lwc_block_key *key, const uint8_t *raw, lwc_mark mark);
    /* Whole messages, of possible lengths. It sets the status of those that fail. */
    void (*run)(lwc_message *const *members, size_t count, bool decrypts, lwc_mark mark);
} lwc_block_mode;

typedef struct lwc_block_instance {
    const lwc_block_mode *mode;
    uint8_t nonce_bytes;
    /* So many more bytes follow the nonce, and count as the start of the associated data. */
    uint8_t extra_bytes;
    /* Blocks between intermediate tags, or 0. */
    uint8_t run_blocks;
} lwc_block_instance;

extern const lwc_block_mode lwc_sundae, lwc_colm;

/* 0 if that would not fit a size_t. */
size_t lwc_block_ciphertext_len(const lwc_block_instance *instance, size_t message_len);
/* 0 also for a length that no ciphertext has. */
size_t lwc_block_message_len(const lwc_block_instance *instance, size_t ciphertext_len);

lwc_status lwc_block_key_init(lwc_block_key *key, const uint8_t *raw,
                              const lwc_block_instance *instance, const lwc_cipher_backend *backend,
                              lwc_mark mark);

lwc_status lwc_block_encrypt(uint8_t *out, const uint8_t *message, size_t message_len,
                             const uint8_t *ad, size_t ad_len, const uint8_t *nonce,
                             const lwc_block_key *key, lwc_mark mark);
lwc_status lwc_block_decrypt(uint8_t *out, const uint8_t *ciphertext, size_t ciphertext_len,
                             const uint8_t *ad, size_t ad_len, const uint8_t *nonce,
                             const lwc_block_key *key, lwc_mark mark);

lwc_status lwc_block_run_many(lwc_message *messages, size_t count,
                              const lwc_block_instance *instance, lwc_direction direction,
                              lwc_mark mark);

/* One message whose key is not yet expanded. */
lwc_status lwc_block_run_raw(lwc_message message, lwc_direction direction,
                             const lwc_block_instance *instance, const lwc_cipher_backend *backend,
                             lwc_mark mark);

/* Where to read a message whose ciphertext runs `lead` bytes ahead of it: 0, or 16 or more. In
 * place, it is first moved up by that much.
 */
const uint8_t *lwc_clear_of_output(const lwc_message *message, size_t lead);

#endif
