/* The public API behind one table, so that each benchmark and test runs for every algorithm. */
#ifndef ALGORITHMS_H
#define ALGORITHMS_H

#include <lwc/lwc.h>

#include "generated/aeads.h"

enum { MAX_KEY_BYTES = 32, MAX_NONCE_BYTES = 16, MAX_TAG_BYTES = 16 };

/* The plain AEADs come first, then the MACs and ciphers, then the masked AEADs, and last one choice
 * of Ascon's options.
 */
enum { MASKED_AT = AEAD_COUNT + 5, OPTIONS_AT = MASKED_AT + 4, ALGORITHM_COUNT = OPTIONS_AT + 1 };

typedef union {
    AEAD_KEYS
    lwc_elephant_key elephant;
    lwc_ascon_options_key ascon_options;
    lwc_lightmac_aes_key lightmac_aes;
    lwc_lightmac_gift_key lightmac_gift;
    lwc_aes128_key aes128;
    lwc_gift128_key gift128;
    lwc_masked_delirium_key masked_delirium;
    lwc_masked_dumbo_key masked_dumbo;
    lwc_masked_jumbo_key masked_jumbo;
    lwc_masked_xoodyak_key masked_xoodyak;
} any_key;

typedef union {
    AEAD_STATES
    lwc_ascon_options_state ascon_options;
    lwc_lightmac_aes_state lightmac_aes;
    lwc_lightmac_gift_state lightmac_gift;
} any_state;

/* A MAC "encrypts" by appending its tag, and a bare cipher takes whole blocks. Both ignore the
 * nonce and the associated data.
 */
typedef enum { ELEPHANT, SPONGE, SUNDAE, COLM, MAC, CIPHER, MASKED } family;

typedef lwc_status one_shot(uint8_t *out, const uint8_t *in, size_t len, const uint8_t *ad,
                            size_t ad_len, const uint8_t *nonce, const any_key *key);

/* A function that the algorithm lacks is NULL. */
typedef struct {
    const char *name;
    family family;
    /* The start of the output for empty inputs, with `counting` as key and nonce. A bare cipher
     * gets a block of it.
     */
    const char *known_answer;
    size_t state_len;
    size_t (*ciphertext_len)(size_t message_len);
    size_t (*message_len)(size_t ciphertext_len);
    void (*key_init)(any_key *key, const uint8_t *raw);
    one_shot *encrypt;
    one_shot *decrypt;
    lwc_status (*encrypt_many)(lwc_message *messages, size_t count);
    lwc_status (*decrypt_many)(lwc_message *messages, size_t count);
    lwc_status (*start)(any_state *state, const uint8_t *nonce, const any_key *key);
    lwc_status (*add_ad)(any_state *state, const uint8_t *ad, size_t len);
    lwc_status (*update)(any_state *state, uint8_t *out, size_t *out_len, const uint8_t *in,
                         size_t len);
    lwc_status (*finish)(any_state *state, uint8_t *out, size_t *out_len);
    const lwc_stream_algorithm *stream;
    const lwc_envelope_algorithm *envelope;
} algorithm;

extern const algorithm *const algorithms[ALGORITHM_COUNT];

/* Seeds for the masked algorithms, which differ from call to call but are not random. */
extern const lwc_random_source counting_seeds;

/* What those seeds, and the second share of each key, are made from. */
extern uint8_t masking_secret[LWC_MASKED_SEED_BYTES];

/* 0, 1, 2 and so on. */
extern const uint8_t counting[MAX_KEY_BYTES];

/* Exits if there is none. */
const algorithm *algorithm_named(const char *name);

/* `key` must be expanded from `counting`. */
bool gives_known_answer(const algorithm *aead, const any_key *key);

#endif
