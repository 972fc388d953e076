/* One state of Ascon version 1.2, which reads the same 40 bytes as big-endian words. */
#define WORD_BYTES 8
#include "../shared/word.h"

#include "../shared/duplex_words.h"

typedef word lane;

LWC_INLINE lane rotate_right(lane value, unsigned bits) {
    return rotate_word(value, 64 - bits);
}

#include "../shared/ascon/rounds.h"

enum { FIRST_OF_SIX = FIRST_OF_EIGHT - 2 * CONSTANT_STEP };

/* Not the builtin, which is a call into the compiler's library where there is no instruction. */
LWC_INLINE uint32_t reversed(uint32_t half) {
    return half << 24 | (half & 0xFF00) << 8 | (half >> 8 & 0xFF00) | half >> 24;
}

LWC_INLINE void reverse_bytes(word *words, size_t count) {
    LWC_UNROLL
    for (size_t i = 0; i < count; i++) {
        words[i] = (word)reversed((uint32_t)words[i]) << 32 | reversed((uint32_t)(words[i] >> 32));
    }
}

/* The words that meet the text are little-endian between permutations, as duplex_words.h has them.
 */
LWC_INLINE void run(lwc_duplex *duplex, lwc_duplex_op op, size_t steps, size_t rate,
                    unsigned first_brief_constant) {
    const size_t outer = rate / WORD_BYTES;
    const unsigned first = op == LWC_DUPLEX_PERMUTE ? FIRST_OF_TWELVE : first_brief_constant;
    uint8_t *const out = duplex->out;
    const uint8_t *const in = duplex->in;
    word state[LANES];
    load_state(state, duplex, LANES);
    reverse_bytes(state + outer, LANES - outer);
    invert_last_two(state);
    for (size_t at = 0; at != steps * rate; at += rate) {
        reverse_bytes(state, outer);
        run_rounds(state, first, AFTER_LAST);
        reverse_bytes(state, outer);
        if (op >= LWC_DUPLEX_ENCRYPT) {
            crypt_block(state, out + at, in + at, rate, op == LWC_DUPLEX_DECRYPT);
        } else if (op == LWC_DUPLEX_ABSORB) {
            absorb_block(state, in + at, rate);
        }
    }
    invert_last_two(state);
    reverse_bytes(state + outer, LANES - outer);
    store_state(duplex, state, LANES);
}

static void run_128(lwc_duplex *const *lanes, lwc_duplex_op op, size_t steps) {
    run(lanes[0], op, steps, LWC_ASCON128_V12_RATE, FIRST_OF_SIX);
}

static void run_128a(lwc_duplex *const *lanes, lwc_duplex_op op, size_t steps) {
    run(lanes[0], op, steps, LWC_ASCON_RATE, FIRST_OF_EIGHT);
}

const lwc_duplex_kernel lwc_ascon128_v12_x1 = {LWC_KERNEL_SINGLE, 1, run_128};
const lwc_duplex_kernel lwc_ascon128a_v12_x1 = {LWC_KERNEL_SINGLE, 1, run_128a};
