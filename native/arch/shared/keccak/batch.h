/* The body of the Keccak-f[200] kernels for wide words: WORD_BYTES blocks a batch.
 * The layout supplies what keccak/rounds.h asks for, and its bit_order as `layout`.
 *
 * In the fused loops the masks and the tag sum stay interleaved, so a message
 * block is packed once, to authenticate it, and unpacked once, as keystream.
 */
#ifndef LWC_KECCAK200_BATCH_H
#define LWC_KECCAK200_BATCH_H

#include "block.h"
#include "rounds.h"
#include "shared/packing.h"

#include "masks.h"

typedef struct {
    word masks[LANES + WIDTH]; /* a batch of masks, then room to extend them */
    word state[LANES];
    word held[LANES]; /* what lasts from batch to batch: the nonce block or the sum */
    uint8_t bytes[BATCH_BYTES];
} workspace;

LWC_NOINLINE void pack(word lanes[LANES], const uint8_t *blocks) {
    pack_lanes(lanes, 1, blocks, BLOCK_BYTES, layout);
}

LWC_NOINLINE void unpack(uint8_t *blocks, const word lanes[LANES]) {
    unpack_lanes(blocks, lanes, 1, BLOCK_BYTES, layout);
}

/* Block i starts at bytes[i * stride]. */
LWC_NOINLINE void pack_overlapping(word lanes[LANES], const uint8_t *bytes, size_t stride,
                                   workspace *work) {
    for (size_t i = 0; i < WIDTH; i++) {
        lwc_copy_block(work->bytes + i * BLOCK_BYTES, bytes + i * stride, BLOCK_BYTES);
    }
    pack(lanes, work->bytes);
}

LWC_NOINLINE void advance_masks(word masks[LANES + WIDTH]) {
    extend_lanes(masks);
    copy_lanes(masks, masks + WIDTH);
}

static void hand_back_mask(uint8_t *mask, workspace *work) {
    unpack(work->bytes, work->masks);
    lwc_copy(mask, work->bytes, BLOCK_BYTES);
    lwc_erase_local(work, sizeof *work);
}

static void permute(uint8_t *blocks) {
    word state[LANES];
    pack(state, blocks);
    keccak_rounds(state);
    unpack(blocks, state);
    lwc_erase_local(state, sizeof state);
}

static void keystream(uint8_t *out, const uint8_t *in, size_t batches, const uint8_t *block,
                      uint8_t *masks) {
    workspace work;
    pack_overlapping(work.masks, masks, 1, &work);
    pack_overlapping(work.held, block, 0, &work);
    for (; batches > 0; batches--, in += BATCH_BYTES, out += BATCH_BYTES) {
        xor_lanes(work.state, work.held, work.masks);
        keccak_rounds(work.state);
        xor_lanes(work.state, work.state, work.masks);
        unpack(work.bytes, work.state);
        advance_masks(work.masks);
        LWC_UNROLL
        for (size_t at = 0; at < BATCH_BYTES; at += WORD_BYTES) {
            store_word(out + at, load_word(in + at) ^ load_word(work.bytes + at));
        }
    }
    hand_back_mask(masks, &work);
}

static void absorb(uint8_t *sum, const uint8_t *in, size_t batches, uint8_t *masks) {
    workspace work;
    pack_overlapping(work.masks, masks, 1, &work);
    lwc_zero(work.held, sizeof work.held);
    for (; batches > 0; batches--, in += BATCH_BYTES) {
        pack(work.state, in);
        xor_lanes(work.state, work.state, work.masks);
        keccak_rounds(work.state);
        LWC_UNROLL
        for (size_t i = 0; i < LANES; i++) {
            work.held[i] ^= work.state[i] ^ work.masks[i];
        }
        advance_masks(work.masks);
    }
    unpack(work.bytes, work.held);
    for (size_t at = 0; at < BATCH_BYTES; at += BLOCK_BYTES) {
        lwc_xor_block(sum, sum, work.bytes + at, BLOCK_BYTES);
    }
    hand_back_mask(masks, &work);
}

#endif
