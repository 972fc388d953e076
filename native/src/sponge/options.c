#include "options.h"

#include "whole.h"

enum { KEY_BYTES = LWC_SPONGE_KEY_BYTES, NONCE_BYTES = LWC_SPONGE_NONCE_BYTES };

/* clang-format off */
#define EACH_TAG_LENGTH(key)                                                                       \
    {key, 4}, {key, 5}, {key, 6}, {key, 7}, {key, 8}, {key, 9}, {key, 10}, {key, 11}, {key, 12},   \
    {key, 13}, {key, 14}, {key, 15}, {key, 16}
/* clang-format on */

const lwc_options_instance lwc_options_instances[] = {EACH_TAG_LENGTH(16), EACH_TAG_LENGTH(32)};

/* Without masking, the mask is zero. */
lwc_status lwc_options_key_init(lwc_ascon_options_key *key, const uint8_t *raw, size_t raw_len,
                                size_t tag_len, const lwc_sponge_backend *backend, lwc_mark mark) {
    (void)mark;
    const bool masks = raw_len == sizeof key->raw;
    const size_t index = tag_len - LWC_MIN_TAG_BYTES;
    lwc_zero(key, sizeof *key);
    if ((!masks && raw_len != KEY_BYTES) || index >= LWC_TAG_LENGTH_COUNT) {
        return LWC_ERR_ARGUMENT;
    }
    key->instance = &lwc_options_instances[index + (masks ? LWC_TAG_LENGTH_COUNT : 0)];
    key->backend = backend;
    lwc_copy_block(key->raw, raw, raw_len);
    return LWC_OK;
}

/* 0 for a key that is wiped, or another algorithm's. */
static size_t tag_len_of(const lwc_ascon_options_key *key) {
    const uintptr_t offset = (uintptr_t)key->instance - (uintptr_t)lwc_options_instances;
    return offset < sizeof lwc_options_instances ? key->instance->tag_bytes : 0;
}

/* What the plain mode is given. The nonce is secret now, so only the caller's is ever checked. */
typedef struct {
    lwc_sponge_key key;
    uint8_t nonce[NONCE_BYTES];
} plain_inputs;

static void make_plain(plain_inputs *plain, const lwc_ascon_options_key *key,
                       const uint8_t *nonce) {
    lwc_sponge_key_init(&plain->key, key->raw, &lwc_ascon_aead128_instance, key->backend);
    lwc_xor_block(plain->nonce, nonce, key->raw + KEY_BYTES, NONCE_BYTES);
}

static void run_group(lwc_message *const *members, size_t count, bool decrypts, lwc_mark mark) {
    plain_inputs inputs[LWC_MAX_LANES];
    lwc_message copies[LWC_MAX_LANES];
    lwc_message *places[LWC_MAX_LANES];
    count = LWC_MAX_LANES > 1 ? count : 1;
    size_t made = 0;
    do {
        make_plain(&inputs[made], members[made]->key, members[made]->nonce);
        lwc_copy(&copies[made], members[made], sizeof *copies);
        copies[made].key = &inputs[made].key;
        copies[made].nonce = inputs[made].nonce;
        places[made] = &copies[made];
    } while (++made < count);
    lwc_sponge_run_group(places, count, decrypts, tag_len_of(members[0]->key), mark);
    for (size_t i = 0; i < count; i++) {
        members[i]->status = copies[i].status;
    }
}

lwc_status lwc_options_run_many(lwc_message *messages, size_t count, lwc_direction direction,
                                lwc_mark mark) {
    lwc_message *members[LWC_MAX_LANES];
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        lwc_message *const m = &messages[i];
        const size_t tag_len = tag_len_of(m->key);
        m->status = tag_len > 0 ? lwc_check_message(m, direction, tag_len, true) : LWC_ERR_STATE;
        if (m->status == LWC_OK) {
            members[size++] = m;
        }
        if (size > 0 && (size == LWC_MAX_LANES || i + 1 == count ||
                         tag_len_of(m[1].key) != tag_len_of(members[0]->key))) {
            run_group(members, size, direction == LWC_DECRYPT, mark);
            size = 0;
        }
    }
    return lwc_first_failure(messages, count);
}

lwc_status lwc_options_start(lwc_sponge_state *state, const uint8_t *nonce,
                             const lwc_ascon_options_key *key, lwc_direction direction,
                             lwc_mark mark) {
    if (!key->instance || (direction == LWC_ENCRYPT && lwc_nonce_is_reserved(nonce))) {
        lwc_zero(state, sizeof *state);
        return key->instance ? LWC_ERR_RESERVED_NONCE : LWC_ERR_STATE;
    }
    plain_inputs plain;
    make_plain(&plain, key, nonce);
    /* Both directions start alike, and this one does not look at the nonce. */
    return lwc_sponge_decrypt_start(state, plain.nonce, &plain.key, mark);
}

lwc_status lwc_options_encrypt_start(lwc_ascon_options_state *state, const uint8_t *nonce,
                                     const lwc_ascon_options_key *key, lwc_mark mark) {
    lwc_zero(state, sizeof *state);
    const lwc_status status = lwc_options_start(&state->sponge, nonce, key, LWC_ENCRYPT, mark);
    if (status == LWC_OK) {
        state->tag_len = key->instance->tag_bytes;
    }
    return status;
}

lwc_status lwc_options_encrypt_finish(lwc_ascon_options_state *state, uint8_t *tag, lwc_mark mark) {
    uint8_t full[LWC_SPONGE_TAG_BYTES];
    const lwc_status status = lwc_sponge_encrypt_finish(&state->sponge, full, mark);
    if (status == LWC_OK) {
        lwc_copy_bytes(tag, full, lwc_smaller(state->tag_len, sizeof full));
        state->tag_len = 0;
    }
    return status;
}
