/* The layout of keccak/fours.h in one 32-bit word. */
#ifndef LWC_KECCAK200_X4_H
#define LWC_KECCAK200_X4_H

#define WORD_BYTES 4
#include "../word.h"

#include "fours.h"

#define SPREAD(byte) SPREAD_NIBBLES(byte)

LWC_INLINE word rotate_lanes(word lanes, unsigned bits) {
    return rotate_word(lanes, 4 * bits);
}

#endif
