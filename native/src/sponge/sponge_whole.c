/* Whole messages, one or many. */
#include "whole.h"

enum { TAG_BYTES = LWC_SPONGE_TAG_BYTES };

static lwc_status copy_key(lwc_sponge_key *key, const uint8_t *raw, lwc_mark mark) {
    (void)mark;
    lwc_copy_16(key->raw, raw, raw);
    return LWC_OK;
}

void lwc_sponge_key_init(lwc_sponge_key *key, const uint8_t *raw,
                         const lwc_sponge_instance *instance, const lwc_sponge_backend *backend) {
    key->instance = instance;
    key->backend = backend;
    /* Words and bytes go through scratch registers alone. Wider moves may go through the frame. */
    if (LWC_HAS_WIDE_MOVES) {
        LWC_WIPING(copy_key, key, raw);
    } else {
        lwc_copy_16(key->raw, raw, raw);
    }
}

void lwc_sponge_subkey_init(void *key, const uint8_t *raw, const void *parent) {
    const lwc_sponge_key *const model = parent;
    lwc_sponge_key_init(key, raw, model->instance, model->backend);
}

LWC_INLINE lwc_status check(const lwc_message *message, const lwc_sponge_instance *instance,
                            lwc_direction direction) {
    const lwc_sponge_key *const key = message->key;
    if (!instance || key->instance != instance) {
        return LWC_ERR_STATE;
    }
    const lwc_status status = lwc_check_message(message, direction, TAG_BYTES, true);
    return status == LWC_ERR_RESERVED_NONCE && instance->takes_any_nonce ? LWC_OK : status;
}

static void run_group(lwc_message *const *members, size_t count, bool decrypts, lwc_mark mark) {
    lwc_sponge_run_group(members, count, decrypts, TAG_BYTES, mark);
}

lwc_status lwc_sponge_run_many(lwc_message *messages, size_t count,
                               const lwc_sponge_instance *instance, lwc_direction direction,
                               lwc_mark mark) {
    lwc_message *members[LWC_MAX_LANES];
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        messages[i].status = check(&messages[i], instance, direction);
        if (messages[i].status == LWC_OK) {
            members[size++] = &messages[i];
        }
        if (size == LWC_MAX_LANES || (size > 0 && i + 1 == count)) {
            run_group(members, size, direction == LWC_DECRYPT, mark);
            size = 0;
        }
    }
    return lwc_first_failure(messages, count);
}

LWC_ALWAYS_INLINE lwc_status run_one(lwc_message *message, lwc_direction direction, lwc_mark mark) {
    const lwc_sponge_key *const key = message->key;
    if (!LWC_INLINES_LANES) {
        return lwc_sponge_run_many(message, 1, key->instance, direction, mark);
    }
    message->status = check(message, key->instance, direction);
    if (message->status == LWC_OK) {
        lwc_sponge_run_group(&message, 1, direction == LWC_DECRYPT, TAG_BYTES, mark);
    }
    return message->status;
}

lwc_status lwc_sponge_encrypt(uint8_t *out, const uint8_t *message, size_t message_len,
                              const uint8_t *ad, size_t ad_len, const uint8_t *nonce,
                              const lwc_sponge_key *key, lwc_mark mark) {
    lwc_message alone = {out, message, message_len, ad, ad_len, nonce, key, LWC_OK};
    return run_one(&alone, LWC_ENCRYPT, mark);
}

lwc_status lwc_sponge_decrypt(uint8_t *out, const uint8_t *ciphertext, size_t ciphertext_len,
                              const uint8_t *ad, size_t ad_len, const uint8_t *nonce,
                              const lwc_sponge_key *key, lwc_mark mark) {
    lwc_message alone = {out, ciphertext, ciphertext_len, ad, ad_len, nonce, key, LWC_OK};
    return run_one(&alone, LWC_DECRYPT, mark);
}

lwc_status lwc_sponge_run_raw(lwc_message message, lwc_direction direction,
                              const lwc_sponge_instance *instance,
                              const lwc_sponge_backend *backend, lwc_mark mark) {
    lwc_sponge_key key;
    lwc_sponge_key_init(&key, message.key, instance, backend);
    message.key = &key;
    return run_one(&message, direction, mark);
}
