/* Four Keccak-f[200] states in each 32 bits of a word, as in Lemmen's thesis
 * (Radboud, 2020). Bit z of the lanes of blocks a to d fills nibble z:
 *
 *     bit  31 30 29 28  ...   7  6  5  4   3  2  1  0
 *          d7 c7 b7 a7  ...  d1 c1 b1 a1  d0 c0 b0 a0
 *
 * Rotating every lane by r is rotating the 32 bits by 4r.
 */
#ifndef LWC_KECCAK200_FOURS_H
#define LWC_KECCAK200_FOURS_H

#define NIBBLE(byte, z) ((((byte) >> (z)) & 1u) * (UINT32_C(0xF) << 4 * (z)))
#define SPREAD_NIBBLES(byte)                                                                       \
    (NIBBLE(byte, 0) | NIBBLE(byte, 1) | NIBBLE(byte, 2) | NIBBLE(byte, 3) | NIBBLE(byte, 4) |     \
     NIBBLE(byte, 5) | NIBBLE(byte, 6) | NIBBLE(byte, 7))

#endif
