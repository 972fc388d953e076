/* One Spongent-pi state in 32-bit words. Each round sorts the bits by their place in the
 * S-box, and the wiring then only lays the four outputs end to end. The first 32 S-boxes fill
 * `low`, and the rest are at the bottom of `high`. Needs word.h.
 */
#ifndef LWC_SPONGENT_WORD32_H
#define LWC_SPONGENT_WORD32_H

#include "../four_lanes.h"
#include "round.h"

enum { WORDS = (MAX_BITS + 31) / 32 };

/* `bits` must have nothing above its length. */
LWC_INLINE void place(word state[WORDS], word bits, size_t at, size_t len) {
    state[at / 32] |= bits << at % 32;
    if (at % 32 + len > 32) {
        state[at / 32 + 1] |= bits >> (32 - at % 32);
    }
}

LWC_INLINE word high_mask(size_t bits) {
    return ((word)1 << (bits / 4 - 32)) - 1;
}

/* `high` has junk above its S-boxes. */
LWC_INLINE void sort_bits(word low[4], word high[4], const word state[WORDS], size_t bits) {
    const size_t high_len = bits / 4 - 32;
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
}

LWC_INLINE void wire(word state[WORDS], const word low[4], const word high[4], size_t bits) {
    LWC_UNROLL
    for (size_t i = 0; i < WORDS; i++) {
        state[i] = 0;
    }
    LWC_UNROLL
    for (size_t k = 0; k < 4; k++) {
        place(state, low[k], k * bits / 4, 32);
        place(state, high[k] & high_mask(bits), k * bits / 4 + 32, bits / 4 - 32);
    }
}

/* The last word may overlap the one before it in the block. */
LWC_INLINE void load_state(word state[WORDS], const uint8_t *block, size_t bits) {
    const size_t last = (bits - 1) / 32;
    LWC_UNROLL
    for (size_t i = 0; i < last; i++) {
        state[i] = load_word(block + i * WORD_BYTES);
    }
    state[last] = load_word(block + bits / 8 - WORD_BYTES) >> -bits % 32;
}

LWC_INLINE void store_state(uint8_t *block, const word state[WORDS], size_t bits) {
    const size_t last = (bits - 1) / 32;
    store_word(block + bits / 8 - WORD_BYTES, state[last] << -bits % 32);
    LWC_UNROLL
    for (size_t i = 0; i < last; i++) {
        store_word(block + i * WORD_BYTES, state[i]);
    }
}

/* The counter at the bottom of a word, and its mirror image at the top of another. */
typedef struct {
    unsigned counter;
    word mirrored;
} counters;

LWC_INLINE counters first_counters(spongent shape) {
    counters first = {shape.first_counter, 0};
    LWC_UNROLL
    for (size_t bit = 0; bit < COUNTER_BITS; bit++) {
        first.mirrored |= (word)((first.counter >> bit) & 1) << (31 - bit);
    }
    return first;
}

LWC_INLINE counters next_counters(counters now) {
    const unsigned counter = next_counter(now.counter);
    return (counters){counter, (now.mirrored >> 1 | (word)counter << 31) & 0xFE000000};
}

LWC_INLINE void add_counters(word state[WORDS], counters now, size_t bits) {
    state[0] ^= now.counter;
    state[(bits - 1) / 32] ^= now.mirrored >> -bits % 32;
}

#endif
