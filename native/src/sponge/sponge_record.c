#include "sponge_record.h"

static void key_init(void *key, const uint8_t *raw, const lwc_aead *aead, lwc_mark mark) {
    (void)mark;
    lwc_sponge_key_init(key, raw, aead->instance, aead->ladder);
}

static lwc_status run_one(const lwc_message *m, bool decrypts, lwc_mark mark) {
    return decrypts ? lwc_sponge_decrypt(m->out, m->in, m->in_len, m->ad, m->ad_len, m->nonce,
                                         m->key, mark)
                    : lwc_sponge_encrypt(m->out, m->in, m->in_len, m->ad, m->ad_len, m->nonce,
                                         m->key, mark);
}

static lwc_status run_many(lwc_message *messages, size_t count, const lwc_aead *aead,
                           lwc_direction direction, lwc_mark mark) {
    return lwc_sponge_run_many(messages, count, aead->instance, direction, mark);
}

static lwc_status start(lwc_sliced *sliced, const uint8_t *nonce, const void *key, lwc_mark mark) {
    return lwc_sponge_decrypt_start(lwc_sponge_state_of(sliced), nonce, key, mark);
}

// NOLINTNEXTLINE(readability-non-const-parameter): the record's type lets a mode change `len`.
static lwc_status take_text(lwc_sliced *sliced, uint8_t *text, size_t *len, bool is_last,
                            lwc_mark mark) {
    return lwc_sponge_sliced_take_text(sliced, text, *len, is_last, LWC_SPONGE_TAG_BYTES, mark);
}

const lwc_mode lwc_sponge_record = {
    .key_init = key_init,
    .run_one = run_one,
    .run_many = run_many,
    .start = start,
    .add_ad = lwc_sponge_sliced_add_ad,
    .take_text = take_text,
};
