/* One message in pieces. A state is plain bytes that may be moved. */
#include "mode.h"

static void open_state(lwc_group *group, const lwc_sponge_state *state, lwc_mark mark) {
    lwc_open_single(group, state->key.backend, &state->sponge, mark);
    group->lanes[0].key = state->key.raw;
}

lwc_status lwc_sponge_decrypt_start(lwc_sponge_state *state, const uint8_t *nonce,
                                    const lwc_sponge_key *key, lwc_mark mark) {
    lwc_zero(state, sizeof *state);
    if (!key->instance) {
        return LWC_ERR_STATE;
    }
    state->key = *key;
    lwc_group group;
    open_state(&group, state, mark);
    lwc_load_lane(&group.lanes[0], key, nonce);
    key->instance->begin_ad(&group);
    lwc_close_single(&group, &state->sponge);
    return LWC_OK;
}

lwc_status lwc_sponge_encrypt_start(lwc_sponge_state *state, const uint8_t *nonce,
                                    const lwc_sponge_key *key, lwc_mark mark) {
    if (lwc_nonce_is_reserved(nonce) && !(key->instance && key->instance->takes_any_nonce)) {
        lwc_zero(state, sizeof *state);
        return LWC_ERR_RESERVED_NONCE;
    }
    return lwc_sponge_decrypt_start(state, nonce, key, mark);
}

static lwc_status take(lwc_sponge_state *state, lwc_duplex_op op, uint8_t *out, const uint8_t *in,
                       size_t len, lwc_mark mark) {
    const lwc_sponge_instance *const instance = state->key.instance;
    const bool is_ad = op == LWC_DUPLEX_ABSORB;
    if (!instance || (is_ad && state->has_begun_text)) {
        return LWC_ERR_STATE;
    }
    lwc_group group;
    open_state(&group, state, mark);
    if (!is_ad && !state->has_begun_text) {
        instance->begin_text(&group);
        state->has_begun_text = true;
    }
    group.lanes[0].duplex.out = out;
    group.lanes[0].duplex.in = in;
    group.lanes[0].len = len;
    lwc_take_text(&group, op, is_ad ? instance->ad_rate : instance->text_rate, instance->turn);
    lwc_close_single(&group, &state->sponge);
    return LWC_OK;
}

lwc_status lwc_sponge_add_ad(lwc_sponge_state *state, const uint8_t *ad, size_t len,
                             lwc_mark mark) {
    return take(state, LWC_DUPLEX_ABSORB, NULL, ad, len, mark);
}

lwc_status lwc_sponge_encrypt_update(lwc_sponge_state *state, uint8_t *out, const uint8_t *message,
                                     size_t len, lwc_mark mark) {
    return take(state, LWC_DUPLEX_ENCRYPT, out, message, len, mark);
}

lwc_status lwc_sponge_decrypt_update(lwc_sponge_state *state, uint8_t *out,
                                     const uint8_t *ciphertext, size_t len, lwc_mark mark) {
    return take(state, LWC_DUPLEX_DECRYPT, out, ciphertext, len, mark);
}

lwc_status lwc_sponge_encrypt_finish(lwc_sponge_state *state, uint8_t *tag, lwc_mark mark) {
    /* An empty message has its phase too. */
    const lwc_status status = take(state, LWC_DUPLEX_ENCRYPT, NULL, NULL, 0, mark);
    if (status == LWC_OK) {
        lwc_group group;
        open_state(&group, state, mark);
        state->key.instance->make_tag(&group);
        lwc_close_single(&group, &state->sponge);
        lwc_copy(tag, state->sponge.bytes, LWC_SPONGE_TAG_BYTES);
        lwc_erase(state, sizeof *state);
    }
    return status;
}
