/* The steps of the Elephant v2 mode (Beyne, Chen, Dobraunig, Mennink). Its one-shot
 * and incremental forms only put them in order.
 *
 *     C    = M ^ (E(Y(0), N) || E(Y(1), N) || ...)
 *     A_i  = the blocks of pad(N || A),    C_i = the blocks of pad(C)
 *     sum  = A_0 ^ E(X(1), A_1) ^ ... ^ E(Z(0), C_0) ^ E(Z(1), C_1) ^ ...
 *     tag  = the start of E(X(0), sum)
 *
 * pad appends 0x01, then zeros to the end of a block. instance.h defines X, Y and Z.
 */
#ifndef LWC_ELEPHANT_STEPS_H
#define LWC_ELEPHANT_STEPS_H

#include "block.h"
#include "queue.h"

/* Y(0) */
static inline void first_keystream_mask(uint8_t *mask, const lwc_elephant_key *key) {
    lwc_xor_block(mask, key->masks, key->masks + 1, key->instance->block_bytes);
}

/* X(0) */
static inline const uint8_t *tag_mask(const lwc_elephant_key *key) {
    return key->masks;
}

/* From X(1), with the nonce in front. */
static inline void begin_ad(lwc_elephant_absorber *ad, const uint8_t *nonce,
                            const lwc_elephant_key *key) {
    *ad = (lwc_elephant_absorber){.partial_len = LWC_ELEPHANT_NONCE_BYTES, .holds_nonce = true};
    lwc_copy(ad->partial, nonce, LWC_ELEPHANT_NONCE_BYTES);
    lwc_copy_block(ad->mask, key->masks + 1, key->instance->block_bytes);
}

/* From Z(0). */
static inline void begin_ciphertext(lwc_elephant_absorber *ciphertext,
                                    const lwc_elephant_key *key) {
    *ciphertext = (lwc_elephant_absorber){.partial_len = 0};
    lwc_xor_block(ciphertext->mask, key->masks, key->masks + 2, key->instance->block_bytes);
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
    absorber->partial[absorber->partial_len] = 0x01;
    absorb_partial(queue, tally, absorber);
}

#endif
