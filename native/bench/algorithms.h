/* The public API behind one table, so that each benchmark and test runs for every algorithm. */
#ifndef ALGORITHMS_H
#define ALGORITHMS_H

#include <lwc/lwc.h>

enum { KEY_BYTES = 16, NONCE_BYTES = 12, MAX_TAG_BYTES = 16, ALGORITHM_COUNT = 3 };

typedef union {
    lwc_delirium_key delirium;
    lwc_dumbo_key dumbo;
    lwc_jumbo_key jumbo;
    lwc_elephant_key elephant;
} any_key;

typedef union {
    lwc_delirium_state delirium;
    lwc_dumbo_state dumbo;
    lwc_jumbo_state jumbo;
} any_state;

typedef lwc_status one_shot(uint8_t *out, const uint8_t *in, size_t len, const uint8_t *ad,
                            size_t ad_len, const uint8_t *nonce, const any_key *key);

typedef struct {
    const char *name;
    size_t tag_len;
    /* The start of the published answer for empty inputs, with `counting` as key and nonce. */
    const char *known_tag;
    size_t (*ciphertext_len)(size_t message_len);
    size_t (*message_len)(size_t ciphertext_len);
    void (*key_init)(any_key *key, const uint8_t *raw);
    one_shot *encrypt;
    one_shot *decrypt;
    lwc_status (*encrypt_many)(lwc_message *messages, size_t count);
    lwc_status (*decrypt_many)(lwc_message *messages, size_t count);
    lwc_status (*start)(any_state *state, const uint8_t *nonce, const any_key *key);
    lwc_status (*add_ad)(any_state *state, const uint8_t *ad, size_t len);
    lwc_status (*update)(any_state *state, uint8_t *out, const uint8_t *in, size_t len);
    lwc_status (*finish)(any_state *state, uint8_t *tag);
    const lwc_stream_algorithm *stream;
} algorithm;

extern const algorithm *const algorithms[ALGORITHM_COUNT];

/* 0, 1, 2 and so on. */
extern const uint8_t counting[KEY_BYTES];

/* Exits if there is none. */
const algorithm *algorithm_named(const char *name);

/* `key` must be expanded from `counting`. */
bool gives_known_answer(const algorithm *aead, const any_key *key);

#endif
