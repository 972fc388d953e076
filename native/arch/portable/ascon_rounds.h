/* Ascon's permutation (Dobraunig, Eichlseder, Mendel, Schlaeffer), once for every layout. It
 * supplies `lane`, which holds one 64-bit word of each state in hand, and rotate_right.
 */
#ifndef LWC_ASCON_ROUNDS_H
#define LWC_ASCON_ROUNDS_H

enum { LANES = 5 };

/* The constants fall by 0x0F from round to round, and the eight rounds are the last eight. */
enum { FIRST_OF_TWELVE = 0xF0, FIRST_OF_EIGHT = 0xB4, CONSTANT_STEP = 0x0F, AFTER_LAST = 0x3C };

LWC_INLINE lane diffuse(lane z, unsigned near, unsigned far) {
    return z ^ rotate_right(z, near) ^ rotate_right(z, far);
}

LWC_INLINE void ascon_round(lane w[LANES], uint64_t constant) {
    const lane u[LANES] = {w[0] ^ w[4], w[1], w[1] ^ (w[2] ^ constant), w[3], w[3] ^ w[4]};
    lane v[LANES];
    LWC_UNROLL
    for (size_t i = 0; i < LANES; i++) {
        v[i] = u[i] ^ (~u[(i + 1) % LANES] & u[(i + 2) % LANES]);
    }
    w[0] = diffuse(v[0] ^ v[4], 19, 28);
    w[1] = diffuse(v[0] ^ v[1], 39, 61);
    w[2] = diffuse(~v[2], 1, 6);
    w[3] = diffuse(v[2] ^ v[3], 10, 17);
    w[4] = diffuse(v[4], 7, 41);
}

/* Four rounds to a pass divide both counts. Small processors keep their code small instead. */
LWC_INLINE void ascon_rounds(lane state[LANES], lwc_duplex_op op) {
    const unsigned pass = LWC_HAS_WORD64 && !LWC_SIZE_PROFILE ? 4 : 1;
    unsigned constant = op == LWC_DUPLEX_PERMUTE ? FIRST_OF_TWELVE : FIRST_OF_EIGHT;
    LWC_ROLLED
    for (; constant != AFTER_LAST; constant -= pass * CONSTANT_STEP) {
        LWC_UNROLL
        for (unsigned i = 0; i < pass; i++) {
            ascon_round(state, constant - i * CONSTANT_STEP);
        }
    }
}

#endif
