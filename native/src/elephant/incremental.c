/* Messages in pieces. Nothing stays queued between calls, so a state is plain bytes
 * that may be moved.
 */
#include "absorber.h"
#include "mode.h"

lwc_status lwc_elephant_decrypt_start(lwc_elephant_state *state, const uint8_t *nonce,
                                      const lwc_elephant_key *key, lwc_mark mark) {
    lwc_mark_frame(mark);
    lwc_zero(state, sizeof *state);
    if (!key->instance) {
        return LWC_ERR_STATE;
    }
    state->key = *key;
    lwc_copy(state->nonce, nonce, sizeof state->nonce);
    first_keystream_mask(state->keystream_mask, key);
    begin_ad(&state->ad, nonce, key);
    begin_ciphertext(&state->ciphertext, key);
    return LWC_OK;
}

lwc_status lwc_elephant_encrypt_start(lwc_elephant_state *state, const uint8_t *nonce,
                                      const lwc_elephant_key *key, lwc_mark mark) {
    if (key->instance && key->instance->has_streams && lwc_nonce_is_reserved(nonce)) {
        lwc_zero(state, sizeof *state);
        return LWC_ERR_RESERVED_NONCE;
    }
    const lwc_status status = lwc_elephant_decrypt_start(state, nonce, key, mark);
    if (status == LWC_OK) {
        state->tally.verdict = LWC_KEYSTREAM_ALLOWED;
    }
    return status;
}

static lwc_status add(lwc_elephant_state *state, lwc_elephant_absorber *absorber,
                      const uint8_t *data, size_t len) {
    if (!state->key.instance) {
        return LWC_ERR_STATE;
    }
    lwc_queue queue;
    LWC_OPEN_QUEUE(&queue, &state->key);
    LWC_APART(absorb)(&queue, &state->tally, absorber, data, len);
    lwc_queue_close(&queue);
    return LWC_OK;
}

lwc_status lwc_elephant_add_ad(lwc_elephant_state *state, const uint8_t *ad, size_t len) {
    return add(state, &state->ad, ad, len);
}

lwc_status lwc_elephant_add_ciphertext(lwc_elephant_state *state, const uint8_t *ciphertext,
                                       size_t len) {
    return add(state, &state->ciphertext, ciphertext, len);
}

/* Returns how many bytes the spare keystream covered. */
static size_t spend_spare(lwc_elephant_state *state, uint8_t *out, const uint8_t *in, size_t len) {
    const size_t spent = len < state->spare_len ? len : state->spare_len;
    const size_t start = state->key.instance->block_bytes - state->spare_len;
    lwc_xor_bytes(out, in, state->spare + start, spent);
    state->spare_len = (uint8_t)(state->spare_len - spent);
    return spent;
}

static void queue_keystream(lwc_queue *queue, lwc_elephant_state *state, uint8_t *out,
                            const uint8_t *in, size_t len) {
    lwc_mark_frame(lwc_queue_mark(queue));
    const size_t n = state->key.instance->block_bytes;
    const size_t head = spend_spare(state, out, in, len);
    const size_t tail = (len - head) % n;
    lwc_queue_keystream(queue, &state->tally, state->keystream_mask, state->nonce, out + head,
                        in + head, len - head - tail);
    if (tail > 0) {
        lwc_zero(state->spare, sizeof state->spare);
        lwc_queue_keystream(queue, &state->tally, state->keystream_mask, state->nonce, state->spare,
                            state->spare, n);
        state->spare_len = (uint8_t)n;
        lwc_queue_flush(queue);
        spend_spare(state, out + len - tail, in + len - tail, tail);
    }
}

static lwc_status add_keystream(lwc_elephant_state *state, uint8_t *out, const uint8_t *in,
                                size_t len) {
    if (state->tally.verdict != LWC_KEYSTREAM_ALLOWED) {
        return LWC_ERR_STATE;
    }
    if (len > 0) {
        lwc_queue queue;
        LWC_OPEN_QUEUE(&queue, &state->key);
        LWC_APART(queue_keystream)(&queue, state, out, in, len);
        lwc_queue_close(&queue);
    }
    return LWC_OK;
}

lwc_status lwc_elephant_encrypt_update(lwc_elephant_state *state, uint8_t *out,
                                       const uint8_t *message, size_t len) {
    const lwc_status status = add_keystream(state, out, message, len);
    return status == LWC_OK ? lwc_elephant_add_ciphertext(state, out, len) : status;
}

lwc_status lwc_elephant_decrypt_update(lwc_elephant_state *state, uint8_t *out,
                                       const uint8_t *ciphertext, size_t len) {
    return add_keystream(state, out, ciphertext, len);
}

/* Writes the tag to `tag`, or if that is NULL, compares it with `given`. */
static void queue_tag(lwc_queue *queue, lwc_elephant_state *state, uint8_t *tag,
                      const uint8_t *given) {
    lwc_mark_frame(lwc_queue_mark(queue));
    absorb_padding(queue, &state->tally, &state->ad);
    absorb_padding(queue, &state->tally, &state->ciphertext);
    lwc_queue_flush(queue);
    if (tag) {
        write_tag(queue, &state->tally, &state->key, tag);
    } else {
        check_tag(queue, &state->tally, &state->key, given);
    }
}

static lwc_status conclude(lwc_elephant_state *state, uint8_t *tag, const uint8_t *given) {
    if (!state->key.instance) {
        return LWC_ERR_STATE;
    }
    lwc_queue queue;
    LWC_OPEN_QUEUE(&queue, &state->key);
    LWC_APART(queue_tag)(&queue, state, tag, given);
    lwc_queue_close(&queue);
    /* Only a ciphertext that has been verified has a second pass. */
    const bool is_forged = !tag && state->tally.verdict != LWC_KEYSTREAM_ALLOWED;
    if (tag || is_forged) {
        lwc_erase(state, sizeof *state);
    }
    return is_forged ? LWC_ERR_AUTH : LWC_OK;
}

lwc_status lwc_elephant_encrypt_finish(lwc_elephant_state *state, uint8_t *tag) {
    return conclude(state, tag, NULL);
}

lwc_status lwc_elephant_verify(lwc_elephant_state *state, const uint8_t *tag) {
    return conclude(state, NULL, tag);
}
