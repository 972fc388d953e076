/* One Spongent-pi state in 64-bit words, with the wiring split over two rounds as
 * Lacalle and Lopez propose (UNICAMP, IC-PFG-23-09).
 *
 * Write a bit's position in base 4 as d3 d2 d1 d0. At rest, d3 picks the word.
 * The S-box circuit works across the four words, so the first round needs d0 to
 * pick the word. Its wiring makes S-boxes of the bits that differ in d1, so the
 * second round needs only d1 there instead. Both wirings together send a bit to
 * d1 * bits / 4 + d0 * bits / 16 + (d3 d2).
 */
#include "../target.h"

#if LWC_HAS_WORD64 && !LWC_SIZE_PROFILE
#define WORD_BYTES 8
#include "../shared/word.h"

#include "../shared/spongent/round.h"

/* Swap the digit that picks the word with a digit of the position in the word. */
LWC_INLINE void swap_digit(word state[4], unsigned digit) {
    exchange(state, 4, 1, 1u << 2 * digit);
    exchange(state, 4, 2, 2u << 2 * digit);
}

/* Close the gaps between four 16-bit fields that hold `used` bits each. */
LWC_INLINE word close_gaps(word fields, size_t used) {
    const word single = (((word)1 << used) - 1) * 0x100000001u;
    const word pair = ((word)1 << 2 * used) - 1;
    const word pairs = (fields & single) | ((fields >> 16) & single) << used;
    return (pairs & pair) | (pairs >> 32) << 2 * used;
}

LWC_INLINE void join_quarters(word state[4], size_t bits) {
    word joined[4] = {0};
    LWC_UNROLL
    for (size_t i = 0; i < 4; i++) {
        const word quarter = close_gaps(state[i], bits / 16);
        const size_t at = i * bits / 4;
        joined[at / 64] |= quarter << at % 64;
        if (at % 64 + bits / 4 > 64) {
            joined[at / 64 + 1] |= quarter >> (64 - at % 64);
        }
    }
    LWC_UNROLL
    for (size_t i = 0; i < 4; i++) {
        state[i] = joined[i];
    }
}

/* Nibbles mirrored, and with their bits four apart. Only the public counter looks here. */
static const uint8_t mirrored[16] = {0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15};
static const uint16_t spaced[16] = {0x0000, 0x0001, 0x0010, 0x0011, 0x0100, 0x0101, 0x0110, 0x0111,
                                    0x1000, 0x1001, 0x1010, 0x1011, 0x1100, 0x1101, 0x1110, 0x1111};

LWC_INLINE word mirror_byte(word byte) {
    return (word)mirrored[byte & 15] << 4 | mirrored[byte >> 4];
}

LWC_INLINE word space_byte(word byte) {
    return (word)spaced[byte >> 4] << 16 | spaced[byte & 15];
}

LWC_INLINE void permute(uint8_t *block, spongent shape, lwc_mark mark) {
    lwc_mark_frame(mark);
    const size_t last_word_at = shape.bits / 8 - WORD_BYTES;
    const size_t overlap_bits = 192 - shape.bits;
    word state[4] = {load_word(block), load_word(block + 8),
                     load_word(block + last_word_at) >> overlap_bits, 0};

    unsigned counter = shape.first_counter;
    for (unsigned round = 0; round < shape.rounds; round += 2) {
        state[0] ^= counter;
        state[2] ^= mirror_byte(counter) << (shape.bits - 8 - 128);
        counter = next_counter(counter);
        swap_digit(state, 0); /* word d0, position d2 d1 d3 */
        sbox(state);

        /* Output 0 of the first S-boxes and output 3 of the last are the new ends. */
        state[0] ^= space_byte(counter);
        state[3] ^= space_byte(mirror_byte(counter)) << (4 * (shape.bits / 4 - 8 - 32) + 2);
        counter = next_counter(counter);
        swap_digit(state, 2); /* word d2, position d0 d1 d3 */
        swap_digit(state, 0); /* word d3, position d0 d1 d2 */
        swap_digit(state, 1); /* word d1, position d0 d3 d2 */
        sbox(state);
        join_quarters(state, shape.bits);
    }

    store_word(block + last_word_at, state[2] << overlap_bits);
    store_word(block + 8, state[1]);
    store_word(block, state[0]);
}

static void permute160(uint8_t *block, lwc_mark mark) {
    permute(block, spongent160, mark);
}

static void permute176(uint8_t *block, lwc_mark mark) {
    permute(block, spongent176, mark);
}

static void permute192(uint8_t *block, lwc_mark mark) {
    permute(block, spongent192, mark);
}

const lwc_kernel lwc_spongent160_x1 = {.id = LWC_KERNEL_SINGLE, .width = 1, .permute = permute160};
const lwc_kernel lwc_spongent176_x1 = {.id = LWC_KERNEL_SINGLE, .width = 1, .permute = permute176};
const lwc_kernel lwc_spongent192_x1 = {.id = LWC_KERNEL_SINGLE, .width = 1, .permute = permute192};
#endif
