/* The contract between Elephant and its kernels.
 *
 * A kernel permutes a fixed number of independent blocks. It knows nothing of
 * lengths, padding or tags, nor whose blocks it holds: one call may mix blocks
 * of many messages and keys. Blocks lie end to end, at any alignment.
 *
 * Every byte that a kernel is given is secret, and only counts are public.
 */
#ifndef LWC_KERNEL_H
#define LWC_KERNEL_H

#include "platform.h"

/* One bit each, so that a set of kernels fits a word. */
typedef enum {
    LWC_KERNEL_SINGLE = 1 << 0,
    LWC_KERNEL_WORD32 = 1 << 1,
    LWC_KERNEL_WORD64 = 1 << 2,
    LWC_KERNEL_SIMD128_X16 = 1 << 3,
    LWC_KERNEL_SIMD128_4X4 = 1 << 4,
    LWC_KERNEL_SIMD128_X128 = 1 << 5,
    LWC_KERNEL_AVX2_X32 = 1 << 6,
    LWC_KERNEL_AVX2_X256 = 1 << 7,
    LWC_KERNEL_AVX512_X64 = 1 << 8,
    LWC_KERNEL_AVX512_X512 = 1 << 9,
    LWC_KERNEL_SHA3_X16 = 1 << 10,
    LWC_KERNEL_SHA3_X128 = 1 << 11,
    LWC_KERNEL_SIMD128_X1 = 1 << 12,
    LWC_KERNEL_SIMD128_X2 = 1 << 13,
    LWC_KERNEL_SIMD128_X4 = 1 << 14,
    LWC_KERNEL_SIMD128_X8 = 1 << 15,
    LWC_KERNEL_AES_X1 = 1 << 16,
    LWC_KERNEL_AES_X8 = 1 << 17,
} lwc_kernel_id;

/* A kernel's name ends in its width and its instruction set. Its folder's cpu.h declares it. */
typedef struct lwc_kernel {
    lwc_kernel_id id;

    /* Blocks in a batch. */
    size_t width;

    /* Permute one batch in place. */
    void (*permute)(uint8_t *blocks);

    /* Optional fused loops over whole batches of one message, for layouts in
     * which Elephant's masks advance cheaply. With E(W, B) = P(B ^ W) ^ W:
     *
     *     keystream:  out_i = in_i ^ E(W_i, block)      `out` may equal `in`
     *     absorb:     sum  ^= E(W_i, in_i)
     *
     * On entry W_i starts at masks[i] for each i below `width`. On return the
     * first unused mask starts at masks[0], and the rest are spent.
     */
    void (*keystream)(uint8_t *out, const uint8_t *in, size_t batches, const uint8_t *block,
                      uint8_t *masks);
    void (*absorb)(uint8_t *sum, const uint8_t *in, size_t batches, uint8_t *masks);
} lwc_kernel;

#endif
