/* Move WORD_BYTES blocks between memory and lanes, where lane j holds byte j of every
 * block. It goes by squares of SIDE rows and bytes, several abreast in a vector of over
 * 128 bits. The last square overlaps the one before, so no byte outside a block is touched.
 * Needs a word type.
 */
#ifndef LWC_PACKING_H
#define LWC_PACKING_H

/* The order of the bits within a lane: the arguments of up to three calls of `exchange`
 * on a square, before it is transposed. Those at distance 1 must commute with the others.
 */
typedef struct {
    struct {
        size_t distance;
        unsigned shift;
    } steps[3];
} bit_order;

#if WORD_BYTES < 16
enum { SIDE = WORD_BYTES };
#else
enum { SIDE = 16 };
#endif

/* A layout may also reorder the bits within each lane, by a function that is its own inverse. */
#ifndef REORDER_BITS
#define REORDER_BITS(lane) (lane)
#endif

/* Before AVX-512, sixteen rows do not fit the registers. So the even and the odd ones go
 * separately, and meet only in the last step.
 */
enum { PASSES = SIDE > 8 && WORD_BYTES < 64 ? 2 : 1, PASS_ROWS = SIDE / PASSES };

/* A row of the blocks' bytes, where a block starts every `stride`. */
LWC_INLINE word load_row(const uint8_t *bytes, size_t stride) {
#if WORD_BYTES > 16
    return load_parts(bytes, SIDE * stride);
#else
    (void)stride;
    return load_word(bytes);
#endif
}

LWC_INLINE void store_row(uint8_t *bytes, size_t stride, word row) {
#if WORD_BYTES > 16
    store_parts(bytes, SIDE * stride, row);
#else
    (void)stride;
    store_word(bytes, row);
#endif
}

/* All that can be done among `count` rows which lie `spacing` apart in their square. */
LWC_INLINE void mix_rows(word *rows, size_t count, size_t spacing, bit_order order, bool packs) {
    if (!packs) {
        transpose_bytes(rows, count);
    }
    LWC_UNROLL
    for (size_t i = 0; i < 3; i++) {
        const size_t step = packs ? i : 2 - i;
        const size_t distance = order.steps[step].distance / spacing;
        if (distance > 0 && distance < count) {
            exchange(rows, count, distance, order.steps[step].shift);
        }
    }
    if (packs) {
        transpose_bytes(rows, count);
    }
}

/* Strides are in bytes. One side is blocks, and the other lanes, which are words. */
LWC_INLINE void move_square(uint8_t *out, size_t out_stride, const uint8_t *in, size_t in_stride,
                            bit_order order, bool packs) {
    word passes[PASSES][PASS_ROWS];
    LWC_ROLLED
    for (size_t pass = 0; pass < PASSES; pass++) {
        word rows[PASS_ROWS];
        const uint8_t *const first = hide_offset(in + pass * in_stride);
        LWC_UNROLL
        for (size_t i = 0; i < PASS_ROWS; i++) {
            const uint8_t *const row = first + PASSES * i * in_stride;
            rows[i] = packs ? load_row(row, in_stride) : REORDER_BITS(*(const word *)row);
        }
        mix_rows(rows, PASS_ROWS, PASSES, order, packs);
        word *const done = PASSES > 1 ? in_memory(passes[pass]) : passes[pass];
        LWC_UNROLL
        for (size_t i = 0; i < PASS_ROWS; i++) {
            done[i] = rows[i];
        }
    }
    out = hide_offset(out);
    LWC_UNROLL
    for (size_t i = 0; i < PASS_ROWS; i++) {
        word rows[PASSES];
        LWC_UNROLL
        for (size_t pass = 0; pass < PASSES; pass++) {
            rows[pass] = passes[pass][i];
        }
        mix_rows(rows, PASSES, 1, order, packs);
        LWC_UNROLL
        for (size_t pass = 0; pass < PASSES; pass++) {
            uint8_t *const row = out + (PASSES * i + pass) * out_stride;
            if (packs) {
                *(word *)row = REORDER_BITS(rows[pass]);
            } else {
                store_row(row, out_stride, rows[pass]);
            }
        }
    }
}

LWC_INLINE size_t square_start(size_t offset, size_t block_bytes) {
    return offset + SIDE <= block_bytes ? offset : block_bytes - SIDE;
}

/* Lane j is lanes[j * lane_step], and a block starts every `stride` bytes. */
LWC_INLINE void pack_lanes(word *lanes, size_t lane_step, const uint8_t *blocks, size_t stride,
                           size_t block_bytes, bit_order order) {
    LWC_ROLLED
    for (size_t offset = 0; offset < block_bytes; offset += SIDE) {
        const size_t start = square_start(offset, block_bytes);
        move_square((uint8_t *)(lanes + start * lane_step), lane_step * WORD_BYTES, blocks + start,
                    stride, order, true);
    }
}

LWC_INLINE void unpack_lanes(uint8_t *blocks, size_t stride, const word *lanes, size_t lane_step,
                             size_t block_bytes, bit_order order) {
    LWC_ROLLED
    for (size_t offset = 0; offset < block_bytes; offset += SIDE) {
        const size_t start = square_start(offset, block_bytes);
        move_square(blocks + start, stride, (const uint8_t *)(lanes + start * lane_step),
                    lane_step * WORD_BYTES, order, false);
    }
}

#endif
