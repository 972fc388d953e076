/* Keccak-f[200] (Bertoni, Daemen, Peeters, Van Assche), once for every layout.
 * Word x + 5y holds that lane of all the blocks in hand. The layout supplies:
 *
 *     word                    with the operators ^, & and ~
 *     rotate_lanes(word, r)   every block's lane rotated r bits towards the high end
 *     SPREAD(byte)            an initialiser: `byte` in every block's lane
 */
#ifndef LWC_KECCAK200_ROUNDS_H
#define LWC_KECCAK200_ROUNDS_H

#include "generated/constants.h"

/* One round, a plane of the output at a time, so that few words are live at once. */
LWC_INLINE void keccak_round(word *out, word *in, const word *constant) {
    word parity[5];
    LWC_UNROLL
    for (size_t x = 0; x < 5; x++) {
        in = in_memory(in);
        parity[x] = in[x] ^ in[x + 5] ^ in[x + 10] ^ in[x + 15] ^ in[x + 20];
        settle(parity[x]);
    }
    word theta[5];
    LWC_UNROLL
    for (size_t x = 0; x < 5; x++) {
        theta[x] = parity[(x + 4) % 5] ^ rotate_lanes(parity[(x + 1) % 5], 1);
    }
    LWC_UNROLL
    for (size_t y = 0; y < 5; y++) {
        word plane[5];
        in = in_memory(in);
        word *const out_plane = in_memory(out) + 5 * y;
        LWC_UNROLL
        for (size_t x = 0; x < 5; x++) {
            /* Pi brings lane (x + 3y, x) to (x, y). */
            const size_t column = (x + 3 * y) % 5;
            plane[x] = rotate_lanes(in[column + 5 * x] ^ theta[column], rho_offsets[x][column]);
        }
        LWC_UNROLL
        for (size_t x = 0; x < 5; x++) {
            word lane = plane[x] ^ (~plane[(x + 1) % 5] & plane[(x + 2) % 5]);
            if (x == 0 && y == 0) {
                lane ^= *constant;
            }
            out_plane[x] = lane;
        }
    }
}

LWC_NOINLINE void keccak_rounds(word state[LANES], lwc_mark mark) {
    lwc_mark_leaf(mark, 0);
    word other[LANES];
    for (size_t round = 0; round < ROUNDS; round += 2) {
        keccak_round(other, state, &round_constants[round]);
        keccak_round(state, other, &round_constants[round + 1]);
    }
}

#endif
