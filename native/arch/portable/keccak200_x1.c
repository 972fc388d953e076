/* One Keccak-f[200] state. Each lane is repeated in the four bytes of a word,
 * so that rotating the word rotates the lane and there is little to pack.
 */
#define WORD_BYTES 4
#include "word.h"

#define SPREAD(byte) ((byte) * 0x01010101u)

LWC_INLINE word rotate_lanes(word lanes, unsigned bits) {
    return rotate_word(lanes, bits);
}

#include "keccak200_rounds.h"

static void permute(uint8_t *block) {
    word state[LANES];
    for (size_t i = 0; i < LANES; i++) {
        /* Shifts, because some small cores multiply in a time that depends on the value. */
        const word twice = block[i] | (word)block[i] << 8;
        state[i] = twice | twice << 16;
    }
    keccak_rounds(state);
    for (size_t i = 0; i < LANES; i++) {
        block[i] = (uint8_t)state[i];
    }
    lwc_erase_local(state, sizeof state);
}

const lwc_kernel lwc_keccak200_x1 = {.id = LWC_KERNEL_SINGLE, .width = 1, .permute = permute};
