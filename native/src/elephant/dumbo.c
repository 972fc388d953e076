/* Dumbo's parameters, and its typed entries to the mode. */
#include <lwc/dumbo.h>

#include "mode.h"
#include "stream/format.h"

enum { BLOCK_BYTES = 20 };

static void extend_masks(uint8_t *s, size_t count) {
    for (size_t i = 0; i < count; i++) {
        s[i + BLOCK_BYTES] = lwc_rotate_byte(s[i], 3) ^ (uint8_t)(s[i + 3] << 7 | s[i + 13] >> 7);
    }
}

static const uint8_t polynomial[] = {136, 83, 53, 0};

const lwc_elephant_instance lwc_dumbo_instance = {
    .block_bytes = BLOCK_BYTES,
    .tag_bytes = LWC_DUMBO_TAG_BYTES,
    .extend_masks = extend_masks,
    .polynomial = polynomial,
};

static lwc_status run_many(lwc_message *messages, size_t count, lwc_direction direction) {
    return lwc_elephant_run_many(messages, count, &lwc_dumbo_instance, direction);
}

const lwc_stream_algorithm lwc_stream_dumbo = {LWC_STREAM_DUMBO, LWC_DUMBO_TAG_BYTES,
                                               lwc_elephant_subkey_init, run_many};

void lwc_dumbo_key_init(lwc_dumbo_key *key, const uint8_t raw[LWC_DUMBO_KEY_BYTES]) {
    lwc_elephant_key_init(&key->elephant, raw, &lwc_dumbo_instance,
                          &lwc_dumbo_backends[lwc_chosen_backend()]);
}

lwc_status lwc_dumbo_run_nist(lwc_message message, lwc_direction direction) {
    return lwc_elephant_run_raw(message, direction, &lwc_dumbo_instance, lwc_dumbo_backends);
}

size_t lwc_dumbo_ciphertext_len(size_t message_len) {
    return lwc_length_with_tag(message_len, LWC_DUMBO_TAG_BYTES);
}

size_t lwc_dumbo_message_len(size_t ciphertext_len) {
    return lwc_length_without_tag(ciphertext_len, LWC_DUMBO_TAG_BYTES);
}

lwc_status lwc_dumbo_encrypt(uint8_t *out, const uint8_t *message, size_t message_len,
                             const uint8_t *ad, size_t ad_len,
                             const uint8_t nonce[LWC_DUMBO_NONCE_BYTES], const lwc_dumbo_key *key) {
    return lwc_elephant_encrypt(out, message, message_len, ad, ad_len, nonce, &key->elephant);
}

lwc_status lwc_dumbo_decrypt(uint8_t *out, const uint8_t *ciphertext, size_t ciphertext_len,
                             const uint8_t *ad, size_t ad_len,
                             const uint8_t nonce[LWC_DUMBO_NONCE_BYTES], const lwc_dumbo_key *key) {
    return lwc_elephant_decrypt(out, ciphertext, ciphertext_len, ad, ad_len, nonce, &key->elephant);
}

lwc_status lwc_dumbo_encrypt_many(lwc_message *messages, size_t count) {
    return run_many(messages, count, LWC_ENCRYPT);
}

lwc_status lwc_dumbo_decrypt_many(lwc_message *messages, size_t count) {
    return run_many(messages, count, LWC_DECRYPT);
}

lwc_status lwc_dumbo_encrypt_start(lwc_dumbo_state *state,
                                   const uint8_t nonce[LWC_DUMBO_NONCE_BYTES],
                                   const lwc_dumbo_key *key) {
    return lwc_elephant_encrypt_start(&state->elephant, nonce, &key->elephant);
}

lwc_status lwc_dumbo_encrypt_ad(lwc_dumbo_state *state, const uint8_t *ad, size_t ad_len) {
    return lwc_elephant_add_ad(&state->elephant, ad, ad_len);
}

lwc_status lwc_dumbo_encrypt_update(lwc_dumbo_state *state, uint8_t *out, const uint8_t *message,
                                    size_t message_len) {
    return lwc_elephant_encrypt_update(&state->elephant, out, message, message_len);
}

lwc_status lwc_dumbo_encrypt_finish(lwc_dumbo_state *state, uint8_t tag[LWC_DUMBO_TAG_BYTES]) {
    return lwc_elephant_encrypt_finish(&state->elephant, tag);
}
