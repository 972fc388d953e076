/* Jumping ahead in the mask sequence, so that threads can share one message.
 *
 * One step along the sequence is multiplication by x modulo its polynomial. So if x^i
 * reduces to a sum of powers x^e, then X(i) is the sum of those X(e), all of which lie
 * near the start. The position is public, and so is every polynomial here.
 */
#include "absorber.h"
#include "mode.h"

enum { MAX_DEGREE = 8 * LWC_ELEPHANT_MAX_BLOCK_BYTES };

/* Square, multiply by x^shift and reduce. A polynomial has a byte for each coefficient. */
static void square(uint8_t power[2 * MAX_DEGREE], size_t shift,
                   const lwc_elephant_instance *instance) {
    const size_t degree = 8 * instance->block_bytes;
    for (size_t e = degree; e-- > 0;) {
        const uint8_t coefficient = power[e];
        power[2 * e + 1 - shift] = 0;
        power[2 * e + shift] = coefficient;
    }
    for (size_t excess = degree; excess-- > 0;) {
        if (power[degree + excess]) {
            const uint8_t *exponent = instance->polynomial;
            do {
                power[excess + *exponent] ^= 1;
            } while (*exponent++ != 0);
        }
    }
}

/* Make `key` begin at X(steps) and not at X(0). */
static void jump(lwc_elephant_key *key, size_t steps) {
    const lwc_elephant_instance *const instance = key->instance;
    const size_t n = instance->block_bytes;
    uint8_t power[2 * MAX_DEGREE] = {1};
    for (size_t bit = 8 * sizeof steps; bit-- > 0;) {
        if (steps >> bit != 0) {
            square(power, (steps >> bit) & 1, instance);
        }
    }

    uint8_t sequence[LWC_ELEPHANT_MAX_BLOCK_BYTES + MAX_DEGREE];
    lwc_copy_block(sequence, key->masks, n);
    instance->extend_masks(sequence, 8 * n);
    lwc_zero(key->masks, sizeof key->masks);
    for (size_t e = 0; e < 8 * n; e++) {
        if (power[e]) {
            lwc_xor_block(key->masks, key->masks, sequence + e, n);
        }
    }
    instance->extend_masks(key->masks, 2);
}

lwc_status lwc_elephant_seek(lwc_elephant_state *state, size_t block_index) {
    if (!state->key.instance) {
        return LWC_ERR_STATE;
    }
    lwc_elephant_key ahead = state->key;
    jump(&ahead, block_index);
    first_keystream_mask(state->keystream_mask, &ahead);
    state->spare_len = 0;
    begin_ciphertext(&state->ciphertext, &ahead);
    return LWC_OK;
}

lwc_status lwc_elephant_fork(lwc_elephant_state *copy, size_t block_index) {
    lwc_zero(copy->tally.sum, sizeof copy->tally.sum);
    return lwc_elephant_seek(copy, block_index);
}

void lwc_elephant_merge(lwc_elephant_state *state, const lwc_elephant_state *part) {
    lwc_xor_block(state->tally.sum, state->tally.sum, part->tally.sum, sizeof part->tally.sum);
}
