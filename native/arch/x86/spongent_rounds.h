/* The double round of shared/spongent/sliced.h for AVX2 and AVX-512, where the vector units set the
 * pace. So the counter comes as loads, and AVX2 goes without half of its NOTs. Needs wide.h.
 */
#ifndef LWC_X86_SPONGENT_ROUNDS_H
#define LWC_X86_SPONGENT_ROUNDS_H

#include "../shared/spongent/round.h"

#ifdef TERNARY
LWC_INLINE void first_sbox(word x[4]) {
    sbox(x);
}

LWC_INLINE void second_sbox(word x[4], size_t output) {
    (void)output;
    sbox(x);
}
#else
/* The circuit of `sbox` without its NOT, which leaves all outputs but x[0] inverted. */
LWC_INLINE void first_sbox(word x[4]) {
    /* Or GCC would load these three again at each use. */
    LWC_UNROLL
    for (size_t k = 1; k < 4; k++) {
        x[k] = hidden(x[k]);
    }
    const word a = x[0] ^ (x[1] | x[2]);
    const word b = hidden(a ^ x[2]);
    const word not_c = hidden(x[1] ^ (x[3] & ~a));
    x[0] = hidden(b ^ x[3]);
    x[1] = hidden(x[0] ^ not_c);
    const word not_d = hidden(x[2] ^ (x[1] | x[3]));
    x[2] = hidden(x[0] ^ not_d);
    x[3] = hidden(b ^ (not_c | not_d));
}

/* For four of one `output` of those. Its own outputs are upright. */
LWC_INLINE void second_sbox(word x[4], size_t output) {
    if (output == 0) {
        sbox(x);
        return;
    }
    const word a = x[0] ^ (x[1] & x[2]);
    const word not_b = hidden(a ^ x[2]);
    const word not_c = hidden(x[1] ^ (x[3] | a));
    x[0] = hidden(not_b ^ x[3]);
    const word not_y0 = hidden(~x[0]);
    x[1] = hidden(not_y0 ^ not_c);
    const word not_d = hidden(x[2] ^ (x[1] & x[3]));
    x[2] = not_y0 ^ not_d;
    x[3] = not_b ^ (not_c | not_d);
}
#endif

/* With registers for all, loads and stores are best left where they are written. */
LWC_INLINE void keep_order(void) {
    if (WORD_REGISTERS == 32) {
        __asm__ volatile("" : : : "memory");
    }
}

#define BITS_OF(n) {-((n) & 1), -((n) >> 1 & 1), -((n) >> 2 & 1), -((n) >> 3)}
#define FOUR_NIBBLES(n) BITS_OF(n), BITS_OF((n) + 1), BITS_OF((n) + 2), BITS_OF((n) + 3)

/* Adds to bit `at` of the state what it takes of the counter, which is public. */
LWC_INLINE word with_counter(word value, size_t at, size_t bits, unsigned counter) {
    static const int32_t spread[16][4] = {FOUR_NIBBLES(0), FOUR_NIBBLES(4), FOUR_NIBBLES(8),
                                          FOUR_NIBBLES(12)};
    const size_t bit = lwc_smaller(at, bits - 1 - at);
    return bit < COUNTER_BITS ? value ^ (word_element)spread[counter >> (bit & 4) & 15][bit % 4]
                              : value;
}

/* Of the 16 bits at `in`, which meet the counters as the state's `group`-th 16 do. */
LWC_INLINE void two_rounds(word *out, const word *in, size_t group, size_t bits, unsigned counter) {
    word between[4][4];
    LWC_UNROLL
    for (size_t box = 0; box < 4; box++) {
        word x[4];
        keep_order();
        LWC_UNROLL
        for (size_t k = 0; k < 4; k++) {
            x[k] = with_counter(in[4 * box + k], 16 * group + 4 * box + k, bits, counter);
        }
        first_sbox(x);
        LWC_UNROLL
        for (size_t k = 0; k < 4; k++) {
            between[k][box] =
                with_counter(x[k], k * bits / 4 + 4 * group + box, bits, next_counter(counter));
        }
    }
    LWC_UNROLL
    for (size_t k = 0; k < 4; k++) {
        keep_order();
        second_sbox(between[k], k);
        LWC_UNROLL
        for (size_t j = 0; j < 4; j++) {
            out[j * bits / 4 + k * bits / 16] = between[k][j];
        }
    }
}

/* Only the first two groups and the last two meet a counter. */
LWC_INLINE void double_round(word *out, const word *in, unsigned counter, size_t bits) {
    const size_t last = bits / 16 - 1;
    two_rounds(out, in, 0, bits, counter);
    two_rounds(out + 1, in + 16, 1, bits, counter);
    LWC_ROLLED
    for (size_t group = 2; group < last - 1; group++) {
        two_rounds(out + group, in + 16 * group, 2, bits, 0);
    }
    two_rounds(out + last - 1, in + 16 * (last - 1), last - 1, bits, counter);
    two_rounds(out + last, in + 16 * last, last, bits, counter);
}

#endif
