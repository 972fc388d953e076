/* AES on a processor's own instructions, eight blocks at a time to fill their pipeline. Needs
 * aes_step(block, key, round, inverts), for rounds 0 to 10.
 */
#ifndef LWC_AES_INSTRUCTIONS_H
#define LWC_AES_INSTRUCTIONS_H

enum { MAX_WIDTH = 8 };

typedef struct {
    const uint8_t *of[MAX_WIDTH];
} round_keys;

LWC_INLINE void prepare_keys(round_keys *keys, const uint32_t *const *schedules, size_t width,
                             bool inverts) {
    (void)inverts;
    LWC_UNROLL
    for (size_t i = 0; i < width; i++) {
        keys->of[i] = (const uint8_t *)schedules[i];
    }
}

LWC_INLINE void cipher_batch(lwc_block128 *blocks, const round_keys *keys, size_t width,
                             bool inverts, lwc_mark mark) {
    (void)mark;
    /* Two rounds at a time, so that ARM loads their keys as a pair. */
    LWC_UNROLL
    for (size_t round = 0; round <= LWC_AES_ROUNDS; round += 2) {
        LWC_UNROLL
        for (size_t i = 0; i < width; i++) {
            const uint8_t *const pair = keys->of[i] + round * LWC_BLOCK128_BYTES;
            const bool has_next = round < LWC_AES_ROUNDS;
            lwc_block128 key = lwc_load128(pair);
            lwc_block128 next = lwc_load128(has_next ? pair + LWC_BLOCK128_BYTES : pair);
#ifdef LWC_CPU_NEON
            if (has_next) {
                __asm__("" : "+w"(key), "+w"(next));
            }
#endif
            blocks[i] = aes_step(blocks[i], key, round, inverts);
            if (has_next) {
                blocks[i] = aes_step(blocks[i], next, round + 1, inverts);
            }
        }
    }
}

#include "../cipher_loops.h"

DEFINE_INVERTIBLE_KERNEL(lwc_aes_x1_hardware, LWC_KERNEL_AES_X1, 1);
DEFINE_INVERTIBLE_KERNEL(lwc_aes_x8_hardware, LWC_KERNEL_AES_X8, MAX_WIDTH);

#endif
