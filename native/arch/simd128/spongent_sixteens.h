/* Sixteen Spongent-pi states in each 128 bits of a vector, for short messages. Vector j
 * holds byte j of every block, a halfword for each bit, in bit-reversed order:
 *
 *     halfword  7 6 5 4 3 2 1 0
 *     bit       7 3 5 1 6 2 4 0
 *
 * In that order, two layers of zips sort four vectors into the four inputs of eight
 * S-boxes, and each output is again a byte of the state in the same order.
 */
#ifndef LWC_SPONGENT_SIXTEENS_H
#define LWC_SPONGENT_SIXTEENS_H

#include "../shared/packing.h"
#include "../shared/spongent/round.h"

enum { WIDTH = WORD_BYTES, MAX_BYTES = MAX_BITS / 8, MAX_GROUPS = (MAX_BYTES + 3) / 4 };

static const bit_order layout = {{{8, 1}, {4, 2}, {2, 4}}};

LWC_INLINE word spread_counter(unsigned counter, halfwords bit_of_halfword) {
    return (word)((bit_of_halfword & (uint16_t)counter) == bit_of_halfword);
}

LWC_INLINE void substitute(word out[4], word byte0, word byte1, word byte2, word byte3) {
    word even[2];
    word odd[2];
    zip_halfwords(&even[0], &odd[0], byte0, byte1);
    zip_halfwords(&even[1], &odd[1], byte2, byte3);
    zip_halfwords(&out[0], &out[2], even[0], even[1]);
    zip_halfwords(&out[1], &out[3], odd[0], odd[1]);
    sbox(out);
}

LWC_INLINE void spongent_round(word *state, unsigned counter, size_t bytes) {
    state[0] ^= spread_counter(counter, (halfwords)IN_EACH_PART(1, 16, 4, 64, 2, 32, 8, 128));
    state[bytes - 1] ^=
        spread_counter(counter, (halfwords)IN_EACH_PART(128, 8, 32, 2, 64, 4, 16, 1));

    /* With 22 bytes the last group is half empty, and repeats its inputs. */
    word outputs[MAX_GROUPS][4];
    LWC_UNROLL
    for (size_t at = 0; at < bytes; at += 4) {
        const size_t rest = at + 2 < bytes ? at + 2 : at;
        substitute(outputs[at / 4], state[at], state[at + 1], state[rest], state[rest + 1]);
    }

    /* The new state is the four outputs end to end, each `bytes / 2` nibbles long. A
     * byte's low nibble is the low half of each 32-bit element.
     */
    LWC_UNROLL
    for (size_t j = 0; j < bytes; j++) {
        const size_t k = 2 * j / (bytes / 2);
        const size_t nibble = 2 * j % (bytes / 2);
        const word here = outputs[nibble / 2][k];
        if (nibble % 2 == 1) {
            state[j] = (here >> 16) | (outputs[nibble / 2 + 1][k] << 16);
        } else if (nibble + 1 == bytes / 2) {
            state[j] = (here & 0xFFFF) | (outputs[0][k + 1] << 16);
        } else {
            state[j] = here;
        }
    }
}

LWC_INLINE void permute(uint8_t *blocks, spongent shape, lwc_mark mark) {
    lwc_mark_frame(mark);
    const size_t bytes = shape.bits / 8;
    word state[MAX_BYTES];
    pack_lanes(state, 1, blocks, bytes, bytes, layout);
    unsigned counter = shape.first_counter;
    for (unsigned round = 0; round < shape.rounds; round++) {
        spongent_round(state, counter, bytes);
        counter = next_counter(counter);
    }
    unpack_lanes(blocks, bytes, state, 1, bytes, layout);
    leave_vectors();
}

static void permute160(uint8_t *blocks, lwc_mark mark) {
    permute(blocks, spongent160, mark);
}

static void permute176(uint8_t *blocks, lwc_mark mark) {
    permute(blocks, spongent176, mark);
}

static void permute192(uint8_t *blocks, lwc_mark mark) {
    permute(blocks, spongent192, mark);
}

#endif
