/* The Elephant mode (Beyne, Chen, Dobraunig, Mennink), and the mask at which each of its
 * steps starts. Whole and incremental messages only queue these steps. A_i are the blocks of
 * pad(N || A), and C_i those of pad(C).
 *
 *     v2   C    = M ^ (E(Y(0), N) || E(Y(1), N) || ...)
 *          sum  = A_0 ^ E(X(1), A_1) ^ ... ^ E(Z(0), C_0) ^ E(Z(1), C_1) ^ ...
 *          tag  = the start of E(X(0), sum)
 *
 *     v1   C    = M ^ (E(X(0), N) || E(X(1), N) || ...)
 *          sum  = E(Z(0), A_0) ^ E(Z(1), A_1) ^ ... ^ E(Y(0), C_0) ^ E(Y(1), C_1) ^ ...
 *          tag  = the start of the sum
 *
 * instance.h defines the padding, and X, Y and Z.
 */
#ifndef LWC_ELEPHANT_STEPS_H
#define LWC_ELEPHANT_STEPS_H

#include "../aead.h"
#include "../../arch/block.h"
#include "queue.h"

/* Y's and Z's values are their distance from X in the sequence. */
typedef enum { MASK_X0, MASK_Y0, MASK_Z0, MASK_X1 } mask_name;

static inline void name_mask(uint8_t *mask, const lwc_elephant_key *key, mask_name name) {
    const size_t n = key->instance->block_bytes;
    if (name == MASK_X0 || name == MASK_X1) {
        lwc_copy_block(mask, key->masks + (name == MASK_X1), n);
    } else {
        lwc_xor_block(mask, key->masks, key->masks + name, n);
    }
}

static inline void first_keystream_mask(uint8_t *mask, const lwc_elephant_key *key) {
    name_mask(mask, key, lwc_is_v1(key->instance) ? MASK_X0 : MASK_Y0);
}

/* That of A_0 in v1, and of A_1 in v2. */
static inline void first_ad_mask(uint8_t *mask, const lwc_elephant_key *key) {
    name_mask(mask, key, lwc_is_v1(key->instance) ? MASK_Z0 : MASK_X1);
}

static inline void first_ciphertext_mask(uint8_t *mask, const lwc_elephant_key *key) {
    name_mask(mask, key, lwc_is_v1(key->instance) ? MASK_Y0 : MASK_Z0);
}

/* Writes A_0, which has `room` for associated data. */
static inline void write_first_block(uint8_t *block, const lwc_message *m, size_t room) {
    uint8_t *const after_nonce = block + LWC_ELEPHANT_NONCE_BYTES;
    lwc_zero(block, LWC_ELEPHANT_MAX_BLOCK_BYTES);
    lwc_copy_bytes(block, m->nonce, LWC_ELEPHANT_NONCE_BYTES);
    if (m->ad_len < room) {
        after_nonce[m->ad_len] = LWC_ELEPHANT_PADDING;
    }
    lwc_copy_bytes(after_nonce, m->ad, m->ad_len < room ? m->ad_len : room);
}

/* For both, the sum must be complete. */
LWC_FRAMELESS void write_tag(lwc_queue *queue, lwc_elephant_tally *tally,
                             const lwc_elephant_key *key, uint8_t *tag) {
    if (lwc_is_v1(key->instance)) {
        lwc_copy_bytes(tag, tally->sum, key->instance->tag_bytes);
    } else {
        lwc_queue_write_tag(queue, tally, key->masks, tag);
    }
}

LWC_FRAMELESS void check_tag(lwc_queue *queue, lwc_elephant_tally *tally,
                             const lwc_elephant_key *key, const uint8_t *tag) {
    if (lwc_is_v1(key->instance)) {
        tally->verdict = lwc_verdict(tally->sum, tag, key->instance->tag_bytes);
    } else {
        lwc_queue_check_tag(queue, tally, key->masks, tag);
    }
}

#endif
