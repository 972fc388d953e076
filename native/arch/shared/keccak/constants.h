/* The constants of Keccak-f[200]. Needs `word` and SPREAD, as keccak/rounds.h does. */
#ifndef LWC_KECCAK200_CONSTANTS_H
#define LWC_KECCAK200_CONSTANTS_H

enum { LANES = 25, ROUNDS = 18 };

static const word round_constants[ROUNDS] = {
    SPREAD(0x01), SPREAD(0x82), SPREAD(0x8A), SPREAD(0x00), SPREAD(0x8B), SPREAD(0x01),
    SPREAD(0x81), SPREAD(0x09), SPREAD(0x8A), SPREAD(0x88), SPREAD(0x09), SPREAD(0x0A),
    SPREAD(0x8B), SPREAD(0x8B), SPREAD(0x89), SPREAD(0x03), SPREAD(0x02), SPREAD(0x80),
};

/* By y, then x. */
static const uint8_t rho_offsets[5][5] = {
    {0, 1, 6, 4, 3}, {4, 4, 6, 7, 4}, {3, 2, 3, 1, 7}, {1, 5, 7, 5, 0}, {2, 2, 5, 0, 6},
};

#endif
