/* block.h for processors with wide registers. A block is handled as two 16-byte halves that
 * overlap, which needs no loop and touches nothing outside it.
 */
#ifndef LWC_BLOCK_HALVES_H
#define LWC_BLOCK_HALVES_H

#include "platform.h"

/* Compilers split this into words where there are no vectors. */
typedef uint64_t lwc_half_block __attribute__((vector_size(16)));

typedef struct {
    lwc_half_block head, tail;
} lwc_block;

LWC_INLINE lwc_block lwc_load_block(const uint8_t *bytes, size_t len) {
    lwc_block block;
    lwc_copy(&block.head, bytes, 16);
    lwc_copy(&block.tail, bytes + len - 16, 16);
    return block;
}

LWC_INLINE void lwc_store_block(uint8_t *bytes, lwc_block block, size_t len) {
    lwc_copy(bytes + len - 16, &block.tail, 16);
    lwc_copy(bytes, &block.head, 16);
}

LWC_INLINE lwc_block lwc_add_block(lwc_block block, const uint8_t *bytes, size_t len) {
    const lwc_block other = lwc_load_block(bytes, len);
    return (lwc_block){block.head ^ other.head, block.tail ^ other.tail};
}

LWC_INLINE void lwc_copy_block(uint8_t *out, const uint8_t *in, size_t len) {
    lwc_store_block(out, lwc_load_block(in, len), len);
}

LWC_INLINE void lwc_xor_block(uint8_t *out, const uint8_t *a, const uint8_t *b, size_t len) {
    lwc_store_block(out, lwc_add_block(lwc_load_block(a, len), b, len), len);
}

LWC_INLINE void lwc_xor3_block(uint8_t *out, const uint8_t *a, const uint8_t *b, const uint8_t *c,
                               size_t len) {
    lwc_store_block(out, lwc_add_block(lwc_add_block(lwc_load_block(a, len), b, len), c, len), len);
}

LWC_INLINE void lwc_sum_blocks(uint8_t *sum, const uint8_t *blocks, const uint8_t *masks,
                               size_t count, size_t len) {
    lwc_block total = lwc_load_block(sum, len);
    for (size_t i = 0; i < count; i++) {
        total = lwc_add_block(lwc_add_block(total, blocks + i * len, len), masks + i, len);
    }
    lwc_store_block(sum, total, len);
}

/* Part of a block goes the same way in smaller pieces. That is much
 * faster than memcpy, which WebAssembly engines call out of line.
 */
LWC_INLINE void lwc_copy_ends(uint8_t *out, const uint8_t *in, size_t len, size_t piece) {
    lwc_copy(out, in, piece);
    lwc_copy(out + len - piece, in + len - piece, piece);
}

LWC_INLINE void lwc_copy_bytes(uint8_t *out, const uint8_t *in, size_t len) {
    if (len >= 16) {
        lwc_copy_ends(out, in, len, 16);
    } else if (len >= 8) {
        lwc_copy_ends(out, in, len, 8);
    } else if (len >= 4) {
        lwc_copy_ends(out, in, len, 4);
    } else {
        for (size_t i = 0; i < len; i++) {
            out[i] = in[i];
        }
    }
}

LWC_INLINE void lwc_xor_ends(uint8_t *out, const uint8_t *a, const uint8_t *b, size_t len,
                             size_t piece) {
    uint64_t ends[4] = {0};
    lwc_copy(&ends[0], a, piece);
    lwc_copy(&ends[1], b, piece);
    lwc_copy(&ends[2], a + len - piece, piece);
    lwc_copy(&ends[3], b + len - piece, piece);
    const uint64_t head = ends[0] ^ ends[1];
    const uint64_t tail = ends[2] ^ ends[3];
    lwc_copy(out, &head, piece);
    lwc_copy(out + len - piece, &tail, piece);
}

LWC_INLINE void lwc_xor_bytes(uint8_t *out, const uint8_t *a, const uint8_t *b, size_t len) {
    if (len >= 16) {
        lwc_xor_block(out, a, b, len);
    } else if (len >= 8) {
        lwc_xor_ends(out, a, b, len, 8);
    } else if (len >= 4) {
        lwc_xor_ends(out, a, b, len, 4);
    } else {
        for (size_t i = 0; i < len; i++) {
            out[i] = a[i] ^ b[i];
        }
    }
}

#endif
