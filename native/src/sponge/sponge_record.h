/* A sponge takes one pass, and makes plaintext before it has seen the tag. */
#ifndef LWC_SPONGE_RECORD_H
#define LWC_SPONGE_RECORD_H

#include "mode.h"
#include "../record.h"

typedef struct {
    lwc_sliced sliced;
    lwc_sponge_state state;
} lwc_sponge_sliced;

/* The second is for Ascon's options. Its `start` refuses reserved nonces itself. */
extern const lwc_mode lwc_sponge_record, lwc_options_record;

static inline lwc_sponge_state *lwc_sponge_state_of(lwc_sliced *sliced) {
    return &((lwc_sponge_sliced *)sliced)->state;
}

static inline lwc_status lwc_sponge_sliced_add_ad(lwc_sliced *sliced, const uint8_t *ad, size_t len,
                                                  bool is_last, lwc_mark mark) {
    (void)is_last;
    return lwc_sponge_add_ad(lwc_sponge_state_of(sliced), ad, len, mark);
}

/* Encryption leaves the full tag, of which the caller takes what the record says. */
LWC_ALWAYS_INLINE lwc_status lwc_sponge_sliced_take_text(lwc_sliced *sliced, uint8_t *text,
                                                         size_t len, bool is_last, size_t tag_len,
                                                         lwc_mark mark) {
    lwc_sponge_state *const state = lwc_sponge_state_of(sliced);
    if (sliced->decrypts) {
        const lwc_status status = lwc_sponge_decrypt_update(state, text, text, len, mark);
        return status == LWC_OK && is_last ? lwc_sponge_verify(state, sliced->tag, tag_len, mark)
                                           : status;
    }
    const lwc_status status = lwc_sponge_encrypt_update(state, text, text, len, mark);
    return status == LWC_OK && is_last ? lwc_sponge_encrypt_finish(state, sliced->tag, mark)
                                       : status;
}

#endif
