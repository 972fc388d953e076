/* shared/keccak/rounds.h for AVX2 and AVX-512, with the same needs. These processors wait for a
 * round's parities, so those are summed as the round before makes its lanes. AVX-512 holds the
 * whole state in registers, and AVX2 a plane of it.
 */
#ifndef LWC_X86_KECCAK200_ROUNDS_H
#define LWC_X86_KECCAK200_ROUNDS_H

#include "../shared/keccak/generated/constants.h"

#ifdef TERNARY
LWC_INLINE word chi(word a, word b, word c) {
    return TERNARY(0xD2, a, b, c);
}

/* Two lanes at a time. `column` is the first lane of one that is complete up to plane y. */
LWC_INLINE word add_to_parity(word parity, const word *column, size_t y) {
    return y % 2 == 0 ? TERNARY(0x96, parity, column[5 * y - 5], column[5 * y]) : parity;
}
#else
LWC_INLINE word chi(word a, word b, word c) {
    return a ^ (~b & c);
}

LWC_INLINE word add_to_parity(word parity, const word *column, size_t y) {
    return pinned(parity ^ column[5 * y]);
}
#endif

/* `parity` is that of the columns of `in`, and becomes that of `out`. */
LWC_INLINE void keccak_round(word *out, const word *in, word parity[5], const word *constant) {
    /* Adding both parities to each lane in one gate would save five, but is slower on Zen 4. */
    word theta[5];
    LWC_UNROLL
    for (size_t x = 0; x < 5; x++) {
        theta[x] = pinned(rotate_lanes(parity[(x + 1) % 5], 1) ^ parity[(x + 4) % 5]);
    }
    LWC_UNROLL
    for (size_t y = 0; y < 5; y++) {
        word plane[5];
#ifndef TERNARY
        /* Through memory, in this order. Left to themselves, compilers spill more. */
        __asm__ volatile("" : "+r"(in) : : "memory");
#endif
        LWC_UNROLL
        for (size_t x = 0; x < 5; x++) {
            const size_t from = (x + 3 * y) % 5;
            plane[x] = rotate_lanes(in[from + 5 * x] ^ theta[from], rho_offsets[x][from]);
        }
        LWC_UNROLL
        for (size_t x = 0; x < 5; x++) {
            const word lane = chi(plane[x], plane[(x + 1) % 5], plane[(x + 2) % 5]);
            out[x + 5 * y] = x + y == 0 ? lane ^ *constant : lane;
            parity[x] = y == 0 ? out[x] : add_to_parity(parity[x], out + x, y);
        }
    }
}

/* The loops over planes keep the state in a local, and the rounds are part of them. */
#define LOCAL_WORDS 25

LWC_INLINE void keccak_rounds(word state[LANES], lwc_mark mark) {
    lwc_mark_frame(mark);
    word other[LANES];
    word parity[5];
    LWC_UNROLL
    for (size_t i = 0; i < LANES; i++) {
        parity[i % 5] = i < 5 ? state[i] : add_to_parity(parity[i % 5], state + i % 5, i / 5);
    }
    LWC_ROLLED
    for (size_t round = 0; round < ROUNDS; round += 2) {
        keccak_round(other, state, parity, &round_constants[round]);
        keccak_round(state, other, parity, &round_constants[round + 1]);
    }
}

#endif
