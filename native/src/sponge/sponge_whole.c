/* Whole messages, one or many. A group of them goes through each phase together. */
#include "mode.h"

enum { TAG_BYTES = LWC_SPONGE_TAG_BYTES };

void lwc_sponge_key_init(lwc_sponge_key *key, const uint8_t *raw,
                         const lwc_sponge_instance *instance, const lwc_sponge_backend *backend) {
    key->instance = instance;
    key->backend = backend;
    lwc_copy_block(key->raw, raw, sizeof key->raw);
}

void lwc_sponge_subkey_init(void *key, const uint8_t *raw, const void *parent) {
    const lwc_sponge_key *const model = parent;
    lwc_sponge_key_init(key, raw, model->instance, model->backend);
}

static lwc_status check(const lwc_message *message, const lwc_sponge_instance *instance,
                        lwc_direction direction) {
    const lwc_sponge_key *const key = message->key;
    if (!instance || key->instance != instance) {
        return LWC_ERR_STATE;
    }
    return lwc_check_message(message, direction, TAG_BYTES, true);
}

static void end_message(lwc_message *m, const uint8_t *expected_tag, bool decrypts) {
    if (!decrypts) {
        lwc_copy_block(m->out + m->in_len, expected_tag, TAG_BYTES);
    } else if (!lwc_tags_match(expected_tag, m->in + m->in_len - TAG_BYTES, TAG_BYTES)) {
        lwc_wipe(m->out, m->in_len - TAG_BYTES);
        m->status = LWC_ERR_AUTH;
    }
}

static void run_group(lwc_message *const *members, size_t count, bool decrypts) {
    const lwc_sponge_key *const first_key = members[0]->key;
    const lwc_sponge_instance *const instance = first_key->instance;
    lwc_group group;
    group.backend = first_key->backend;
    group.count = count;
    count = lwc_lane_count(&group);
    for (size_t i = 0; i < count; i++) {
        lwc_lane *const lane = &group.lanes[i];
        lwc_load_lane(lane, members[i]->key, members[i]->nonce);
        lane->duplex.out = members[i]->out;
        lane->duplex.in = members[i]->ad;
        lane->len = members[i]->ad_len;
    }
    instance->begin_ad(&group);
    lwc_take_text(&group, LWC_DUPLEX_ABSORB, instance->ad_rate, instance->turn);

    instance->begin_text(&group);
    for (size_t i = 0; i < count; i++) {
        group.lanes[i].duplex.in = members[i]->in;
        group.lanes[i].len = members[i]->in_len - (decrypts ? TAG_BYTES : 0);
    }
    lwc_take_text(&group, decrypts ? LWC_DUPLEX_DECRYPT : LWC_DUPLEX_ENCRYPT, instance->text_rate,
                  instance->turn);

    instance->make_tag(&group);
    for (size_t i = 0; i < count; i++) {
        end_message(members[i], group.lanes[i].duplex.state, decrypts);
    }
    lwc_erase_local(group.lanes, count * sizeof *group.lanes);
}

lwc_status lwc_sponge_run_many(lwc_message *messages, size_t count,
                               const lwc_sponge_instance *instance, lwc_direction direction) {
    lwc_message *members[LWC_MAX_LANES];
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        messages[i].status = check(&messages[i], instance, direction);
        if (messages[i].status == LWC_OK) {
            members[size++] = &messages[i];
        }
        if (size == LWC_MAX_LANES || (size > 0 && i + 1 == count)) {
            run_group(members, size, direction == LWC_DECRYPT);
            size = 0;
        }
    }
    return lwc_first_failure(messages, count);
}

lwc_status lwc_sponge_encrypt(uint8_t *out, const uint8_t *message, size_t message_len,
                              const uint8_t *ad, size_t ad_len, const uint8_t *nonce,
                              const lwc_sponge_key *key) {
    lwc_message alone = {out, message, message_len, ad, ad_len, nonce, key, LWC_OK};
    return lwc_sponge_run_many(&alone, 1, key->instance, LWC_ENCRYPT);
}

lwc_status lwc_sponge_decrypt(uint8_t *out, const uint8_t *ciphertext, size_t ciphertext_len,
                              const uint8_t *ad, size_t ad_len, const uint8_t *nonce,
                              const lwc_sponge_key *key) {
    lwc_message alone = {out, ciphertext, ciphertext_len, ad, ad_len, nonce, key, LWC_OK};
    return lwc_sponge_run_many(&alone, 1, key->instance, LWC_DECRYPT);
}

lwc_status lwc_sponge_run_raw(lwc_message message, lwc_direction direction,
                              const lwc_sponge_instance *instance,
                              const lwc_sponge_backend *backend) {
    lwc_sponge_key key;
    lwc_sponge_key_init(&key, message.key, instance, backend);
    message.key = &key;
    const lwc_status status = lwc_sponge_run_many(&message, 1, instance, direction);
    lwc_erase_local(&key, sizeof key);
    return status;
}
