/* Two Ascon states, one in each half of five vectors. */
#include "target.h"

#if LWC_HAS_SIMD128
LWC_BEGIN_SIMD128
#include "vector.h"

#include "duplex.h"

typedef uint64_t lane __attribute__((vector_size(WORD_BYTES)));

LWC_INLINE lane rotate_right(lane value, unsigned bits) {
    return value >> bits | value << (64 - bits);
}

#include "shared/ascon/rounds.h"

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

static void run(lwc_duplex *const *lanes, lwc_duplex_op op, size_t steps) {
    lwc_duplex *const first = lanes[0];
    lwc_duplex *const second = lanes[1];
    /* The sixth lane is the state's spare bytes. */
    lane state[LANES + 1];
    LWC_UNROLL
    for (size_t i = 0; i < LANES; i += 2) {
        load_pair(state + i, first->state + 8 * i, second->state + 8 * i);
    }
    invert_last_two(state);
    for (size_t at = 0; at != steps * LWC_ASCON_RATE; at += LWC_ASCON_RATE) {
        ascon_rounds(state, op);
        if (op < LWC_DUPLEX_ABSORB) {
            continue;
        }
        lane input[2];
        load_pair(input, first->in + at, second->in + at);
        state[0] ^= input[0];
        state[1] ^= input[1];
        if (op >= LWC_DUPLEX_ENCRYPT) {
            store_pair(first->out + at, second->out + at, state);
        }
        if (op == LWC_DUPLEX_DECRYPT) {
            state[0] = input[0];
            state[1] = input[1];
        }
    }
    invert_last_two(state);
    LWC_UNROLL
    for (size_t i = 0; i < LANES; i += 2) {
        store_pair(first->state + 8 * i, second->state + 8 * i, state + i);
    }
}

const lwc_duplex_kernel lwc_ascon_x2_simd128 = {LWC_KERNEL_SIMD128_X2, 2, run};
LWC_END_SIMD128
#endif
