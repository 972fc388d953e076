/* Whole messages, one or many, for SUNDAE and COLM alike. */
#include "mode.h"

size_t lwc_block_ciphertext_len(const lwc_block_instance *instance, size_t message_len) {
    /* An intermediate tag comes only where more of the message follows. */
    const size_t run_len = (size_t)instance->run_blocks * LWC_BLOCK_BYTES;
    const size_t runs = run_len > 0 && message_len > run_len ? (message_len - 1) / run_len : 0;
    return lwc_length_with_tag(message_len, (runs + 1) * LWC_BLOCK_TAG_BYTES);
}

size_t lwc_block_message_len(const lwc_block_instance *instance, size_t ciphertext_len) {
    const size_t run_len = ((size_t)instance->run_blocks + 1) * LWC_BLOCK_BYTES;
    if (instance->run_blocks == 0 || ciphertext_len <= run_len) {
        return lwc_length_without_tag(ciphertext_len, LWC_BLOCK_TAG_BYTES);
    }
    const size_t runs = (ciphertext_len - 1) / run_len;
    return ciphertext_len - runs * run_len > LWC_BLOCK_TAG_BYTES
               ? ciphertext_len - (runs + 1) * LWC_BLOCK_TAG_BYTES
               : 0;
}

lwc_status lwc_block_key_init(lwc_block_key *key, const uint8_t *raw,
                              const lwc_block_instance *instance, const lwc_cipher_backend *backend,
                              lwc_mark mark) {
    lwc_mark_frame(mark);
    key->instance = instance;
    key->backend = backend;
    lwc_zero(&key->expanded, sizeof key->expanded);
    instance->mode->expand(key, raw, mark);
    return LWC_OK;
}

const uint8_t *lwc_clear_of_output(const lwc_message *message, size_t lead) {
    if (message->out != message->in || lead == 0) {
        return message->in;
    }
    uint8_t *const text = message->out;
    size_t at = message->in_len - message->in_len % LWC_BLOCK_BYTES;
    lwc_copy_bytes(text + lead + at, text + at, message->in_len - at);
    LWC_UNROLL_BY_FOUR
    for (; at > 0; at -= LWC_BLOCK_BYTES) {
        lwc_store128(text + lead + at - LWC_BLOCK_BYTES, lwc_load128(text + at - LWC_BLOCK_BYTES));
    }
    return text + lead;
}

static lwc_status check(const lwc_message *message, const lwc_block_instance *instance,
                        bool decrypts) {
    const lwc_block_key *const key = message->key;
    if (!instance || key->instance != instance) {
        return LWC_ERR_STATE;
    }
    const bool is_possible = !decrypts || message->in_len == LWC_BLOCK_TAG_BYTES ||
                             lwc_block_message_len(instance, message->in_len) > 0;
    return is_possible ? LWC_OK : LWC_ERR_AUTH;
}

lwc_status lwc_block_run_many(lwc_message *messages, size_t count,
                              const lwc_block_instance *instance, lwc_direction direction,
                              lwc_mark mark) {
    lwc_message *members[LWC_BLOCK_GROUP];
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        messages[i].status = check(&messages[i], instance, direction == LWC_DECRYPT);
        if (messages[i].status == LWC_OK) {
            members[size++] = &messages[i];
        }
        if (size == LWC_BLOCK_GROUP || (size > 0 && i + 1 == count)) {
            instance->mode->run(members, size, direction == LWC_DECRYPT, mark);
            size = 0;
        }
    }
    return lwc_first_failure(messages, count);
}

lwc_status lwc_block_encrypt(uint8_t *out, const uint8_t *message, size_t message_len,
                             const uint8_t *ad, size_t ad_len, const uint8_t *nonce,
                             const lwc_block_key *key, lwc_mark mark) {
    lwc_message alone = {out, message, message_len, ad, ad_len, nonce, key, LWC_OK};
    return lwc_block_run_many(&alone, 1, key->instance, LWC_ENCRYPT, mark);
}

lwc_status lwc_block_decrypt(uint8_t *out, const uint8_t *ciphertext, size_t ciphertext_len,
                             const uint8_t *ad, size_t ad_len, const uint8_t *nonce,
                             const lwc_block_key *key, lwc_mark mark) {
    lwc_message alone = {out, ciphertext, ciphertext_len, ad, ad_len, nonce, key, LWC_OK};
    return lwc_block_run_many(&alone, 1, key->instance, LWC_DECRYPT, mark);
}

lwc_status lwc_block_run_raw(lwc_message message, lwc_direction direction,
                             const lwc_block_instance *instance, const lwc_cipher_backend *backend,
                             lwc_mark mark) {
    lwc_block_key key;
    lwc_block_key_init(&key, message.key, instance, backend, mark);
    message.key = &key;
    return lwc_block_run_many(&message, 1, instance, direction, mark);
}
