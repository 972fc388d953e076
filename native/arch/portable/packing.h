/* Move WORD_BYTES blocks between memory and lanes, where lane j holds byte j of every
 * block. It goes by squares of WORD_BYTES rows and bytes. The last square overlaps the
 * one before, so no byte outside a block is touched. Needs a word type.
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

/* Sixteen rows do not fit the registers, so the even and the odd ones go separately, and
 * meet only in the last step.
 */
enum { PARTS = WORD_BYTES > 8 ? 2 : 1, PART_ROWS = WORD_BYTES / PARTS };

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

/* Strides are in bytes. Blocks are little-endian, and lanes are words. */
LWC_INLINE void move_square(uint8_t *out, size_t out_stride, const uint8_t *in, size_t in_stride,
                            bit_order order, bool packs) {
    word parts[PARTS][PART_ROWS];
    LWC_ROLLED
    for (size_t part = 0; part < PARTS; part++) {
        word rows[PART_ROWS];
        const uint8_t *const first = hide_offset(in + part * in_stride);
        LWC_UNROLL
        for (size_t i = 0; i < PART_ROWS; i++) {
            const word row = load_word(first + PARTS * i * in_stride);
            rows[i] = packs ? row : little_endian(row);
        }
        mix_rows(rows, PART_ROWS, PARTS, order, packs);
        word *const done = PARTS > 1 ? in_memory(parts[part]) : parts[part];
        LWC_UNROLL
        for (size_t i = 0; i < PART_ROWS; i++) {
            done[i] = rows[i];
        }
    }
    out = hide_offset(out);
    LWC_UNROLL
    for (size_t i = 0; i < PART_ROWS; i++) {
        word rows[PARTS];
        LWC_UNROLL
        for (size_t part = 0; part < PARTS; part++) {
            rows[part] = parts[part][i];
        }
        mix_rows(rows, PARTS, 1, order, packs);
        LWC_UNROLL
        for (size_t part = 0; part < PARTS; part++) {
            store_word(out + (PARTS * i + part) * out_stride,
                       packs ? little_endian(rows[part]) : rows[part]);
        }
    }
    lwc_erase_local(parts, PARTS > 1 ? sizeof parts : 0);
}

LWC_INLINE size_t square_start(size_t offset, size_t block_bytes) {
    return offset + WORD_BYTES <= block_bytes ? offset : block_bytes - WORD_BYTES;
}

/* Lane j is lanes[j * lane_step]. */
LWC_INLINE void pack_lanes(word *lanes, size_t lane_step, const uint8_t *blocks, size_t block_bytes,
                           bit_order order) {
    LWC_ROLLED
    for (size_t offset = 0; offset < block_bytes; offset += WORD_BYTES) {
        const size_t start = square_start(offset, block_bytes);
        move_square((uint8_t *)(lanes + start * lane_step), lane_step * WORD_BYTES, blocks + start,
                    block_bytes, order, true);
    }
}

LWC_INLINE void unpack_lanes(uint8_t *blocks, const word *lanes, size_t lane_step,
                             size_t block_bytes, bit_order order) {
    LWC_ROLLED
    for (size_t offset = 0; offset < block_bytes; offset += WORD_BYTES) {
        const size_t start = square_start(offset, block_bytes);
        move_square(blocks + start, block_bytes, (const uint8_t *)(lanes + start * lane_step),
                    lane_step * WORD_BYTES, order, false);
    }
}

#endif
