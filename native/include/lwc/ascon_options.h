/* Ascon-AEAD128 with the two options of NIST SP 800-232: a truncated tag, and nonce masking.
 *
 * Both are fixed when the key is set up, and nothing in a ciphertext says what they were. Use one
 * tag length for each key: cutting a valid tag gives a valid shorter one. With a tag of t bytes,
 * retire the key before more than 2^(8t - 32) decryptions have failed. The library counts none.
 *
 * Each function has the contract of its namesake in <lwc/ascon.h>, with the key's tag length in
 * place of 16. There are no streams or envelopes. Their nonces are still refused, since the same
 * 16 bytes may be a key of those.
 */
#ifndef LWC_ASCON_OPTIONS_H
#define LWC_ASCON_OPTIONS_H

#include <lwc/sponge.h>

LWC_BEGIN_API

#define LWC_ASCON_OPTIONS_KEY_BYTES 16
#define LWC_ASCON_OPTIONS_MASKING_KEY_BYTES 32
#define LWC_ASCON_OPTIONS_NONCE_BYTES 16
#define LWC_ASCON_OPTIONS_MIN_TAG_BYTES 4
#define LWC_ASCON_OPTIONS_MAX_TAG_BYTES 16

/* The members of these two are private. */
typedef struct {
    const struct lwc_options_instance *instance; /* NULL once wiped */
    const struct lwc_sponge_backend *backend;
    uint8_t raw[LWC_ASCON_OPTIONS_MASKING_KEY_BYTES];
} lwc_ascon_options_key;

typedef struct {
    lwc_sponge_state sponge;
    uint8_t tag_len;
} lwc_ascon_options_state;

/* `raw_len` is 16, or 32 for nonce masking: the last 16 bytes are then added to every nonce.
 * `tag_len` is from 4 to 16.
 *
 *   LWC_ERR_ARGUMENT  A length is none of those. The key is left wiped, and `raw` is not read.
 */
LWC_MUST_USE lwc_status lwc_ascon_options_key_init(lwc_ascon_options_key *key, const uint8_t *raw,
                                                   size_t raw_len, size_t tag_len);

/* Both give 0 for a wiped key. */
size_t lwc_ascon_options_ciphertext_len(size_t message_len, const lwc_ascon_options_key *key);
size_t lwc_ascon_options_message_len(size_t ciphertext_len, const lwc_ascon_options_key *key);

LWC_MUST_USE lwc_status lwc_ascon_options_encrypt(
    uint8_t *out, const uint8_t *message, size_t message_len, const uint8_t *ad, size_t ad_len,
    const uint8_t nonce[LWC_ASCON_OPTIONS_NONCE_BYTES], const lwc_ascon_options_key *key);

LWC_MUST_USE lwc_status lwc_ascon_options_decrypt(
    uint8_t *out, const uint8_t *ciphertext, size_t ciphertext_len, const uint8_t *ad,
    size_t ad_len, const uint8_t nonce[LWC_ASCON_OPTIONS_NONCE_BYTES],
    const lwc_ascon_options_key *key);

/* The keys may differ in their options. Neighbours with the same tag length share kernel calls. */
LWC_MUST_USE lwc_status lwc_ascon_options_encrypt_many(lwc_message *messages, size_t count);
LWC_MUST_USE lwc_status lwc_ascon_options_decrypt_many(lwc_message *messages, size_t count);

LWC_MUST_USE lwc_status lwc_ascon_options_encrypt_start(
    lwc_ascon_options_state *state, const uint8_t nonce[LWC_ASCON_OPTIONS_NONCE_BYTES],
    const lwc_ascon_options_key *key);

LWC_MUST_USE lwc_status lwc_ascon_options_encrypt_ad(lwc_ascon_options_state *state,
                                                     const uint8_t *ad, size_t ad_len);

LWC_MUST_USE lwc_status lwc_ascon_options_encrypt_update(lwc_ascon_options_state *state,
                                                         uint8_t *out, const uint8_t *message,
                                                         size_t message_len);

/* Writes as many bytes as the key's tags have. */
LWC_MUST_USE lwc_status lwc_ascon_options_encrypt_finish(lwc_ascon_options_state *state,
                                                         uint8_t *tag);

LWC_END_API

#endif
