#include "elephant_record.h"

#include "queue.h"

static lwc_elephant_state *state_of(lwc_sliced *sliced) {
    return &((lwc_elephant_sliced *)sliced)->state;
}

static void key_init(void *key, const uint8_t *raw, const lwc_aead *aead, lwc_mark mark) {
    (void)mark;
    lwc_elephant_key_init(key, raw, aead->instance, aead->ladder);
}

static lwc_status run_one(const lwc_message *m, bool decrypts, lwc_mark mark) {
    (void)mark;
    return decrypts
               ? lwc_elephant_decrypt(m->out, m->in, m->in_len, m->ad, m->ad_len, m->nonce, m->key)
               : lwc_elephant_encrypt(m->out, m->in, m->in_len, m->ad, m->ad_len, m->nonce, m->key);
}

static lwc_status run_many(lwc_message *messages, size_t count, const lwc_aead *aead,
                           lwc_direction direction, lwc_mark mark) {
    (void)mark;
    return lwc_elephant_run_many(messages, count, aead->instance, direction);
}

static lwc_status start(lwc_sliced *sliced, const uint8_t *nonce, const void *key, lwc_mark mark) {
    const lwc_status status = lwc_elephant_decrypt_start(state_of(sliced), nonce, key, mark);
    if (status == LWC_OK && !sliced->decrypts) {
        state_of(sliced)->tally.verdict = LWC_KEYSTREAM_ALLOWED;
    }
    return status;
}

static lwc_status add_ad(lwc_sliced *sliced, const uint8_t *ad, size_t len, bool is_last,
                         lwc_mark mark) {
    (void)is_last, (void)mark;
    return lwc_elephant_add_ad(state_of(sliced), ad, len);
}

static lwc_status take_text(lwc_sliced *sliced, uint8_t *text, size_t *len, bool is_last,
                            lwc_mark mark) {
    (void)mark;
    lwc_elephant_state *const state = state_of(sliced);
    if (!sliced->decrypts) {
        const lwc_status status = lwc_elephant_encrypt_update(state, text, text, *len);
        return status == LWC_OK && is_last ? lwc_elephant_encrypt_finish(state, sliced->tag)
                                           : status;
    }
    if (sliced->pass > 0) {
        return lwc_elephant_decrypt_update(state, text, text, *len);
    }
    const lwc_status status = lwc_elephant_add_ciphertext(state, text, *len);
    *len = 0;
    return status == LWC_OK && is_last ? lwc_elephant_verify(state, sliced->tag) : status;
}

const lwc_mode lwc_elephant_record = {
    .key_init = key_init,
    .run_one = run_one,
    .run_many = run_many,
    .start = start,
    .add_ad = add_ad,
    .take_text = take_text,
};
