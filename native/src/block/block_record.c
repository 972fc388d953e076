#include "block_record.h"

enum { TAG_BYTES = LWC_BLOCK_TAG_BYTES };

static void key_init(void *key, const uint8_t *raw, const lwc_aead *aead, lwc_mark mark) {
    lwc_block_key_init(key, raw, aead->instance, aead->ladder, mark);
}

static lwc_status run_one(const lwc_message *m, bool decrypts, lwc_mark mark) {
    return decrypts ? lwc_block_decrypt(m->out, m->in, m->in_len, m->ad, m->ad_len, m->nonce,
                                        m->key, mark)
                    : lwc_block_encrypt(m->out, m->in, m->in_len, m->ad, m->ad_len, m->nonce,
                                        m->key, mark);
}

static lwc_status run_many(lwc_message *messages, size_t count, const lwc_aead *aead,
                           lwc_direction direction, lwc_mark mark) {
    return lwc_block_run_many(messages, count, aead->instance, direction, mark);
}

static lwc_status sundae_start(lwc_sliced *sliced, const uint8_t *nonce, const void *key,
                               lwc_mark mark) {
    lwc_sundae_sliced *const s = (lwc_sundae_sliced *)sliced;
    lwc_copy(&s->tag.key, key, sizeof s->tag.key);
    lwc_sundae_start(&s->tag, nonce, sliced->has_ad, sliced->has_text, mark);
    lwc_copy(s->keystream, sliced->tag, TAG_BYTES);
    return LWC_OK;
}

static lwc_status sundae_add_ad(lwc_sliced *sliced, const uint8_t *ad, size_t len, bool is_last,
                                lwc_mark mark) {
    lwc_sundae_absorb(&((lwc_sundae_sliced *)sliced)->tag, ad, len, is_last, mark);
    return LWC_OK;
}

static lwc_status sundae_take_text(lwc_sliced *sliced, uint8_t *text, size_t *len, bool is_last,
                                   lwc_mark mark) {
    lwc_sundae_sliced *const s = (lwc_sundae_sliced *)sliced;
    /* The tag covers the plaintext, so its pass comes first when encrypting and last otherwise. */
    if (sliced->decrypts == (sliced->pass == 0)) {
        lwc_sundae_stream(&s->tag.key, s->keystream, text, *len, mark);
        return LWC_OK;
    }
    lwc_sundae_absorb(&s->tag, text, *len, is_last, mark);
    *len = 0;
    if (!is_last) {
        return LWC_OK;
    }
    if (sliced->decrypts) {
        return lwc_tags_match(sliced->tag, s->tag.value, TAG_BYTES) ? LWC_OK : LWC_ERR_AUTH;
    }
    lwc_copy(sliced->tag, s->tag.value, TAG_BYTES);
    lwc_copy(s->keystream, s->tag.value, TAG_BYTES);
    return LWC_OK;
}

const lwc_mode lwc_sundae_record = {
    .key_init = key_init,
    .run_one = run_one,
    .run_many = run_many,
    .start = sundae_start,
    .add_ad = sundae_add_ad,
    .take_text = sundae_take_text,
};

static size_t ciphertext_len(const lwc_aead *aead, size_t len) {
    return lwc_block_ciphertext_len(aead->instance, len);
}

static size_t message_len(const lwc_aead *aead, size_t len) {
    return lwc_block_message_len(aead->instance, len);
}

static lwc_status colm_start(lwc_sliced *sliced, const uint8_t *nonce, const void *key,
                             lwc_mark mark) {
    return lwc_block_encrypt_start(&((lwc_colm_sliced *)sliced)->state, nonce, key, mark);
}

static lwc_status colm_add_ad(lwc_sliced *sliced, const uint8_t *ad, size_t len, bool is_last,
                              lwc_mark mark) {
    (void)is_last;
    return lwc_block_add_ad(&((lwc_colm_sliced *)sliced)->state, ad, len, mark);
}

/* A ciphertext's last 16 bytes stand for its tag. A slice that is not the last has the length of a
 * message with one byte more, since only then does its last run have an intermediate tag.
 */
static lwc_status colm_take_text(lwc_sliced *sliced, uint8_t *text, size_t *len, bool is_last,
                                 lwc_mark mark) {
    lwc_block_state *const s = &((lwc_colm_sliced *)sliced)->state;
    const size_t more = !is_last;
    if (sliced->decrypts) {
        lwc_copy(text + *len, sliced->tag, TAG_BYTES);
        *len = message_len(sliced->aead, *len + more + TAG_BYTES) - more;
        return lwc_colm_decrypt_text(&s->progress, &s->key, text, text, *len, is_last, mark)
                   ? LWC_OK
                   : LWC_ERR_AUTH;
    }
    const lwc_message slice = {.out = text, .in = text, .in_len = *len};
    *len = ciphertext_len(sliced->aead, slice.in_len + more) - more - TAG_BYTES;
    const uint8_t *const in = lwc_clear_of_output(&slice, *len - slice.in_len);
    lwc_colm_encrypt_text(&s->progress, &s->key, text, in, slice.in_len, is_last, mark);
    if (is_last) {
        lwc_copy(sliced->tag, text + *len, TAG_BYTES);
    }
    return LWC_OK;
}

const lwc_mode lwc_colm_record = {
    .key_init = key_init,
    .ciphertext_len = ciphertext_len,
    .message_len = message_len,
    .run_one = run_one,
    .run_many = run_many,
    .start = colm_start,
    .add_ad = colm_add_ad,
    .take_text = colm_take_text,
};
