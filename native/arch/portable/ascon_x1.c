/* One Ascon state in five 64-bit words, which a 32-bit processor splits. */
#define WORD_BYTES 8
#include "../shared/word.h"

#include "../shared/duplex_words.h"

typedef word lane;

LWC_INLINE lane rotate_right(lane value, unsigned bits) {
    return rotate_word(value, 64 - bits);
}

#include "../shared/ascon/rounds.h"

/* For a build with the hashes alone. */
#ifndef LWC_ONLY_PERMUTES
#define LWC_ONLY_PERMUTES 0
#endif

static void run(lwc_duplex *const *lanes, lwc_duplex_op wanted, size_t steps) {
    const lwc_duplex_op op = LWC_ONLY_PERMUTES ? LWC_DUPLEX_PERMUTE : wanted;
    uint8_t *const out = lanes[0]->out;
    const uint8_t *const in = lanes[0]->in;
    word state[LANES];
    load_state(state, lanes[0], LANES);
    invert_last_two(state);
    for (size_t at = 0; at != steps * LWC_ASCON_RATE; at += LWC_ASCON_RATE) {
        ascon_rounds(state, op);
        if (op >= LWC_DUPLEX_ENCRYPT) {
            crypt_block(state, out + at, in + at, LWC_ASCON_RATE, op == LWC_DUPLEX_DECRYPT);
        } else if (op == LWC_DUPLEX_ABSORB) {
            absorb_block(state, in + at, LWC_ASCON_RATE);
        }
    }
    invert_last_two(state);
    store_state(lanes[0], state, LANES);
}

const lwc_duplex_kernel lwc_ascon_x1 = {LWC_KERNEL_SINGLE, 1, run};
