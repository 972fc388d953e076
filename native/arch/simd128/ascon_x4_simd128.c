/* Four Ascon states, as two pairs: one state in each half of five vectors. A rotation takes three
 * dependent instructions, so one pair alone is no faster than 64-bit words, and on some processors
 * slower. The pairs take turns at each round.
 */
#include "../target.h"

#if LWC_HAS_SIMD128
LWC_BEGIN_SIMD128
#include "vector.h"

#include "../duplex.h"

typedef uint64_t lane __attribute__((vector_size(WORD_BYTES)));

LWC_INLINE lane rotate_right(lane value, unsigned bits) {
    return value >> bits | value << (64 - bits);
}

#include "../shared/ascon/rounds.h"

/* Sixteen bytes of each message become two lanes of both, and the other way round. */
LWC_INLINE void load_pair(lane pair[2], const uint8_t *first, const uint8_t *second) {
    word zipped[2];
    zip_halves(&zipped[0], &zipped[1], load_word(first), load_word(second));
    pair[0] = (lane)zipped[0];
    pair[1] = (lane)zipped[1];
}

LWC_INLINE void store_pair(uint8_t *first, uint8_t *second, const lane pair[2]) {
    word zipped[2];
    zip_halves(&zipped[0], &zipped[1], (word)pair[0], (word)pair[1]);
    store_word(first, zipped[0]);
    store_word(second, zipped[1]);
}

enum { PAIRS = 2 };

/* The sixth lane is the state's spare bytes. */
typedef lane pair_state[LANES + 1];

LWC_INLINE void permute(pair_state *pairs, lwc_duplex_op op) {
    const uint64_t first = op == LWC_DUPLEX_PERMUTE ? FIRST_OF_TWELVE : FIRST_OF_EIGHT;
    LWC_ROLLED
    for (uint64_t constant = first; constant != AFTER_LAST; constant -= CONSTANT_STEP) {
        LWC_UNROLL
        for (size_t i = 0; i < PAIRS; i++) {
            ascon_round(pairs[i], constant);
        }
    }
}

LWC_INLINE void take_block(lane *state, const lwc_duplex *first, const lwc_duplex *second,
                           size_t at, lwc_duplex_op op) {
    lane input[2];
    load_pair(input, first->in + at, second->in + at);
    const lane sum[2] = {state[0] ^ input[0], state[1] ^ input[1]};
    state[0] = op == LWC_DUPLEX_DECRYPT ? input[0] : sum[0];
    state[1] = op == LWC_DUPLEX_DECRYPT ? input[1] : sum[1];
    if (op >= LWC_DUPLEX_ENCRYPT) {
        store_pair(first->out + at, second->out + at, sum);
    }
}

static void run(lwc_duplex *const *lanes, lwc_duplex_op op, size_t steps, lwc_mark mark) {
    lwc_mark_frame(mark);
    pair_state pairs[PAIRS];
    LWC_UNROLL
    for (size_t i = 0; i < PAIRS; i++) {
        LWC_UNROLL
        for (size_t j = 0; j < LANES; j += 2) {
            load_pair(pairs[i] + j, lanes[2 * i]->state + 8 * j, lanes[2 * i + 1]->state + 8 * j);
        }
        invert_middle(pairs[i]);
    }
    for (size_t at = 0; at != steps * LWC_ASCON_RATE; at += LWC_ASCON_RATE) {
        permute(pairs, op);
        if (op < LWC_DUPLEX_ABSORB) {
            continue;
        }
        LWC_UNROLL
        for (size_t i = 0; i < PAIRS; i++) {
            take_block(pairs[i], lanes[2 * i], lanes[2 * i + 1], at, op);
        }
    }
    LWC_UNROLL
    for (size_t i = 0; i < PAIRS; i++) {
        invert_middle(pairs[i]);
        LWC_UNROLL
        for (size_t j = 0; j < LANES; j += 2) {
            store_pair(lanes[2 * i]->state + 8 * j, lanes[2 * i + 1]->state + 8 * j, pairs[i] + j);
        }
    }
}

const lwc_duplex_kernel lwc_ascon_x4_simd128 = {LWC_KERNEL_SIMD128_X4, 2 * PAIRS, run};
LWC_END_SIMD128
#endif
