/* The body of the bit-sliced Spongent-pi kernels on wide words, with eight words for each plane. */
#ifndef LWC_SPONGENT_BATCH_H
#define LWC_SPONGENT_BATCH_H

#include "sliced.h"

enum { PLANE_WORDS = 8 };
#define EACH_WORD LWC_ROLLED

#include "../plane_loops.h"

static void pack(void *planes, const uint8_t *bytes, size_t stride, size_t len, lwc_mark mark) {
    lwc_mark_frame(mark);
    pack_bits(planes, bytes, stride, len);
    leave_vectors();
}

static void unpack(uint8_t *bytes, size_t stride, void *planes, size_t len, lwc_mark mark) {
    lwc_mark_frame(mark);
    unpack_bits(bytes, stride, planes, len);
    leave_vectors();
}

LWC_INLINE void permute_in_place(word *state, spongent shape, lwc_mark mark) {
    lwc_mark_frame(mark);
    word spare[MAX_BITS];
    const word *const result = run_rounds(state, spare, shape);
    for (size_t i = 0; shape.rounds % 4 != 0 && i < shape.bits; i++) {
        state[i] = opaque(result[i]);
    }
}

/* Every Spongent's masks go on with rotate(s[0], rotation) ^ s[3] << 7 ^ s[tap] >> 7. */
LWC_INLINE void extend_mask(word *mask, size_t bits, size_t rotation, size_t tap) {
    LWC_UNROLL
    for (size_t bit = 0; bit < 8; bit++) {
        mask[bits + (bit + rotation) % 8] = mask[bit];
    }
    mask[bits + 7] ^= mask[3 * PLANE_WORDS];
    mask[bits] ^= mask[tap * PLANE_WORDS + 7];
}

/* With a constant stride, packing is a few percent faster. */
LWC_INLINE void permute(uint8_t *blocks, plane_cipher cipher, lwc_mark mark) {
    word state[MAX_BITS];
    pack_bits(state, blocks, cipher.block_bytes, cipher.block_bytes);
    cipher.permute(state, mark);
    unpack_bits(blocks, cipher.block_bytes, state, cipher.block_bytes);
    leave_vectors();
}

/* Defines permuteBITS and planesBITS. Each size has its own functions, so that a program links only
 * those that it calls.
 */
#define DEFINE_SPONGENT(bits, rotation, tap)                                                       \
    LWC_NOINLINE void rounds##bits(word *state, lwc_mark mark) {                                   \
        permute_in_place(state, spongent##bits, mark);                                             \
    }                                                                                              \
    static void extend_mask##bits(word *mask) {                                                    \
        extend_mask(mask, bits, rotation, tap);                                                    \
    }                                                                                              \
    static const plane_cipher cipher##bits = {(bits) / 8, rounds##bits, extend_mask##bits};        \
    static void permute##bits(uint8_t *blocks, lwc_mark mark) {                                    \
        permute(blocks, cipher##bits, mark);                                                       \
    }                                                                                              \
    static void keystream##bits(void *out, const void *block, void *masks, size_t count,           \
                                lwc_mark mark) {                                                   \
        keystream_planes(out, block, masks, count, cipher##bits, mark);                            \
    }                                                                                              \
    static void absorb##bits(void *sum, void *in, const void *live, void *masks, size_t count,     \
                             lwc_mark mark) {                                                      \
        absorb_planes(sum, in, live, masks, count, cipher##bits, mark);                            \
    }                                                                                              \
    static const lwc_plane_loops planes##bits = {pack, unpack, keystream##bits, absorb##bits}

DEFINE_SPONGENT(160, 3, 13);
DEFINE_SPONGENT(176, 1, 19);
DEFINE_SPONGENT(192, 1, 7);

#endif
