/* Delirium's parameters, and its typed entries to the mode. */
#include <lwc/delirium.h>

#include "mode.h"
#include "stream/format.h"

enum { BLOCK_BYTES = 25 };

static void extend_masks(uint8_t *s, size_t count) {
    for (size_t i = 0; i < count; i++) {
        s[i + BLOCK_BYTES] = lwc_rotate_byte(s[i] ^ s[i + 2], 1) ^ (uint8_t)(s[i + 13] << 1);
    }
}

static const uint8_t polynomial[] = {93, 91, 82, 78, 71, 69, 67, 65, 60, 52, 49, 47, 41, 39,
                                     38, 34, 30, 27, 26, 25, 23, 21, 19, 17, 16, 15, 13, 0};

const lwc_elephant_instance lwc_delirium_instance = {
    .block_bytes = BLOCK_BYTES,
    .tag_bytes = LWC_DELIRIUM_TAG_BYTES,
    .extend_masks = extend_masks,
    .polynomial = polynomial,
};

static lwc_status run_many(lwc_message *messages, size_t count, lwc_direction direction) {
    return lwc_elephant_run_many(messages, count, &lwc_delirium_instance, direction);
}

const lwc_stream_algorithm lwc_stream_delirium = {LWC_STREAM_DELIRIUM, LWC_DELIRIUM_TAG_BYTES,
                                                  lwc_elephant_subkey_init, run_many};

void lwc_delirium_key_init(lwc_delirium_key *key, const uint8_t raw[LWC_DELIRIUM_KEY_BYTES]) {
    lwc_elephant_key_init(&key->elephant, raw, &lwc_delirium_instance,
                          &lwc_delirium_backends[lwc_chosen_backend()]);
}

lwc_status lwc_delirium_run_nist(lwc_message message, lwc_direction direction) {
    return lwc_elephant_run_raw(message, direction, &lwc_delirium_instance, lwc_delirium_backends);
}

size_t lwc_delirium_ciphertext_len(size_t message_len) {
    return lwc_length_with_tag(message_len, LWC_DELIRIUM_TAG_BYTES);
}

size_t lwc_delirium_message_len(size_t ciphertext_len) {
    return lwc_length_without_tag(ciphertext_len, LWC_DELIRIUM_TAG_BYTES);
}

lwc_status lwc_delirium_encrypt(uint8_t *out, const uint8_t *message, size_t message_len,
                                const uint8_t *ad, size_t ad_len,
                                const uint8_t nonce[LWC_DELIRIUM_NONCE_BYTES],
                                const lwc_delirium_key *key) {
    return lwc_elephant_encrypt(out, message, message_len, ad, ad_len, nonce, &key->elephant);
}

lwc_status lwc_delirium_decrypt(uint8_t *out, const uint8_t *ciphertext, size_t ciphertext_len,
                                const uint8_t *ad, size_t ad_len,
                                const uint8_t nonce[LWC_DELIRIUM_NONCE_BYTES],
                                const lwc_delirium_key *key) {
    return lwc_elephant_decrypt(out, ciphertext, ciphertext_len, ad, ad_len, nonce, &key->elephant);
}

lwc_status lwc_delirium_encrypt_many(lwc_message *messages, size_t count) {
    return run_many(messages, count, LWC_ENCRYPT);
}

lwc_status lwc_delirium_decrypt_many(lwc_message *messages, size_t count) {
    return run_many(messages, count, LWC_DECRYPT);
}

lwc_status lwc_delirium_encrypt_start(lwc_delirium_state *state,
                                      const uint8_t nonce[LWC_DELIRIUM_NONCE_BYTES],
                                      const lwc_delirium_key *key) {
    return lwc_elephant_encrypt_start(&state->elephant, nonce, &key->elephant);
}

lwc_status lwc_delirium_encrypt_ad(lwc_delirium_state *state, const uint8_t *ad, size_t ad_len) {
    return lwc_elephant_add_ad(&state->elephant, ad, ad_len);
}

lwc_status lwc_delirium_encrypt_update(lwc_delirium_state *state, uint8_t *out,
                                       const uint8_t *message, size_t message_len) {
    return lwc_elephant_encrypt_update(&state->elephant, out, message, message_len);
}

lwc_status lwc_delirium_encrypt_finish(lwc_delirium_state *state,
                                       uint8_t tag[LWC_DELIRIUM_TAG_BYTES]) {
    return lwc_elephant_encrypt_finish(&state->elephant, tag);
}
