#include "algorithms.h"

#define ADAPT(name)                                                                                \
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

ADAPT(delirium);
ADAPT(dumbo);
ADAPT(jumbo);

const algorithm *const algorithms[ALGORITHM_COUNT] = {&delirium, &dumbo, &jumbo};
