/* One Spongent-pi state in 32-bit words. Each round sorts the bits by their place in the
 * S-box, and the wiring then only lays the four outputs end to end. The first 32 S-boxes fill
 * `low`, and the rest are at the bottom of `high`.
 */
#define WORD_BYTES 4
#include "word.h"

#include "four_lanes.h"
#include "spongent_round.h"

enum { WORDS = (MAX_BITS + 31) / 32 };

/* `bits` must have nothing above its length. */
LWC_INLINE void place(word state[WORDS], word bits, size_t at, size_t len) {
    state[at / 32] |= bits << at % 32;
    if (at % 32 + len > 32) {
        state[at / 32 + 1] |= bits >> (32 - at % 32);
    }
}

LWC_INLINE void substitute_and_wire(word state[WORDS], size_t bits) {
    const size_t high_len = bits / 4 - 32;
    word low[4];
    word high[4];
    separate_square(low, state);
    const word fifth = separate(state[4]);
    const word sixth = high_len > 8 ? separate(state[5]) : 0;
    LWC_UNROLL
    for (size_t k = 0; k < 4; k++) {
        high[k] = byte_of_slot(fifth, k);
        if (high_len > 8) {
            high[k] = (high[k] & 0xFF) | byte_of_slot(sixth, k) << 8;
        }
    }
    sbox(high);
    sbox(low);
    LWC_UNROLL
    for (size_t i = 0; i < WORDS; i++) {
        state[i] = 0;
    }
    LWC_UNROLL
    for (size_t k = 0; k < 4; k++) {
        place(state, low[k], k * bits / 4, 32);
        place(state, high[k] & ((1u << high_len) - 1), k * bits / 4 + 32, high_len);
    }
}

LWC_INLINE void permute(uint8_t *block, spongent shape) {
    const size_t last = (shape.bits - 1) / 32;
    const size_t last_at = shape.bits / 8 - WORD_BYTES;
    const size_t overlap_bits = -shape.bits % 32;
    word state[WORDS] = {0};
    LWC_UNROLL
    for (size_t i = 0; i < last; i++) {
        state[i] = load_word(block + i * WORD_BYTES);
    }
    state[last] = load_word(block + last_at) >> overlap_bits;

    unsigned counter = shape.first_counter;
    word mirrored = 0;
    for (size_t bit = 0; bit < COUNTER_BITS; bit++) {
        mirrored |= (word)((counter >> bit) & 1) << (31 - bit);
    }
    LWC_ROLLED
    for (unsigned round = 0; round < shape.rounds; round++) {
        state[0] ^= counter;
        state[last] ^= mirrored >> overlap_bits;
        counter = next_counter(counter);
        mirrored = (mirrored >> 1 | (word)counter << 31) & 0xFE000000;
        substitute_and_wire(state, shape.bits);
    }

    store_word(block + last_at, state[last] << overlap_bits);
    LWC_UNROLL
    for (size_t i = 0; i < last; i++) {
        store_word(block + i * WORD_BYTES, state[i]);
    }
}

static void permute160(uint8_t *block) {
    permute(block, spongent160);
}

static void permute176(uint8_t *block) {
    permute(block, spongent176);
}

static void permute192(uint8_t *block) {
    permute(block, spongent192);
}

const lwc_kernel lwc_spongent160_x1_word32 = {
    .id = LWC_KERNEL_SINGLE, .width = 1, .permute = permute160};
const lwc_kernel lwc_spongent176_x1_word32 = {
    .id = LWC_KERNEL_SINGLE, .width = 1, .permute = permute176};
const lwc_kernel lwc_spongent192_x1_word32 = {
    .id = LWC_KERNEL_SINGLE, .width = 1, .permute = permute192};
