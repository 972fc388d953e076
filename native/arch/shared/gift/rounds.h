/* GIFTb-128, fixsliced after Adomnicai, Najm and Peyrin (TCHES 2020). Slice 3 never moves. The
 * others are brought into line with it by rotations of fields, and every five rounds all are
 * back in their places. Each 32 bits of a word belong to one block.
 *
 * Needs `word`, IN_EACH_LANE and rotate_fields(word, field_bits, by), which rotates to the right.
 */
#ifndef LWC_GIFT_ROUNDS_H
#define LWC_GIFT_ROUNDS_H

#include "generated/constants.h"

enum { PERIOD = 5 };

/* The pairs of bits under `mask` are swapped, and then the halves. */
LWC_INLINE word swap_pairs_and_halves(word slice, uint32_t mask) {
    const word moved = opaque((slice ^ slice >> 1) & mask);
    return rotate_fields(slice ^ moved ^ moved << 1, 32, 16);
}

LWC_INLINE word realign(word slice, unsigned index, unsigned phase) {
    switch (phase) {
    case 0: return rotate_fields(slice, 4, index + 1);
    case 1: return rotate_fields(slice, 16, 4 * (index + 1));
    case 2:
        return index == 1 ? rotate_fields(slice, 2, 1)
                          : swap_pairs_and_halves(slice, index == 0 ? 0x00005555 : 0x55550000);
    case 3: return rotate_fields(slice, 8, 2 * (3 - index));
    default: return rotate_fields(slice, 32, 8 * (3 - index));
    }
}

/* `phase` is the round's number modulo PERIOD. */
LWC_INLINE void gift_round(word s[4], const word key[2], word constant, unsigned phase) {
    const word p = s[1] ^ (s[0] & s[2]);
    const word q = s[0] ^ (p & s[3]);
    const word u = s[2] ^ (p | q);
    const word v = s[3] ^ u;
    const word w = p ^ v;
    s[0] = realign(~v, 0, phase);
    s[1] = realign(w, 1, phase) ^ key[0];
    s[2] = realign(u ^ (q & w), 2, phase) ^ key[1];
    s[3] = q ^ constant;
}

#endif
