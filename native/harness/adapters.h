/* Gives the typed functions of each kind of algorithm the one shape of algorithms.h. */
#ifndef ADAPTERS_H
#define ADAPTERS_H

#include "algorithms.h"
#include "board.h"

/* Each ADAPT defines functions, and its MEMBERS put them into an `algorithm`. */
#define ONE_SHOT(name, call)                                                                       \
    static lwc_status name(uint8_t *out, const uint8_t *in, size_t len, const uint8_t *ad,         \
                           size_t ad_len, const uint8_t *nonce, const any_key *key) {              \
        (void)ad, (void)ad_len, (void)nonce;                                                       \
        return call;                                                                               \
    }

#define ADAPT_KEY(id)                                                                              \
    static void id##_key_init(any_key *key, const uint8_t *raw) {                                  \
        lwc_##id##_key_init(&key->id, raw);                                                        \
    }

#define ADAPT_WHOLE(id)                                                                            \
    ADAPT_KEY(id)                                                                                  \
    ONE_SHOT(id##_encrypt, lwc_##id##_encrypt(out, in, len, ad, ad_len, nonce, &key->id))          \
    ONE_SHOT(id##_decrypt, lwc_##id##_decrypt(out, in, len, ad, ad_len, nonce, &key->id))

#define WHOLE_MEMBERS(id)                                                                          \
    .ciphertext_len = lwc_##id##_ciphertext_len, .message_len = lwc_##id##_message_len,            \
    .key_init = id##_key_init, .encrypt = id##_encrypt, .decrypt = id##_decrypt,                   \
    .encrypt_many = lwc_##id##_encrypt_many, .decrypt_many = lwc_##id##_decrypt_many

#define ADAPT_PIECES(id, start, update, finish)                                                    \
    static lwc_status id##_start(any_state *state, const uint8_t *nonce, const any_key *key) {     \
        (void)nonce;                                                                               \
        return start;                                                                              \
    }                                                                                              \
    static lwc_status id##_update(any_state *state, uint8_t *out, size_t *out_len,                 \
                                  const uint8_t *in, size_t len) {                                 \
        return update;                                                                             \
    }                                                                                              \
    static lwc_status id##_finish(any_state *state, uint8_t *out, size_t *out_len) {               \
        return finish;                                                                             \
    }

#define PIECE_MEMBERS(id)                                                                          \
    .state_len = sizeof(lwc_##id##_state), .start = id##_start, .update = id##_update,             \
    .finish = id##_finish

#define ONLINE(id, title, kind, for_streams, for_envelopes, answer, update, finish)                \
    ADAPT_WHOLE(id)                                                                                \
    ADAPT_PIECES(id, lwc_##id##_encrypt_start(&state->id, nonce, &key->id), update, finish)        \
    static lwc_status id##_add_ad(any_state *state, const uint8_t *ad, size_t len) {               \
        return lwc_##id##_encrypt_ad(&state->id, ad, len);                                         \
    }                                                                                              \
    static const algorithm id = {title,                                                            \
                                 kind,                                                             \
                                 answer,                                                           \
                                 WHOLE_MEMBERS(id),                                                \
                                 PIECE_MEMBERS(id),                                                \
                                 .add_ad = id##_add_ad,                                            \
                                 .stream = (for_streams),                                          \
                                 .envelope = (for_envelopes)}

#define ON_PERMUTATION(id, title, kind, for_streams, for_envelopes, answer)                        \
    ONLINE(id, title, kind, for_streams, for_envelopes, answer,                                    \
           (*out_len = len, lwc_##id##_encrypt_update(&state->id, out, in, len)),                  \
           (*out_len = lwc_##id##_ciphertext_len(0), lwc_##id##_encrypt_finish(&state->id, out)))

#define A_COLM(id, title, answer)                                                                  \
    ONLINE(id, title, COLM, NULL, NULL, answer,                                                    \
           lwc_##id##_encrypt_update(&state->id, out, out_len, in, len),                           \
           lwc_##id##_encrypt_finish(&state->id, out, out_len))

#define A_SUNDAE(id, title, answer)                                                                \
    ADAPT_WHOLE(id)                                                                                \
    static const algorithm id = {title, SUNDAE, answer, WHOLE_MEMBERS(id)}

static inline size_t same_length(size_t len) {
    return len;
}

static inline size_t with_tag(size_t len) {
    return len + MAX_TAG_BYTES;
}

static inline size_t without_tag(size_t len) {
    return len > MAX_TAG_BYTES ? len - MAX_TAG_BYTES : 0;
}

/* Returns `len`. */
static inline size_t pass_on(uint8_t *out, const uint8_t *in, size_t len) {
    if (out != in && len > 0) {
        memcpy(out, in, len);
    }
    return len;
}

#define A_MAC(id, title, answer)                                                                   \
    ADAPT_KEY(id)                                                                                  \
    ONE_SHOT(id##_sign, lwc_##id##_sign(out + pass_on(out, in, len), in, len, &key->id))           \
    ONE_SHOT(id##_verify, len < MAX_TAG_BYTES                                                      \
                              ? LWC_ERR_AUTH                                                       \
                              : lwc_##id##_verify(in + pass_on(out, in, without_tag(len)), in,     \
                                                  without_tag(len), &key->id))                     \
    ADAPT_PIECES(id, lwc_##id##_start(&state->id, &key->id),                                       \
                 (*out_len = pass_on(out, in, len), lwc_##id##_update(&state->id, in, len)),       \
                 (*out_len = MAX_TAG_BYTES, lwc_##id##_finish(&state->id, out)))                   \
    static const algorithm id = {title,                                                            \
                                 MAC,                                                              \
                                 answer,                                                           \
                                 .ciphertext_len = with_tag,                                       \
                                 .message_len = without_tag,                                       \
                                 .key_init = id##_key_init,                                        \
                                 .encrypt = id##_sign,                                             \
                                 .decrypt = id##_verify,                                           \
                                 PIECE_MEMBERS(id)}

#define A_CIPHER(id, keyed_as, decryption, answer)                                                 \
    static const algorithm id = {#id,                                                              \
                                 CIPHER,                                                           \
                                 answer,                                                           \
                                 .ciphertext_len = same_length,                                    \
                                 .message_len = same_length,                                       \
                                 .key_init = keyed_as##_key_init,                                  \
                                 .encrypt = id##_encrypt,                                          \
                                 .decrypt = (decryption)}

#endif
