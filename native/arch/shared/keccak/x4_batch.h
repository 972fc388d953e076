/* The body of the four-block Keccak-f[200] kernels. Needs keccak/x4.h, and keccak_rounds
 * from keccak/rounds.h or from assembly, whose frame is KECCAK200_X4_ROUNDS_STACK_BYTES.
 *
 * It is for processors with no room for planes, on which moving a word costs as much as
 * computing one. The masks and the sum stay interleaved; masks and text are added while packing,
 * and nothing is staged in between.
 */
#ifndef LWC_KECCAK200_X4_BATCH_H
#define LWC_KECCAK200_X4_BATCH_H

#include "../../block.h"
#include "../four_lanes.h"
#include "masks.h"

_Static_assert((int)WIDTH <= (int)LWC_MAX_FUSED_WIDTH, "The mode has room for the masks.");

enum { BATCH_BYTES = WIDTH * BLOCK_BYTES };

/* The rest of the keystream's block is zero. */
enum { NONCE_LANES = 12 };

/* Six squares of four lanes, and one lane more. */
enum { SQUARES = 6, LAST_LANE = 24 };

/* A batch is 25 words, and block i begins i bytes into word 6i. */
#if LWC_HAS_UNALIGNED
typedef word __attribute__((may_alias, aligned(1))) text_word;
#define EACH_SQUARE LWC_ROLLED
#else
typedef word __attribute__((may_alias)) text_word;
/* Neighbouring squares then share their words. */
#define EACH_SQUARE LWC_UNROLL
#endif

/* The masks slide this far along their buffer before they are moved back. */
enum { SLIDE = LWC_SLIDING_BATCHES * WIDTH };

typedef struct {
    word masks[LANES + SLIDE];
    word state[LANES];
} workspace;

/* Left to itself, GCC gathers all 25 stores at the end, and spills their values. */
LWC_INLINE void keep_order(size_t lane) {
    if (lane % 2 == 1) {
        __asm__ volatile("" : : : "memory");
    }
}

LWC_INLINE void xor_lanes(word *out, const word *a, const word *b, size_t count) {
    LWC_UNROLL
    for (size_t i = 0; i < count; i++) {
        out[i] = a[i] ^ b[i];
        keep_order(i);
    }
}

/* Lowest first, so `out` may overlap a later `in`. */
LWC_INLINE void copy_lanes(word *out, const word *in, size_t count) {
    LWC_UNROLL
    for (size_t i = 0; i < count; i++) {
        out[i] = in[i];
        keep_order(i);
    }
}

/* The next batch's masks then start WIDTH lanes on. */
LWC_INLINE void extend_lanes(word masks[LANES + WIDTH]) {
    LWC_UNROLL
    for (size_t i = 0; i < WIDTH; i++) {
        extend_mask(masks + i);
    }
}

LWC_INLINE bool is_misaligned(const uint8_t *bytes) {
    return (uintptr_t)bytes % _Alignof(text_word) != 0;
}

LWC_INLINE word load_row(const uint8_t *batch, size_t block, size_t square) {
    if (LWC_HAS_UNALIGNED) {
        return load_word(batch + block * BLOCK_BYTES + square * WORD_BYTES);
    }
    const text_word *const at = (const text_word *)batch + SQUARES * block + square;
    const word start = little_endian(at[0]) >> 8 * block;
    return block == 0 ? start : start | little_endian(at[1]) << (32 - 8 * block);
}

LWC_NOINLINE void pack_aligned(word *restrict state, const uint8_t *restrict in, const word *masks,
                               lwc_mark mark) {
    lwc_mark_leaf(mark, 0);
    EACH_SQUARE
    for (size_t square = 0; square < SQUARES; square++) {
        word words[4];
        LWC_UNROLL
        for (size_t block = 0; block < 4; block++) {
            words[block] = load_row(in, block, square);
        }
        interleave_square(words, words);
        LWC_UNROLL
        for (size_t j = 0; j < 4; j++) {
            state[4 * square + j] = words[j] ^ masks[4 * square + j];
        }
    }
    state[LAST_LANE] = load_four_lanes(in + LAST_LANE, BLOCK_BYTES) ^ masks[LAST_LANE];
}

