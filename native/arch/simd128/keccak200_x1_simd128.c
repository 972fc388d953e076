/* One Keccak-f[200] state, for latency. Vector y holds row y, with lane x in both bytes
 * of halfword x; the last three halfwords hold nothing of use.
 *
 * Multiplying such a halfword by 2^r leaves the lane, rotated by r, in its high byte, so
 * rho is one multiplication a row. Pi turns row y into column y, which is what chi wants.
 * A transposition then gives rows again.
 */
#include "../target.h"

#if LWC_HAS_SIMD128
LWC_BEGIN_SIMD128
#include "vector.h"

#define SPREAD(byte) {(byte) * 0x0101u}

#include "../shared/keccak/generated/constants.h"

/* Indices that put the high byte of halfword (first + i * step) mod 5 into halfword i. */
LWC_INLINE octets high_bytes(size_t first, size_t step) {
    halfwords indices = {0};
    LWC_UNROLL
    for (size_t i = 0; i < 5; i++) {
        indices[i] = (uint16_t)((2 * ((first + i * step) % 5) + 1) * 0x0101);
    }
    return (octets)indices;
}

LWC_INLINE halfwords rho_factors(size_t y) {
    halfwords factors = {0};
    LWC_UNROLL
    for (size_t x = 0; x < 5; x++) {
        factors[x] = (uint16_t)(1u << rho_offsets[y][x]);
    }
    return factors;
}

LWC_INLINE void transpose(word rows[5], const word columns[5]) {
    word left[2];
    word right[2];
    word fours[4]; /* each has the first four lanes of two rows */
    zip_halfwords(&left[0], &left[1], columns[0], columns[1]);
    zip_halfwords(&right[0], &right[1], columns[2], columns[3]);
    zip_pairs(&fours[0], &fours[1], left[0], right[0]);
    zip_pairs(&fours[2], &fours[3], left[1], right[1]);
    LWC_UNROLL
    for (unsigned y = 0; y < 5; y++) {
        word halves[2];
        const word fifth = rotate_halfwords(columns[4], (8 + 4 * (y % 2) - y) % 8);
        zip_halves(&halves[0], &halves[1], fours[y / 2], fifth);
        rows[y] = halves[y % 2];
    }
}

LWC_INLINE void keccak_round(word rows[5], word constant) {
    const word parity = rows[0] ^ rows[1] ^ rows[2] ^ rows[3] ^ rows[4];
    const word doubled = (word)((halfwords)parity + (halfwords)parity);
    const word theta =
        select_bytes(parity, high_bytes(4, 1)) ^ select_bytes(doubled, high_bytes(1, 1));
    word moved[5];
    LWC_UNROLL
    for (size_t y = 0; y < 5; y++) {
        /* Pi brings lane (y + 3i, y) to (y, i). */
        const halfwords rotated =
            (halfwords)(rows[y] ^ theta) * (halfwords)opaque((word)rho_factors(y));
        moved[y] = select_bytes((word)rotated, high_bytes(y, 3));
    }
    word columns[5];
    LWC_UNROLL
    for (size_t x = 0; x < 5; x++) {
        columns[x] = moved[x] ^ (~moved[(x + 1) % 5] & moved[(x + 2) % 5]);
    }
    columns[0] ^= constant;
    transpose(rows, columns);
}

static void permute(uint8_t *block, lwc_mark mark) {
    lwc_mark_frame(mark);
    /* Rows 0 to 2 lie in the first 16 bytes, and the others in the last 16. */
    enum { TAIL_AT = LANES - WORD_BYTES };
    word rows[5];
    LWC_UNROLL
    for (size_t y = 0; y < 5; y++) {
        const size_t at = y < 3 ? 0 : TAIL_AT;
        halfwords indices = {0};
        LWC_UNROLL
        for (size_t x = 0; x < 5; x++) {
            indices[x] = (uint16_t)((5 * y + x - at) * 0x0101);
        }
        rows[y] = select_bytes(load_word(block + at), (octets)indices);
    }
    LWC_ROLLED
    for (size_t round = 0; round < ROUNDS; round++) {
        keccak_round(rows, round_constants[round]);
    }
    LWC_UNROLL
    for (size_t y = 0; y < 5; y++) {
        const word lanes = select_bytes(rows[y], (octets){0, 2, 4, 6, 8});
        lwc_copy(block + 5 * y, &lanes, 5);
    }
}

const lwc_kernel lwc_keccak200_x1_simd128 = {
    .id = LWC_KERNEL_SINGLE, .width = 1, .permute = permute};
LWC_END_SIMD128
#endif
