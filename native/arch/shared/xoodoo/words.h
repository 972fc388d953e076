/* The body of the Xoodoo kernels on 32-bit words. Needs word.h and xoodoo_rounds, and
 * XOODOO_ROUNDS_STACK_BYTES, which is 0 unless those are assembly.
 */
#ifndef LWC_XOODOO_WORDS_H
#define LWC_XOODOO_WORDS_H

#include "../duplex_words.h"

enum { WORDS = 12 };

static void run(lwc_duplex *const *lanes, lwc_duplex_op op, size_t steps, lwc_mark mark) {
    const size_t rate = lwc_xoodoo_rate(op);
    uint8_t *const out = lanes[0]->out;
    const uint8_t *const in = lanes[0]->in;
    const bool by_bytes = goes_by_bytes(lanes[0], op);
    word copy[WORDS];
    aligned_word *const state = open_state(copy, lanes[0], WORDS, XOODOO_ROUNDS_STACK_BYTES > 0);
    lwc_mark_leaf(mark, XOODOO_ROUNDS_STACK_BYTES);
    for (size_t at = 0; at != steps * rate; at += rate) {
        if (op >= LWC_DUPLEX_ENCRYPT) {
            state[LWC_XOODOO_TEXT_RATE / WORD_BYTES] ^= 1;
        } else {
            state[LWC_XOODOO_ABSORB_RATE / WORD_BYTES] ^= op == LWC_DUPLEX_ABSORB;
            state[LWC_XOODOO_HASH_RATE / WORD_BYTES] ^= op == LWC_DUPLEX_HASH;
        }
        xoodoo_rounds((word *)state);
        if (op >= LWC_DUPLEX_ENCRYPT) {
            crypt_block(state, out + at, in + at, LWC_XOODOO_TEXT_RATE, op == LWC_DUPLEX_DECRYPT,
                        by_bytes);
        } else if (op == LWC_DUPLEX_ABSORB) {
            absorb_block(state, in + at, LWC_XOODOO_ABSORB_RATE, by_bytes);
        } else if (op == LWC_DUPLEX_HASH) {
            absorb_block(state, in + at, LWC_XOODOO_HASH_RATE, by_bytes);
        }
    }
    close_state(lanes[0], copy, WORDS, XOODOO_ROUNDS_STACK_BYTES > 0);
}

#endif
