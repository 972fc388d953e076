#include "algorithms.h"

#include "board.h"

#define ADAPT(name, tag_len, known_tag)                                                            \
    static void name##_key_init(any_key *key, const uint8_t *raw) {                                \
        lwc_##name##_key_init(&key->name, raw);                                                    \
    }                                                                                              \
    static lwc_status name##_encrypt(uint8_t *out, const uint8_t *in, size_t len,                  \
                                     const uint8_t *ad, size_t ad_len, const uint8_t *nonce,       \
                                     const any_key *key) {                                         \
        return lwc_##name##_encrypt(out, in, len, ad, ad_len, nonce, &key->name);                  \
    }                                                                                              \
    static lwc_status name##_decrypt(uint8_t *out, const uint8_t *in, size_t len,                  \
                                     const uint8_t *ad, size_t ad_len, const uint8_t *nonce,       \
                                     const any_key *key) {                                         \
        return lwc_##name##_decrypt(out, in, len, ad, ad_len, nonce, &key->name);                  \
    }                                                                                              \
    static lwc_status name##_start(any_state *state, const uint8_t *nonce, const any_key *key) {   \
        return lwc_##name##_encrypt_start(&state->name, nonce, &key->name);                        \
    }                                                                                              \
    static lwc_status name##_add_ad(any_state *state, const uint8_t *ad, size_t len) {             \
        return lwc_##name##_encrypt_ad(&state->name, ad, len);                                     \
    }                                                                                              \
    static lwc_status name##_update(any_state *state, uint8_t *out, const uint8_t *in,             \
                                    size_t len) {                                                  \
        return lwc_##name##_encrypt_update(&state->name, out, in, len);                            \
    }                                                                                              \
    static lwc_status name##_finish(any_state *state, uint8_t *tag) {                              \
        return lwc_##name##_encrypt_finish(&state->name, tag);                                     \
    }                                                                                              \
    static const algorithm name = {#name,                                                          \
                                   tag_len,                                                        \
                                   known_tag,                                                      \
                                   lwc_##name##_ciphertext_len,                                    \
                                   lwc_##name##_message_len,                                       \
                                   name##_key_init,                                                \
                                   name##_encrypt,                                                 \
                                   name##_decrypt,                                                 \
                                   lwc_##name##_encrypt_many,                                      \
                                   lwc_##name##_decrypt_many,                                      \
                                   name##_start,                                                   \
                                   name##_add_ad,                                                  \
                                   name##_update,                                                  \
                                   name##_finish,                                                  \
                                   &lwc_stream_##name}

ADAPT(delirium, LWC_DELIRIUM_TAG_BYTES, "\x48\xBF\x25\x76\x07\xD0\x9E\xBE");
ADAPT(dumbo, LWC_DUMBO_TAG_BYTES, "\x66\x55\xB7\x17\x73\x6A\xDF\xF3");
ADAPT(jumbo, LWC_JUMBO_TAG_BYTES, "\x14\x07\xEF\x22\x63\x9E\x4A\xE1");

const algorithm *const algorithms[ALGORITHM_COUNT] = {&delirium, &dumbo, &jumbo};

const uint8_t counting[KEY_BYTES] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

const algorithm *algorithm_named(const char *name) {
    for (size_t i = 0; i < ALGORITHM_COUNT; i++) {
        if (strcmp(algorithms[i]->name, name) == 0) {
            return algorithms[i];
        }
    }
    board_fail("There is no such algorithm.");
}

bool gives_known_answer(const algorithm *aead, const any_key *key) {
    uint8_t tag[MAX_TAG_BYTES];
    return aead->encrypt(tag, NULL, 0, NULL, 0, counting, key) == LWC_OK &&
           memcmp(tag, aead->known_tag, 8) == 0;
}