LWC_INLINE void add_word(uint8_t *out, const uint8_t *in, size_t at, word value) {
    *(text_word *)(out + at) = *(const text_word *)(in + at) ^ little_endian(value);
}

LWC_NOINLINE void unpack_aligned(uint8_t *out, const uint8_t *in, const word *state,
                                 const word *masks, lwc_mark mark) {
    lwc_mark_leaf(mark, 0);
    /* The bytes of each row that belong to the next aligned word. */
    word carried[4] = {0};
    EACH_SQUARE
    for (size_t square = 0; square < SQUARES; square++) {
        word words[4];
        LWC_UNROLL
        for (size_t j = 0; j < 4; j++) {
            words[j] = state[4 * square + j] ^ masks[4 * square + j];
        }
        separate_square(words, words);
        LWC_UNROLL
        for (size_t block = 0; block < 4; block++) {
            const size_t skew = LWC_HAS_UNALIGNED ? 0 : block;
            const size_t at = block * BLOCK_BYTES - skew + square * WORD_BYTES;
            add_word(out, in, at, words[block] << 8 * skew | carried[block]);
            carried[block] = words[block] >> 8 >> (24 - 8 * skew);
        }
    }
    const word last = separate(state[LAST_LANE] ^ masks[LAST_LANE]);
    LWC_UNROLL
    for (size_t block = 0; block < 4; block++) {
        const size_t at = block * BLOCK_BYTES + LAST_LANE;
        const uint8_t byte = (uint8_t)byte_of_slot(last, block);
        if (LWC_HAS_UNALIGNED) {
            out[at] = in[at] ^ byte;
        } else {
            /* The next block has begun this word already. */
            add_word(out, block < 3 ? out : in, at - block,
                     (word)byte << 8 * block | carried[block]);
        }
    }
}

/* Text that the processor cannot read as words goes through a copy. */
LWC_NOINLINE void pack_misaligned(word *state, const uint8_t *in, const word *masks,
                                  lwc_mark mark) {
    word copy[LANES];
    lwc_copy_bytes((uint8_t *)copy, in, BATCH_BYTES);
    pack_aligned(state, (uint8_t *)copy, masks, mark);
}

LWC_NOINLINE void unpack_misaligned(uint8_t *out, const uint8_t *in, const word *state,
                                    const word *masks, lwc_mark mark) {
    word copy[LANES];
    lwc_copy_bytes((uint8_t *)copy, in, BATCH_BYTES);
    unpack_aligned((uint8_t *)copy, (uint8_t *)copy, state, masks, mark);
    lwc_copy_bytes(out, (uint8_t *)copy, BATCH_BYTES);
}

/* state = in ^ masks */
LWC_INLINE void pack(word *state, const uint8_t *in, const word *masks, lwc_mark mark) {
    if (is_misaligned(in)) {
        pack_misaligned(state, in, masks, mark);
    } else {
        pack_aligned(state, in, masks, mark);
    }
}

/* out = in ^ state ^ masks */
LWC_INLINE void unpack(uint8_t *out, const uint8_t *in, const word *state, const word *masks,
                       lwc_mark mark) {
    if (is_misaligned(in) || is_misaligned(out)) {
        unpack_misaligned(out, in, state, masks, mark);
    } else {
        unpack_aligned(out, in, state, masks, mark);
    }
}

/* Block i's mask is block 0's, i bytes on: so each lane is the one before, a slot lower. */
LWC_NOINLINE void pack_masks(word masks[LANES], const uint8_t *sequence) {
    word lane = load_four_lanes(sequence, 1);
    masks[0] = lane;
    for (size_t j = 1; j < LANES; j++) {
        lane = (lane >> 1 & ~(FIRST_SLOTS << 3)) | spread_byte(sequence[j + 3]) << 3;
        masks[j] = lane;
    }
}

