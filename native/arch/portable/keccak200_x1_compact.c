/* One Keccak-f[200] state, in place and in the least code and stack. */
#include "../kernel.h"

typedef uint8_t word;
#define SPREAD(byte) (byte)

#include "../shared/keccak/generated/constants.h"

/* Pi's one cycle, from lane 1: the lane that each moves to, and rho's rotation on the way. */
#define TO(lane, bits) ((lane) << 3 | (bits))
static const uint8_t cycle[LANES - 1] = {
    TO(10, 1), TO(7, 3),  TO(11, 6), TO(17, 2), TO(18, 7), TO(3, 5),  TO(5, 4),  TO(16, 4),
    TO(8, 5),  TO(21, 7), TO(24, 2), TO(4, 6),  TO(15, 3), TO(23, 1), TO(19, 0), TO(13, 0),
    TO(12, 1), TO(2, 3),  TO(20, 6), TO(14, 2), TO(22, 7), TO(9, 5),  TO(6, 4),  TO(1, 4),
};

static uint8_t rotate(unsigned lane, unsigned bits) {
    return (uint8_t)(lane << bits | lane >> (8 - bits));
}

static void permute(uint8_t *state, lwc_mark mark) {
    lwc_mark_leaf(mark, 0);
    /* Column x at x + 1, with the columns that wrap around on either side. */
    uint8_t parity[7];
    for (size_t round = 0; round < ROUNDS; round++) {
        for (size_t x = 0; x < 5; x++) {
            const uint8_t *const column = state + x;
            parity[x + 1] = column[0] ^ column[5] ^ column[10] ^ column[15] ^ column[20];
        }
        parity[0] = parity[5];
        parity[6] = parity[1];
        for (size_t x = 0; x < 5; x++) {
            const uint8_t theta = parity[x] ^ rotate(parity[x + 2], 1);
            for (size_t at = x; at < LANES; at += 5) {
                state[at] ^= theta;
            }
        }

        uint8_t moving = state[1];
        for (size_t i = 0; i < sizeof cycle; i++) {
            const uint8_t displaced = state[cycle[i] >> 3];
            state[cycle[i] >> 3] = rotate(moving, cycle[i] & 7);
            moving = displaced;
        }

        /* Chi gives the same in place, if only the first two lanes are remembered. */
        for (uint8_t *row = state; row < state + LANES; row += 5) {
            const uint8_t first = row[0];
            const uint8_t second = row[1];
            row[0] = (uint8_t)(row[0] ^ (~second & row[2]));
            row[1] = (uint8_t)(row[1] ^ (~row[2] & row[3]));
            row[2] = (uint8_t)(row[2] ^ (~row[3] & row[4]));
            row[3] = (uint8_t)(row[3] ^ (~row[4] & first));
            row[4] = (uint8_t)(row[4] ^ (~first & second));
        }
        state[0] ^= round_constants[round];
    }
}

const lwc_kernel lwc_keccak200_x1_compact = {
    .id = LWC_KERNEL_SINGLE, .width = 1, .permute = permute};
