/* COLM in pieces of any length: the writer, and COLM127's reader. <lwc/colm.h> has the contracts.
 */
#include <lwc/colm.h>

#include "colm.h"

enum { BLOCK = LWC_BLOCK_BYTES };

lwc_status lwc_block_encrypt_start(lwc_block_state *state, const uint8_t *nonce,
                                   const lwc_block_key *key, lwc_mark mark) {
    if (!key->instance || key->instance->mode != &lwc_colm) {
        lwc_wipe(state, sizeof *state);
        return LWC_ERR_STATE;
    }
    lwc_copy(&state->key, key, sizeof *key);
    lwc_colm_start(&state->progress, key, nonce, mark);
    return LWC_OK;
}

lwc_status lwc_block_add_ad(lwc_block_state *state, const uint8_t *ad, size_t len, lwc_mark mark) {
    lwc_mark_frame(mark);
    if (!state->key.instance || state->progress.has_begun_text) {
        return LWC_ERR_STATE;
    }
    lwc_colm_add_ad(&state->progress, &state->key, ad, len, mark);
    return LWC_OK;
}

/* The last block is special, so up to a whole one is held until more follows. */
lwc_status lwc_block_encrypt_update(lwc_block_state *state, uint8_t *out, size_t *out_len,
                                    const uint8_t *message, size_t len, lwc_mark mark) {
    lwc_mark_frame(mark);
    lwc_colm_progress *const p = &state->progress;
    *out_len = 0;
    if (!state->key.instance) {
        return LWC_ERR_STATE;
    }
    lwc_colm_begin_text(p, &state->key, mark);
    while (len > 0) {
        if (p->held_len == BLOCK) {
            *out_len += lwc_colm_encrypt_text(p, &state->key, out, p->held, BLOCK, false, mark);
            p->held_len = 0;
        }
        const size_t room = (size_t)BLOCK - p->held_len;
        size_t taken = len < room ? len : room;
        if (p->held_len == 0 && len > BLOCK) {
            taken = (len - 1) / BLOCK * BLOCK;
            *out_len +=
                lwc_colm_encrypt_text(p, &state->key, out + *out_len, message, taken, false, mark);
        } else {
            lwc_copy_bytes(p->held + p->held_len, message, taken);
            p->held_len = (uint8_t)(p->held_len + taken);
        }
        message += taken;
        len -= taken;
    }
    return LWC_OK;
}

lwc_status lwc_block_encrypt_finish(lwc_block_state *state, uint8_t *out, size_t *out_len,
                                    lwc_mark mark) {
    lwc_colm_progress *const p = &state->progress;
    *out_len = 0;
    if (!state->key.instance) {
        return LWC_ERR_STATE;
    }
    lwc_colm_begin_text(p, &state->key, mark);
    *out_len = lwc_colm_encrypt_text(p, &state->key, out, p->held, p->held_len, true, mark);
    lwc_wipe(state, sizeof *state);
    return LWC_OK;
}

/* A wiped reader has no key, so a failure is kept beside it. */
static lwc_status status_of(const lwc_colm127_reader *reader) {
    return reader->state.key.instance ? LWC_OK : reader->has_failed ? LWC_ERR_AUTH : LWC_ERR_STATE;
}

static lwc_status fail(lwc_colm127_reader *reader) {
    lwc_wipe(reader, sizeof *reader);
    reader->has_failed = true;
    return LWC_ERR_AUTH;
}

lwc_status lwc_colm127_decrypt_start(lwc_colm127_reader *reader,
                                     const uint8_t nonce[LWC_COLM127_NONCE_BYTES],
                                     const lwc_colm127_key *key) {
    lwc_wipe(reader, sizeof *reader);
    /* COLM0 has no runs to verify. */
    if (!key->block.instance || key->block.instance->run_blocks == 0) {
        return LWC_ERR_STATE;
    }
    return LWC_WIPING(lwc_block_encrypt_start, &reader->state, nonce, &key->block);
}

lwc_status lwc_colm127_decrypt_ad(lwc_colm127_reader *reader, const uint8_t *ad, size_t ad_len) {
    const lwc_status status = status_of(reader);
    return status == LWC_OK ? LWC_WIPING(lwc_block_add_ad, &reader->state, ad, ad_len) : status;
}

/* In the reader's own buffer, so that `out` never holds what is unverified. */
static bool release(lwc_colm127_reader *reader, uint8_t *out, size_t len, bool ends,
                    lwc_mark mark) {
    if (!lwc_colm_decrypt_text(&reader->state.progress, &reader->state.key, reader->run,
                               reader->run, len, ends, mark)) {
        return false;
    }
    if (len > 0) {
        lwc_copy(out, reader->run, len);
    }
    lwc_wipe(reader->run, len);
    reader->run_len = 0;
    return true;
}

static lwc_status read_piece(lwc_colm127_reader *reader, uint8_t *out, size_t *out_len,
                             const uint8_t *ciphertext, size_t ciphertext_len, lwc_mark mark) {
    lwc_mark_frame(mark);
    *out_len = 0;
    if (status_of(reader) != LWC_OK) {
        return status_of(reader);
    }
    lwc_colm_begin_text(&reader->state.progress, &reader->state.key, mark);
    while (ciphertext_len > 0) {
        /* A full buffer is a run only if more follows. Otherwise it is the message's end. */
        if (reader->run_len == sizeof reader->run) {
            if (!release(reader, out + *out_len, LWC_COLM127_RUN_BYTES, false, mark)) {
                return fail(reader);
            }
            *out_len += LWC_COLM127_RUN_BYTES;
            reader->has_released = true;
        }
        const size_t room = sizeof reader->run - reader->run_len;
        const size_t taken = ciphertext_len < room ? ciphertext_len : room;
        lwc_copy(reader->run + reader->run_len, ciphertext, taken);
        reader->run_len += taken;
        ciphertext += taken;
        ciphertext_len -= taken;
    }
    return LWC_OK;
}

lwc_status lwc_colm127_decrypt_update(lwc_colm127_reader *reader, uint8_t *out, size_t *out_len,
                                      const uint8_t *ciphertext, size_t ciphertext_len) {
    return LWC_WIPING(read_piece, reader, out, out_len, ciphertext, ciphertext_len);
}

static lwc_status read_end(lwc_colm127_reader *reader, uint8_t *out, size_t *out_len,
                           lwc_mark mark) {
    lwc_mark_frame(mark);
    *out_len = 0;
    if (status_of(reader) != LWC_OK) {
        return status_of(reader);
    }
    /* Only the empty message has an empty last block. */
    const size_t len = lwc_length_without_tag(reader->run_len, LWC_BLOCK_TAG_BYTES);
    if (reader->run_len < (size_t)LWC_BLOCK_TAG_BYTES + reader->has_released ||
        !release(reader, out, len, true, mark)) {
        return fail(reader);
    }
    *out_len = len;
    lwc_wipe(reader, sizeof *reader);
    return LWC_OK;
}

lwc_status lwc_colm127_decrypt_finish(lwc_colm127_reader *reader, uint8_t *out, size_t *out_len) {
    return LWC_WIPING(read_end, reader, out, out_len);
}
