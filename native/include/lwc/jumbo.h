/* Jumbo: Elephant v2 on Spongent-pi[176], with a 64-bit tag.
 * Each function has the contract of its namesake in <lwc/delirium.h>.
 */
#ifndef LWC_JUMBO_H
#define LWC_JUMBO_H

#include <lwc/elephant.h>

LWC_BEGIN_API

#define LWC_JUMBO_KEY_BYTES LWC_ELEPHANT_KEY_BYTES
#define LWC_JUMBO_NONCE_BYTES LWC_ELEPHANT_NONCE_BYTES
#define LWC_JUMBO_TAG_BYTES 8

typedef struct {
    lwc_elephant_key elephant;
} lwc_jumbo_key;

typedef struct {
    lwc_elephant_state elephant;
} lwc_jumbo_state;

void lwc_jumbo_key_init(lwc_jumbo_key *key, const uint8_t raw[LWC_JUMBO_KEY_BYTES]);

size_t lwc_jumbo_ciphertext_len(size_t message_len);

size_t lwc_jumbo_message_len(size_t ciphertext_len);

LWC_MUST_USE lwc_status lwc_jumbo_encrypt(uint8_t *out, const uint8_t *message, size_t message_len,
                                          const uint8_t *ad, size_t ad_len,
                                          const uint8_t nonce[LWC_JUMBO_NONCE_BYTES],
                                          const lwc_jumbo_key *key);

LWC_MUST_USE lwc_status lwc_jumbo_decrypt(uint8_t *out, const uint8_t *ciphertext,
                                          size_t ciphertext_len, const uint8_t *ad, size_t ad_len,
                                          const uint8_t nonce[LWC_JUMBO_NONCE_BYTES],
                                          const lwc_jumbo_key *key);

LWC_MUST_USE lwc_status lwc_jumbo_encrypt_many(lwc_message *messages, size_t count);

LWC_MUST_USE lwc_status lwc_jumbo_decrypt_many(lwc_message *messages, size_t count);

LWC_MUST_USE lwc_status lwc_jumbo_encrypt_start(lwc_jumbo_state *state,
                                                const uint8_t nonce[LWC_JUMBO_NONCE_BYTES],
                                                const lwc_jumbo_key *key);

LWC_MUST_USE lwc_status lwc_jumbo_encrypt_ad(lwc_jumbo_state *state, const uint8_t *ad,
                                             size_t ad_len);

LWC_MUST_USE lwc_status lwc_jumbo_encrypt_update(lwc_jumbo_state *state, uint8_t *out,
                                                 const uint8_t *message, size_t message_len);

LWC_MUST_USE lwc_status lwc_jumbo_encrypt_finish(lwc_jumbo_state *state,
                                                 uint8_t tag[LWC_JUMBO_TAG_BYTES]);

LWC_END_API

#endif
