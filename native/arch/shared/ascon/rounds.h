/* Ascon's permutation (Dobraunig, Eichlseder, Mendel, Schlaeffer), once for every layout. It
 * supplies `lane`, which holds one 64-bit word of each state in hand, and rotate_right.
 */
#ifndef LWC_ASCON_ROUNDS_H
#define LWC_ASCON_ROUNDS_H

enum { LANES = 5 };

/* The constants fall by 0x0F from round to round, and the eight rounds are the last eight. */
enum { FIRST_OF_TWELVE = 0xF0, FIRST_OF_EIGHT = 0xB4, CONSTANT_STEP = 0x0F, AFTER_LAST = 0x3C };

/* V8 computes all ten rotations at once and spills them, unless one waits for another. */
LWC_INLINE lane diffuse(lane z, unsigned near, unsigned far) {
#ifdef __wasm__
    return z ^ rotate_right(z ^ rotate_right(z, far - near), near);
#else
    return z ^ rotate_right(z, near) ^ rotate_right(z, far);
#endif
}

/* Inside a kernel the last two words are inverted, which leaves two of the S-box's six NOTs. */
LWC_INLINE void invert_last_two(lane w[LANES]) {
    w[3] = ~w[3];
    w[4] = ~w[4];
}

/* The S-box is chi, from u to v, between two layers of XOR. */
LWC_INLINE void ascon_round(lane w[LANES], uint64_t constant) {
    const lane not_u0 = w[0] ^ w[4];
    const lane u1 = w[1];
    const lane not_u2 = w[1] ^ (w[2] ^ ~constant);
    const lane not_u3 = w[3];
    const lane u4 = w[3] ^ w[4];
    const lane v0 = not_u0 ^ (u1 | not_u2);
    const lane v1 = u1 ^ (not_u2 & ~not_u3);
    const lane not_v2 = not_u2 ^ (not_u3 & u4);
    const lane v3 = not_u3 ^ (u4 | not_u0);
    const lane v4 = u4 ^ (not_u0 & u1);
    w[0] = diffuse(v0 ^ v4, 19, 28);
    w[1] = diffuse(v0 ^ v1, 39, 61);
    w[2] = diffuse(not_v2, 1, 6);
    w[3] = diffuse(not_v2 ^ v3, 10, 17);
    w[4] = diffuse(~v4, 7, 41);
}

LWC_INLINE void run_rounds(lane state[LANES], unsigned first_constant, unsigned end_constant) {
    LWC_ROLLED
    for (unsigned constant = first_constant; constant != end_constant; constant -= CONSTANT_STEP) {
        ascon_round(state, constant);
    }
}

/* The eight rounds that every block takes are unrolled, except on small processors. */
LWC_INLINE void ascon_rounds(lane state[LANES], lwc_duplex_op op) {
    const bool unrolls = LWC_HAS_WORD64 && !LWC_SIZE_PROFILE;
    if (unrolls && op == LWC_DUPLEX_PERMUTE) {
        run_rounds(state, FIRST_OF_TWELVE, FIRST_OF_EIGHT);
    }
    if (unrolls) {
        LWC_UNROLL
        for (unsigned i = 0; i < 8; i++) {
            ascon_round(state, FIRST_OF_EIGHT - i * CONSTANT_STEP);
        }
    } else {
        run_rounds(state, op == LWC_DUPLEX_PERMUTE ? FIRST_OF_TWELVE : FIRST_OF_EIGHT, AFTER_LAST);
    }
}

#endif
