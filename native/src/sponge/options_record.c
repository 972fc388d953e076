#include "options.h"
#include "sponge_record.h"

static void key_init(void *key, const uint8_t *raw, const lwc_aead *aead, lwc_mark mark) {
    const lwc_options_instance *const instance = aead->instance;
    lwc_options_key_init(key, raw, instance->key_bytes, instance->tag_bytes, aead->ladder, mark);
}

static lwc_status run_one(const lwc_message *message, bool decrypts, lwc_mark mark) {
    lwc_message alone = *message;
    return lwc_options_run_many(&alone, 1, decrypts ? LWC_DECRYPT : LWC_ENCRYPT, mark);
}

static lwc_status run_many(lwc_message *messages, size_t count, const lwc_aead *aead,
                           lwc_direction direction, lwc_mark mark) {
    (void)aead;
    return lwc_options_run_many(messages, count, direction, mark);
}

static lwc_status start(lwc_sliced *sliced, const uint8_t *nonce, const void *key, lwc_mark mark) {
    return lwc_options_start(lwc_sponge_state_of(sliced), nonce, key,
                             sliced->decrypts ? LWC_DECRYPT : LWC_ENCRYPT, mark);
}

// NOLINTNEXTLINE(readability-non-const-parameter): the record's type lets a mode change `len`.
static lwc_status take_text(lwc_sliced *sliced, uint8_t *text, size_t *len, bool is_last,
                            lwc_mark mark) {
    return lwc_sponge_sliced_take_text(sliced, text, *len, is_last, sliced->aead->tag_bytes, mark);
}

const lwc_mode lwc_options_record = {
    .key_init = key_init,
    .run_one = run_one,
    .run_many = run_many,
    .start = start,
    .add_ad = lwc_sponge_sliced_add_ad,
    .take_text = take_text,
};
