/* One Keccak-f[200] state in ten 32-bit words, few enough to stay in ARM's registers.
 * column[x] interleaves the first four lanes of column x, and last[x] has the fifth:
 *
 *     bit        ...   7    6    5    4     3    2    1    0
 *     column[x]  ...  y3.1 y2.1 y1.1 y0.1  y3.0 y2.0 y1.0 y0.0
 *     last[x]    ...   -    -    -   y4.1   -    -    -   y4.0      - is of no use
 *
 * Chi takes four rows at once. Rho and pi move a lane with one mask and one rotation,
 * which ARM does on the way into another instruction. Needs word.h.
 */
#ifndef LWC_KECCAK200_COLUMNS_H
#define LWC_KECCAK200_COLUMNS_H

#include "../four_lanes.h"
#include "fours.h"

#define SPREAD(byte) (SPREAD_NIBBLES(byte) & FIRST_SLOTS)

#include "generated/constants.h"

/* Theta, rho and pi. `moved` must be zero, and the inputs are spent. */
LWC_INLINE void mix_and_move(word moved[5], word moved_last[5], word column[5], word last[5]) {
    word parity[5];
    LWC_UNROLL
    for (size_t x = 0; x < 5; x++) {
        parity[x] = nibble_parities(column[x]) ^ last[x];
    }
    LWC_UNROLL
    for (size_t x = 0; x < 5; x++) {
        const word theta =
            (parity[(x + 4) % 5] ^ rotate_word(parity[(x + 1) % 5], 4)) & FIRST_SLOTS;
        last[x] ^= theta;
        column[x] ^= fill_nibbles(theta);
    }
    LWC_UNROLL
    for (unsigned i = 0; i < 5; i++) {
        const unsigned x = 4 - i;
        LWC_UNROLL
        for (unsigned y = 0; y < 5; y++) {
            /* Pi brings lane (x + 3y, x) to (x, y). */
            const unsigned from = (x + 3 * y) % 5;
            const word source = x < 4 ? column[from] : last[from];
            const unsigned bits = (4U * rho_offsets[x][from] + y % 4 - x % 4) % 32;
            if (y < 4) {
                moved[x] |= rotate_word(source & FIRST_SLOTS << x % 4, bits);
            } else {
                moved_last[x] = rotate_word(source, bits);
            }
        }
    }
}

LWC_INLINE void load_columns(word column[5], word last[5], const uint8_t *block) {
    LWC_UNROLL
    for (size_t x = 0; x < 5; x++) {
        column[x] = load_four_lanes(block + x, 5);
        last[x] = spread_byte(block[x + 20]);
    }
}

LWC_INLINE void store_columns(uint8_t *block, const word column[5], const word last[5]) {
    LWC_UNROLL
    for (size_t x = 0; x < 5; x++) {
        store_four_lanes(block + x, 5, column[x]);
        block[x + 20] = gather_byte(last[x]);
    }
}

#endif
