/* Dumbo: Elephant v2 on Spongent-pi[160], with a 64-bit tag.
 * Each function has the contract of its namesake in <lwc/delirium.h>.
 */
#ifndef LWC_DUMBO_H
#define LWC_DUMBO_H

#include <lwc/elephant.h>

LWC_BEGIN_API

#define LWC_DUMBO_KEY_BYTES LWC_ELEPHANT_KEY_BYTES
#define LWC_DUMBO_NONCE_BYTES LWC_ELEPHANT_NONCE_BYTES
#define LWC_DUMBO_TAG_BYTES 8

typedef struct {
    lwc_elephant_key elephant;
} lwc_dumbo_key;

typedef struct {
    lwc_elephant_state elephant;
} lwc_dumbo_state;

void lwc_dumbo_key_init(lwc_dumbo_key *key, const uint8_t raw[LWC_DUMBO_KEY_BYTES]);

size_t lwc_dumbo_ciphertext_len(size_t message_len);

size_t lwc_dumbo_message_len(size_t ciphertext_len);

LWC_MUST_USE lwc_status lwc_dumbo_encrypt(uint8_t *out, const uint8_t *message, size_t message_len,
                                          const uint8_t *ad, size_t ad_len,
                                          const uint8_t nonce[LWC_DUMBO_NONCE_BYTES],
                                          const lwc_dumbo_key *key);

LWC_MUST_USE lwc_status lwc_dumbo_decrypt(uint8_t *out, const uint8_t *ciphertext,
                                          size_t ciphertext_len, const uint8_t *ad, size_t ad_len,
                                          const uint8_t nonce[LWC_DUMBO_NONCE_BYTES],
                                          const lwc_dumbo_key *key);

LWC_MUST_USE lwc_status lwc_dumbo_encrypt_many(lwc_message *messages, size_t count);

LWC_MUST_USE lwc_status lwc_dumbo_decrypt_many(lwc_message *messages, size_t count);

LWC_MUST_USE lwc_status lwc_dumbo_encrypt_start(lwc_dumbo_state *state,
                                                const uint8_t nonce[LWC_DUMBO_NONCE_BYTES],
                                                const lwc_dumbo_key *key);

LWC_MUST_USE lwc_status lwc_dumbo_encrypt_ad(lwc_dumbo_state *state, const uint8_t *ad,
                                             size_t ad_len);

LWC_MUST_USE lwc_status lwc_dumbo_encrypt_update(lwc_dumbo_state *state, uint8_t *out,
                                                 const uint8_t *message, size_t message_len);

LWC_MUST_USE lwc_status lwc_dumbo_encrypt_finish(lwc_dumbo_state *state,
                                                 uint8_t tag[LWC_DUMBO_TAG_BYTES]);

LWC_END_API

#endif
