#include "algorithms.h"

#include "board.h"

#define ADAPT(name, title, tag_len, is_sponge, stream, known_tag)                                  \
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
    static const algorithm name = {title,                                                          \
                                   tag_len,                                                        \
                                   sizeof(lwc_##name##_state),                                     \
                                   is_sponge,                                                      \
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
                                   stream}

ADAPT(delirium, "delirium", LWC_DELIRIUM_TAG_BYTES, false, &lwc_stream_delirium,
      "\x48\xBF\x25\x76\x07\xD0\x9E\xBE");
ADAPT(dumbo, "dumbo", LWC_DUMBO_TAG_BYTES, false, &lwc_stream_dumbo,
      "\x66\x55\xB7\x17\x73\x6A\xDF\xF3");
ADAPT(jumbo, "jumbo", LWC_JUMBO_TAG_BYTES, false, &lwc_stream_jumbo,
      "\x14\x07\xEF\x22\x63\x9E\x4A\xE1");
ADAPT(xoodyak, "xoodyak", LWC_XOODYAK_TAG_BYTES, true, &lwc_stream_xoodyak,
      "\x49\x68\xDC\x9C\x71\x4B\x06\xA9");
ADAPT(ascon_aead128, "ascon-aead128", LWC_ASCON_AEAD128_TAG_BYTES, true, &lwc_stream_ascon_aead128,
      "\x44\x27\xD6\x4B\x8E\x1E\x14\x51");
ADAPT(delirium_v1, "delirium-v1", LWC_DELIRIUM_V1_TAG_BYTES, false, NULL,
      "\x3B\x57\xBD\xA2\xD6\xFC\xF5\xB1");
ADAPT(dumbo_v1, "dumbo-v1", LWC_DUMBO_V1_TAG_BYTES, false, NULL,
      "\x0E\x65\x7F\xFA\xF5\x37\x93\x13");
ADAPT(jumbo_v1, "jumbo-v1", LWC_JUMBO_V1_TAG_BYTES, false, NULL,
      "\x37\x26\xD5\x0A\x23\x73\xA7\x95");
ADAPT(jumbo192, "jumbo192", LWC_JUMBO192_TAG_BYTES, false, NULL,
      "\x91\xF8\x8A\x6F\x77\x3C\x24\xB5");

const algorithm *const algorithms[ALGORITHM_COUNT] = {&delirium, &dumbo,         &jumbo,
                                                      &xoodyak,  &ascon_aead128, &delirium_v1,
                                                      &dumbo_v1, &jumbo_v1,      &jumbo192};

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
