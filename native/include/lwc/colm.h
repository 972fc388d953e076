/* COLM127: online, parallel authenticated encryption over AES-128, with an intermediate tag after
 * every 127 blocks.
 *
 * A repeated nonce leaves authenticity intact, but shows how many whole blocks two messages
 * begin with in common, so whoever can put text before a secret can recover it. The nonce is too
 * short to draw at random: count, or put random bytes into the associated data.
 *
 * A function without a contract here has that of its namesake in <lwc/delirium.h>, but for the
 * differences that <lwc/block.h> states.
 */
#ifndef LWC_COLM_H
#define LWC_COLM_H

#include <lwc/block.h>

LWC_BEGIN_API

#define LWC_COLM127_KEY_BYTES 16
#define LWC_COLM127_NONCE_BYTES 8
/* What a message of up to one run grows by. Each further run adds as much. */
#define LWC_COLM127_TAG_BYTES 16
/* The plaintext between two intermediate tags. */
#define LWC_COLM127_RUN_BYTES 2032

/* The room that `out` needs in encrypt_update, encrypt_finish and decrypt_update. */
#define LWC_COLM127_ENCRYPT_UPDATE_BYTES(message_len) ((message_len) + (message_len) / 127 + 32)
#define LWC_COLM127_ENCRYPT_FINISH_BYTES 32
#define LWC_COLM127_DECRYPT_UPDATE_BYTES(ciphertext_len) ((ciphertext_len) + LWC_COLM127_RUN_BYTES)

typedef struct {
    lwc_block_key block;
} lwc_colm127_key;

typedef struct {
    lwc_block_state block;
} lwc_colm127_state;

/* A decryption in progress. Its members are private. To abandon one, pass it to lwc_wipe. */
typedef struct {
    lwc_block_state state;
    uint8_t run[LWC_COLM127_RUN_BYTES + LWC_COLM127_TAG_BYTES];
    size_t run_len;
    uint8_t has_released;
    uint8_t has_failed;
} lwc_colm127_reader;

void lwc_colm127_key_init(lwc_colm127_key *key, const uint8_t raw[LWC_COLM127_KEY_BYTES]);

size_t lwc_colm127_ciphertext_len(size_t message_len);

/* 0 also for a length that no ciphertext has. */
size_t lwc_colm127_message_len(size_t ciphertext_len);

/* The output has no separable tag. */
LWC_MUST_USE lwc_status lwc_colm127_encrypt(uint8_t *out, const uint8_t *message,
                                            size_t message_len, const uint8_t *ad, size_t ad_len,
                                            const uint8_t nonce[LWC_COLM127_NONCE_BYTES],
                                            const lwc_colm127_key *key);

/* Stops at the first intermediate tag that is wrong. Every failure gives LWC_ERR_AUTH. */
LWC_MUST_USE lwc_status lwc_colm127_decrypt(uint8_t *out, const uint8_t *ciphertext,
                                            size_t ciphertext_len, const uint8_t *ad, size_t ad_len,
                                            const uint8_t nonce[LWC_COLM127_NONCE_BYTES],
                                            const lwc_colm127_key *key);

/* One message after another: each fills the kernels by itself. */
LWC_MUST_USE lwc_status lwc_colm127_encrypt_many(lwc_message *messages, size_t count);
LWC_MUST_USE lwc_status lwc_colm127_decrypt_many(lwc_message *messages, size_t count);

/* In all that follows, `out` must not overlap an input, and *out_len is set to what was written,
 * also on failure. All associated data comes first: after an update, more of it gives
 * LWC_ERR_STATE and changes nothing.
 */
LWC_MUST_USE lwc_status lwc_colm127_encrypt_start(lwc_colm127_state *state,
                                                  const uint8_t nonce[LWC_COLM127_NONCE_BYTES],
                                                  const lwc_colm127_key *key);

LWC_MUST_USE lwc_status lwc_colm127_encrypt_ad(lwc_colm127_state *state, const uint8_t *ad,
                                               size_t ad_len);

/* Takes a piece of any length. Up to 16 bytes of it wait for the next call. */
LWC_MUST_USE lwc_status lwc_colm127_encrypt_update(lwc_colm127_state *state, uint8_t *out,
                                                   size_t *out_len, const uint8_t *message,
                                                   size_t message_len);

/* Writes the rest, and wipes the state. */
LWC_MUST_USE lwc_status lwc_colm127_encrypt_finish(lwc_colm127_state *state, uint8_t *out,
                                                   size_t *out_len);

LWC_MUST_USE lwc_status lwc_colm127_decrypt_start(lwc_colm127_reader *reader,
                                                  const uint8_t nonce[LWC_COLM127_NONCE_BYTES],
                                                  const lwc_colm127_key *key);

LWC_MUST_USE lwc_status lwc_colm127_decrypt_ad(lwc_colm127_reader *reader, const uint8_t *ad,
                                               size_t ad_len);

/* Takes a piece of any length, and writes each run whose tag it has verified. A run is checked
 * when the first byte after its tag arrives. Nothing unverified is ever written.
 *
 *   LWC_ERR_AUTH  A tag is wrong. What was written is genuine, but only the start of a message.
 *                 The reader is wiped, and every later call fails in the same way.
 */
LWC_MUST_USE lwc_status lwc_colm127_decrypt_update(lwc_colm127_reader *reader, uint8_t *out,
                                                   size_t *out_len, const uint8_t *ciphertext,
                                                   size_t ciphertext_len);

/* Verifies and writes the rest, up to LWC_COLM127_RUN_BYTES, and wipes the reader. Only LWC_OK
 * from here shows that the message was not cut short.
 */
LWC_MUST_USE lwc_status lwc_colm127_decrypt_finish(lwc_colm127_reader *reader, uint8_t *out,
                                                   size_t *out_len);

LWC_END_API

#endif
