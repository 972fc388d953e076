/* Move WORD_BYTES blocks between memory and lanes, where lane j holds byte j of
 * every block. The including file supplies `word` and the order of the bits
 * within a lane, as a pair of inverse functions on a square of bytes:
 *
 *     interleave(rows)      from one row a block to one row a byte position
 *     deinterleave(rows)
 *
 * The last square overlaps the one before, so no byte outside a block is touched.
 */
#ifndef LWC_PACKING_H
#define LWC_PACKING_H

LWC_INLINE size_t square_start(size_t offset, size_t block_bytes) {
    return offset + WORD_BYTES <= block_bytes ? offset : block_bytes - WORD_BYTES;
}

/* Block i starts at blocks[i * stride]; lane j goes to lanes[j * lane_step]. */
LWC_INLINE void pack_lanes(word *lanes, size_t lane_step, const uint8_t *blocks, size_t stride,
                           size_t block_bytes) {
    LWC_UNROLL
    for (size_t offset = 0; offset < block_bytes; offset += WORD_BYTES) {
        const size_t start = square_start(offset, block_bytes);
        word rows[WORD_BYTES];
        LWC_UNROLL
        for (size_t i = 0; i < WORD_BYTES; i++) {
            rows[i] = load_word(blocks + i * stride + start);
        }
        interleave(rows);
        LWC_UNROLL
        for (size_t j = 0; j < WORD_BYTES; j++) {
            if (start + j >= offset) {
                lanes[(start + j) * lane_step] = rows[j];
            }
        }
    }
}

LWC_INLINE void unpack_lanes(uint8_t *blocks, const word *lanes, size_t lane_step,
                             size_t block_bytes) {
    LWC_UNROLL
    for (size_t offset = 0; offset < block_bytes; offset += WORD_BYTES) {
        const size_t start = square_start(offset, block_bytes);
        word rows[WORD_BYTES];
        LWC_UNROLL
        for (size_t j = 0; j < WORD_BYTES; j++) {
            rows[j] = lanes[(start + j) * lane_step];
        }
        deinterleave(rows);
        LWC_UNROLL
        for (size_t i = 0; i < WORD_BYTES; i++) {
            store_word(blocks + i * block_bytes + start, rows[i]);
        }
    }
}

#endif
