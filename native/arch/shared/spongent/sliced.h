/* Bit-sliced Spongent-pi: word j holds state bit j of 8 * WORD_BYTES blocks, and
 * the wiring is only a choice of addresses. Needs a word type.
 */
#ifndef LWC_SPONGENT_SLICED_H
#define LWC_SPONGENT_SLICED_H

#include "../packing.h"
#include "round.h"

enum { WIDTH = 8 * WORD_BYTES };

static const bit_order whole_bytes = {{{0, 0}}};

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

/* Wider vectors bring their own double_round. */
#if WORD_BYTES <= 16
/* The counter is public. */
LWC_INLINE word add_counter(word value, unsigned counter, size_t bit) {
    return value ^ -(word_element)((counter >> bit) & 1);
}

/* Whether an output of the first round makes way in memory, as registers would run out. */
LWC_INLINE bool waits_in_memory(size_t box, size_t output) {
    return WORD_REGISTERS < 32 && box < 3 && output >= (WORD_BYTES > 8 || LWC_SPILLS_LATE ? 2 : 1);
}

/* Sixteen neighbouring bits pass two rounds on their own: output k of their four S-boxes
 * is the input of one more. The second round's counter meets output 0 of the state's first
 * S-boxes and output 3 of its last; `end` says which of those these are, if either.
 */
typedef enum { LOW_END, MIDDLE, HIGH_END } place;

LWC_INLINE void two_rounds(word *out, word *in, size_t bits, place end, unsigned counter) {
    word between[4][4];
    LWC_UNROLL
    for (size_t box = 0; box < 4; box++) {
        in = in_memory(in);
        word x[4] = {in[4 * box], in[4 * box + 1], in[4 * box + 2], in[4 * box + 3]};
        sbox(x);
        LWC_UNROLL
        for (size_t k = 0; k < 4; k++) {
            *(waits_in_memory(box, k) ? &in[4 * box + k] : &between[k][box]) = x[k];
        }
    }
    LWC_UNROLL
    for (size_t k = 0; k < 4; k++) {
        word x[4];
        in = in_memory(in);
        LWC_UNROLL
        for (size_t box = 0; box < 4; box++) {
            x[box] = waits_in_memory(box, k) ? in[4 * box + k] : between[k][box];
            if ((k == 0 && end == LOW_END) || (k == 3 && end == HIGH_END)) {
                x[box] = add_counter(x[box], counter, k == 0 ? box : 3 - box);
            }
        }
        sbox(x);
        out = in_memory(out);
        LWC_UNROLL
        for (size_t j = 0; j < 4; j++) {
            out[j * bits / 4 + k * bits / 16] = x[j];
        }
    }
}

/* Overwrites `in`. */
LWC_INLINE void double_round(word *out, word *in, unsigned counter, size_t bits) {
    LWC_UNROLL
    for (size_t bit = 0; bit < COUNTER_BITS; bit++) {
        in[bit] = add_counter(in[bit], counter, bit);
        in[bits - 1 - bit] = add_counter(in[bits - 1 - bit], counter, bit);
    }
    counter = next_counter(counter);
    LWC_ROLLED
    for (size_t i = 0; i < 2; i++, in += 16, out++) {
        two_rounds(out, in, bits, LOW_END, counter >> 4 * i);
    }
    LWC_ROLLED
    for (size_t i = 4; i < bits / 16; i++, in += 16, out++) {
        two_rounds(out, in, bits, MIDDLE, 0);
    }
    LWC_ROLLED
    for (size_t i = 2; i-- > 0; in += 16, out++) {
        two_rounds(out, in, bits, HIGH_END, counter >> 4 * i);
    }
}
#endif

/* Byte j of the blocks becomes words 8j to 8j + 7, lowest bit first. */
LWC_INLINE void pack_bits(word *state, const uint8_t *bytes, size_t stride, size_t len) {
    for (size_t group = 0; group < 8; group++) {
        pack_lanes(state + group, 8, bytes + group * WORD_BYTES * stride, stride, len, whole_bytes);
    }
    transpose_octets(state, 8 * len);
}

/* Overwrites `state`. */
LWC_INLINE void unpack_bits(uint8_t *bytes, size_t stride, word *state, size_t len) {
    transpose_octets(state, 8 * len);
    for (size_t group = 0; group < 8; group++) {
        unpack_lanes(bytes + group * WORD_BYTES * stride, stride, state + group, 8, len,
                     whole_bytes);
    }
}

/* Returns whichever of the two holds the result. */
LWC_INLINE word *run_rounds(word *state, word *spare, spongent shape) {
    unsigned counter = shape.first_counter;
    for (unsigned round = 0; round < shape.rounds; round += 2) {
        double_round(spare, state, counter, shape.bits);
        counter = next_counter(next_counter(counter));
        word *const done = spare;
        spare = state;
        state = done;
    }
    return state;
}

#endif
