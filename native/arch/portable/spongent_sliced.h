/* Bit-sliced Spongent-pi: word j holds state bit j of 8 * WORD_BYTES blocks, and
 * the wiring is only a choice of addresses. Needs a word type.
 */
#ifndef LWC_SPONGENT_SLICED_H
#define LWC_SPONGENT_SLICED_H

#include "spongent_round.h"

enum { WIDTH = 8 * WORD_BYTES };

LWC_INLINE void interleave(word rows[WORD_BYTES]) {
    transpose_bytes(rows);
}

LWC_INLINE void deinterleave(word rows[WORD_BYTES]) {
    transpose_bytes(rows);
}

#include "packing.h"

/* Between one byte a block and one bit a block, in either direction. */
LWC_NOINLINE void transpose_octets(word *state, size_t bits) {
    for (size_t at = 0; at < bits; at += 8) {
        word rows[8];
        LWC_UNROLL
        for (size_t i = 0; i < 8; i++) {
            rows[i] = state[at + i];
        }
        transpose_bits(rows);
        LWC_UNROLL
        for (size_t i = 0; i < 8; i++) {
            state[at + i] = rows[i];
        }
    }
}

/* The counter and the position are public. */
LWC_INLINE word add_counter(word value, size_t position, unsigned counter, size_t bits) {
    const size_t from_end = position < bits / 2 ? position : bits - 1 - position;
    return from_end < COUNTER_BITS ? value ^ -(word_element)((counter >> from_end) & 1) : value;
}

LWC_INLINE void spongent_round(word *out, word *in, unsigned counter, size_t bits) {
    LWC_UNROLL
    for (size_t box = 0; box < bits / 4; box++) {
        word x[4];
        in = in_memory(in);
        LWC_UNROLL
        for (size_t k = 0; k < 4; k++) {
            x[k] = add_counter(in[4 * box + k], 4 * box + k, counter, bits);
        }
        sbox(x);
        LWC_UNROLL
        for (size_t k = 0; k < 4; k++) {
            out[k * bits / 4 + box] = x[k];
        }
    }
}

LWC_INLINE void permute(uint8_t *blocks, spongent shape) {
    const size_t block_bytes = shape.bits / 8;
    const size_t group_bytes = WORD_BYTES * block_bytes;
    word buffers[2][MAX_BITS];
    word *state = buffers[0];
    word *spare = buffers[1];

    for (size_t group = 0; group < 8; group++) {
        pack_lanes(state + group, 8, blocks + group * group_bytes, block_bytes, block_bytes);
    }
    transpose_octets(state, shape.bits);

    unsigned counter = shape.first_counter;
    for (unsigned round = 0; round < shape.rounds; round++) {
        spongent_round(spare, state, counter, shape.bits);
        counter = next_counter(counter);
        word *const done = spare;
        spare = state;
        state = done;
    }

    transpose_octets(state, shape.bits);
    for (size_t group = 0; group < 8; group++) {
        unpack_lanes(blocks + group * group_bytes, state + group, 8, block_bytes);
    }
    lwc_erase_local(buffers, sizeof buffers);
}

static void permute160(uint8_t *blocks) {
    permute(blocks, spongent160);
}

static void permute176(uint8_t *blocks) {
    permute(blocks, spongent176);
}

#endif