/* For the same reason every fourth lane has four bytes of block 0's mask. */
LWC_NOINLINE void unpack_mask(uint8_t *sequence, const word masks[LANES]) {
    for (size_t j = 0; j < LANES; j += 4) {
        store_four_lanes(sequence + j, 1, masks[j]);
    }
}

LWC_NOINLINE void move_masks_back(workspace *work) {
    copy_lanes(work->masks, work->masks + SLIDE, LANES);
}

LWC_INLINE word *slide_masks(workspace *work, word *masks) {
    extend_lanes(masks);
    masks += WIDTH;
    if (masks != work->masks + SLIDE) {
        return masks;
    }
    move_masks_back(work);
    return work->masks;
}

LWC_INLINE void mark_entry(lwc_mark mark) {
    lwc_mark_frame(mark);
    lwc_mark_leaf(mark, KECCAK200_X4_ROUNDS_STACK_BYTES);
}

static void permute(uint8_t *blocks, lwc_mark mark) {
    mark_entry(mark);
    static const word no_masks[LANES];
    word state[LANES];
    pack(state, blocks, no_masks, mark);
    keccak_rounds(state, mark);
    lwc_zero(blocks, BATCH_BYTES);
    unpack(blocks, blocks, state, no_masks, mark);
}

static void keystream(uint8_t *out, const uint8_t *in, size_t batches, const uint8_t *block,
                      uint8_t *sequence, lwc_mark mark) {
    mark_entry(mark);
    workspace work;
    word nonce[NONCE_LANES];
    word *masks = work.masks;
    pack_masks(masks, sequence);
    for (size_t j = 0; j < NONCE_LANES; j++) {
        nonce[j] = fill_nibbles(spread_byte(block[j]));
    }
    for (; batches > 0; batches--, in += BATCH_BYTES, out += BATCH_BYTES) {
        xor_lanes(work.state, nonce, masks, NONCE_LANES);
        copy_lanes(work.state + NONCE_LANES, masks + NONCE_LANES, LANES - NONCE_LANES);
        keccak_rounds(work.state, mark);
        unpack(out, in, work.state, masks, mark);
        masks = slide_masks(&work, masks);
    }
    unpack_mask(sequence, masks);
}

/* Byte j of the masks' sum covers a stretch of the sequence. The next byte's stretch loses a byte
 * of the first mask, and gains one of the first unused mask.
 */
LWC_NOINLINE void add_to_sum(uint8_t *sum, uint8_t *sequence, const uint8_t *unused,
                             const word sums[LANES], word first_lanes) {
    uint8_t of_masks = gather_byte(nibble_parities(first_lanes));
    for (size_t j = 0; j < LANES; j++) {
        sum[j] = (uint8_t)(sum[j] ^ gather_byte(nibble_parities(sums[j])) ^ of_masks);
        of_masks = (uint8_t)(of_masks ^ sequence[j] ^ unused[j]);
        sequence[j] = unused[j];
    }
}

static void absorb(uint8_t *sum, const uint8_t *in, size_t batches, uint8_t *sequence,
                   lwc_mark mark) {
    mark_entry(mark);
    workspace work;
    word *masks = work.masks;
    pack_masks(masks, sequence);
    word sums[LANES];
    lwc_zero(sums, sizeof sums);
    word first_lanes = 0;
    for (; batches > 0; batches--, in += BATCH_BYTES) {
        pack(work.state, in, masks, mark);
        keccak_rounds(work.state, mark);
        xor_lanes(sums, sums, work.state, LANES);
        first_lanes ^= masks[0];
        masks = slide_masks(&work, masks);
    }
    uint8_t *const unused = (uint8_t *)work.state;
    unpack_mask(unused, masks);
    add_to_sum(sum, sequence, unused, sums, first_lanes);
}

#endif
