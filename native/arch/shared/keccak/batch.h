/* The body of the Keccak-f[200] kernels for wide words: WORD_BYTES blocks a batch, and a word for
 * each plane. The layout supplies what keccak/rounds.h asks for, and its bit_order as `layout`.
 */
#ifndef LWC_KECCAK200_BATCH_H
#define LWC_KECCAK200_BATCH_H

/* Wider vectors bring their own. */
#if WORD_BYTES <= 16
#include "rounds.h"
#endif
#include "../packing.h"

#include "masks.h"

enum { PLANE_WORDS = 1 };
#define EACH_WORD LWC_UNROLL

#include "../plane_loops.h"

LWC_NOINLINE void pack(void *planes, const uint8_t *bytes, size_t stride, size_t len,
                       lwc_mark mark) {
    lwc_mark_frame(mark);
    pack_lanes(planes, 1, bytes, stride, len, layout);
    leave_vectors();
}

LWC_NOINLINE void unpack(uint8_t *bytes, size_t stride, void *planes, size_t len, lwc_mark mark) {
    lwc_mark_frame(mark);
    unpack_lanes(bytes, stride, planes, 1, len, layout);
    leave_vectors();
}

#ifndef HAS_OWN_PERMUTE
static void permute(uint8_t *blocks, lwc_mark mark) {
    word state[LANES];
    pack(state, blocks, BLOCK_BYTES, BLOCK_BYTES, mark);
    keccak_rounds(state, mark);
    unpack(blocks, BLOCK_BYTES, state, BLOCK_BYTES, mark);
    leave_vectors();
}
#endif

static const plane_cipher delirium = {BLOCK_BYTES, keccak_rounds, extend_mask};

static void keystream(void *out, const void *block, void *masks, size_t count, lwc_mark mark) {
    keystream_planes(out, block, masks, count, delirium, mark);
}

static void absorb(void *sum, void *in, const void *live, void *masks, size_t count,
                   lwc_mark mark) {
    absorb_planes(sum, in, live, masks, count, delirium, mark);
}

static const lwc_plane_loops planes = {pack, unpack, keystream, absorb};

#endif
