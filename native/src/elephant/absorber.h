/* Cuts associated data or ciphertext that arrives in pieces into blocks, and sums them. */
#ifndef LWC_ELEPHANT_ABSORBER_H
#define LWC_ELEPHANT_ABSORBER_H

#include "queue.h"
#include "steps.h"

static inline void begin_ad(lwc_elephant_absorber *ad, const uint8_t *nonce,
                            const lwc_elephant_key *key) {
    *ad = (lwc_elephant_absorber){.partial_len = LWC_ELEPHANT_NONCE_BYTES,
                                  .holds_nonce = !lwc_is_v1(key->instance)};
    lwc_copy(ad->partial, nonce, LWC_ELEPHANT_NONCE_BYTES);
    first_ad_mask(ad->mask, key);
}

static inline void begin_ciphertext(lwc_elephant_absorber *ciphertext,
                                    const lwc_elephant_key *key) {
    *ciphertext = (lwc_elephant_absorber){.partial_len = 0};
    first_ciphertext_mask(ciphertext->mask, key);
}

/* Leaves `partial` zero, so that padding has only its first byte to write. */
static inline void absorb_partial(lwc_queue *queue, lwc_elephant_tally *tally,
                                  lwc_elephant_absorber *absorber) {
    if (absorber->holds_nonce) {
        lwc_xor_block(tally->sum, tally->sum, absorber->partial, queue->instance->block_bytes);
        absorber->holds_nonce = false;
    } else {
        lwc_queue_sum(queue, tally, absorber->mask, absorber->partial, 1);
    }
    lwc_zero(absorber->partial, sizeof absorber->partial);
    absorber->partial_len = 0;
}

static inline void absorb(lwc_queue *queue, lwc_elephant_tally *tally,
                          lwc_elephant_absorber *absorber, const uint8_t *data, size_t len) {
    lwc_mark_frame(lwc_queue_mark(queue));
    const size_t n = queue->instance->block_bytes;
    if (len == 0) {
        return;
    }
    const size_t missing = n - absorber->partial_len;
    if (absorber->partial_len > 0 && len >= missing) {
        lwc_copy_bytes(absorber->partial + absorber->partial_len, data, missing);
        absorb_partial(queue, tally, absorber);
        data += missing;
        len -= missing;
    }
    const size_t whole = len / n;
    const size_t rest = len - whole * n;
    lwc_queue_sum(queue, tally, absorber->mask, data, whole);
    lwc_copy_bytes(absorber->partial + absorber->partial_len, data + whole * n, rest);
    absorber->partial_len = (uint8_t)(absorber->partial_len + rest);
}

static inline void absorb_padding(lwc_queue *queue, lwc_elephant_tally *tally,
                                  lwc_elephant_absorber *absorber) {
    absorber->partial[absorber->partial_len] = LWC_ELEPHANT_PADDING;
    absorb_partial(queue, tally, absorber);
}

#endif
