/* The scans of the bit-sliced Spongent-pi kernels. Needs wide.h.
 *
 * Block g * WORD_BYTES + q of a batch lies in bit g of byte q of each word. So the next block is
 * the next byte, and if a batch's mask sequence is sliced once, each word of its masks is a load
 * from those slices.
 */
#ifndef LWC_X86_SPONGENT_SCANS_H
#define LWC_X86_SPONGENT_SCANS_H

#include "spongent_rounds.h"

#include "../shared/spongent/batch.h"

/* Bit g of bits[t][q] is bit t of masks[g * WORD_BYTES + q]. */
typedef struct {
    _Alignas(word) uint8_t bits[8][2 * WORD_BYTES];
} sliced_masks;

LWC_INLINE void slice_masks(sliced_masks *sliced, const uint8_t *masks, size_t block_bytes) {
    for (size_t start = 0; start < block_bytes; start += block_bytes - 1) {
        word rows[8];
        LWC_UNROLL
        for (size_t g = 0; g < 8; g++) {
            rows[g] = load_word(masks + g * WORD_BYTES + start);
        }
        transpose_bits(rows);
        LWC_UNROLL
        for (size_t t = 0; t < 8; t++) {
            store_word(sliced->bits[t] + start, rows[t]);
        }
    }
}

/* The blocks of a batch that are among the first `count`. */
LWC_INLINE word first_blocks(size_t count) {
    word blocks = {0};
    for (size_t g = 0; g < 8 && g * WORD_BYTES < count; g++) {
        blocks |= first_bytes(count - g * WORD_BYTES) & 0x01010101U << g;
    }
    return blocks;
}

/* In each byte, bit t is the parity of the `live` bits of that byte of bits[t]. It is a
 * transposition that adds each two rows as soon as it has exchanged their bits.
 */
LWC_INLINE word gather_parities(const word bits[8], word live) {
    word rows[8];
    LWC_UNROLL
    for (size_t t = 0; t < 8; t++) {
        rows[t] = bits[t] & live;
    }
    LWC_UNROLL
    for (size_t layer = 3; layer-- > 0;) {
        const unsigned half = 1U << layer;
        exchange(rows, 2 * (size_t)half, half, half);
        LWC_UNROLL
        for (size_t t = 0; t < half; t++) {
            rows[t] ^= rows[t + half];
        }
    }
    return rows[0];
}

LWC_INLINE void scan_keystream(uint8_t *out, const uint8_t *in, size_t batches,
                               const uint8_t *block, const uint8_t *masks, plane_cipher cipher,
                               lwc_mark mark) {
    lwc_mark_frame(mark);
    const size_t n = cipher.block_bytes;
    word state[MAX_BITS];
    _Alignas(word) uint8_t keystream[WORD_BYTES * MAX_BITS / 8];
    sliced_masks sliced;
    for (; batches > 0; batches--, masks += WIDTH) {
        slice_masks(&sliced, masks, n);
        for (size_t j = 0; j < n; j++) {
            LWC_UNROLL
            for (size_t t = 0; t < 8; t++) {
                state[8 * j + t] =
                    load_word(sliced.bits[t] + j) ^ -(word_element)(block[j] >> t & 1);
            }
        }
        cipher.permute(state, mark);
        for (size_t j = 0; j < n; j++) {
            word rows[8];
            LWC_UNROLL
            for (size_t t = 0; t < 8; t++) {
                rows[t] = state[8 * j + t] ^ load_word(sliced.bits[t] + j);
            }
            transpose_bits(rows);
            LWC_UNROLL
            for (size_t g = 0; g < 8; g++) {
                state[8 * j + g] = rows[g];
            }
        }
        for (size_t g = 0; g < 8; g++, out += WORD_BYTES * n, in += WORD_BYTES * n) {
            unpack_lanes(keystream, n, state + g, 8, n, whole_bytes);
            LWC_UNROLL
            for (size_t at = 0; at < WORD_BYTES * n; at += WORD_BYTES) {
                store_word(out + at, load_word(in + at) ^ load_word(keystream + at));
            }
        }
    }
    leave_vectors();
}

LWC_INLINE void scan_absorb(uint8_t *sum, const uint8_t *in, size_t count, const uint8_t *masks,
                            plane_cipher cipher, lwc_mark mark) {
    lwc_mark_frame(mark);
    const size_t n = cipher.block_bytes;
    word state[MAX_BITS];
    /* Byte j of the sum is that of all the bytes of sums[j]. */
    word sums[MAX_BITS / 8] = {0};
    for (size_t done = 0; done < count; done += WIDTH, in += WIDTH * n, masks += WIDTH) {
        for (size_t g = 0; g < 8; g++) {
            pack_lanes(state + g, 8, in + g * WORD_BYTES * n, n, n, whole_bytes);
        }
        for (size_t j = 0; j < n; j++) {
            word rows[8];
            LWC_UNROLL
            for (size_t g = 0; g < 8; g++) {
                rows[g] = state[8 * j + g] ^ load_word(masks + g * WORD_BYTES + j);
            }
            transpose_bits(rows);
            LWC_UNROLL
            for (size_t t = 0; t < 8; t++) {
                state[8 * j + t] = rows[t];
            }
        }
        cipher.permute(state, mark);
        const word live = first_blocks(count - done);
        for (size_t j = 0; j < n; j++) {
            sums[j] ^= gather_parities(state + 8 * j, live);
        }
    }
    for (size_t j = 0; j < n; j++) {
        sum[j] ^= sum_of_bytes(sums[j]);
    }
    leave_vectors();
}

/* Defines scansBITS. */
#define DEFINE_SCANS(bits)                                                                         \
    static void scan_keystream##bits(uint8_t *out, const uint8_t *in, size_t batches,              \
                                     const uint8_t *block, const uint8_t *masks, lwc_mark mark) {  \
        scan_keystream(out, in, batches, block, masks, cipher##bits, mark);                        \
    }                                                                                              \
    static void scan_absorb##bits(uint8_t *sum, const uint8_t *in, size_t count,                   \
                                  const uint8_t *masks, lwc_mark mark) {                           \
        scan_absorb(sum, in, count, masks, cipher##bits, mark);                                    \
    }                                                                                              \
    static const lwc_scan_loops scans##bits = {scan_keystream##bits, scan_absorb##bits}

DEFINE_SCANS(160);
DEFINE_SCANS(176);
DEFINE_SCANS(192);

#endif
