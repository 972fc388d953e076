/* Operations on blocks of 16 to 32 bytes, and on parts of 0 to 32. Any alignment works, and
 * `out` may equal an input.
 *
 *     lwc_copy_block, lwc_copy_bytes    out = in
 *     lwc_xor_block, lwc_xor_bytes      out = a ^ b
 *     lwc_xor3_block                    out = a ^ b ^ c
 *     lwc_sum_blocks                    sum ^= block i ^ the block at masks[i], for each i
 */
#ifndef LWC_BLOCK_H
#define LWC_BLOCK_H

#include "platform.h"

#if LWC_HAS_WIDE_MOVES
#include "block_halves.h"
#else

/* In portable/bytes.c. These take any length. */
void lwc_copy_bytes(uint8_t *out, const uint8_t *in, size_t len);
void lwc_xor_bytes(uint8_t *out, const uint8_t *a, const uint8_t *b, size_t len);
void lwc_xor3_block(uint8_t *out, const uint8_t *a, const uint8_t *b, const uint8_t *c, size_t len);

static inline void lwc_copy_block(uint8_t *out, const uint8_t *in, size_t len) {
    lwc_copy_bytes(out, in, len);
}

static inline void lwc_xor_block(uint8_t *out, const uint8_t *a, const uint8_t *b, size_t len) {
    lwc_xor_bytes(out, a, b, len);
}

static inline void lwc_sum_blocks(uint8_t *sum, const uint8_t *blocks, const uint8_t *masks,
                                  size_t count, size_t len) {
    for (size_t i = 0; i < count; i++) {
        lwc_xor3_block(sum, sum, blocks + i * len, masks + i, len);
    }
}

#endif
#endif
