/* The contract between Elephant and its kernels.
 *
 * A kernel permutes a fixed number of independent blocks. It knows nothing of
 * lengths, padding or tags, nor whose blocks it holds: one call may mix blocks
 * of many messages and keys. Blocks lie end to end, at any alignment.
 *
 * Every byte that a kernel is given is secret, and only counts are public. Each function lowers
 * `mark` to the end of the stack that it uses, and leaves the wiping to its caller.
 */
#ifndef LWC_KERNEL_H
#define LWC_KERNEL_H

#include "mark.h"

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

/* These need a wider int than 16 bits, as their kernels do. */
#if __SIZEOF_INT__ >= 4
    LWC_KERNEL_SIMD128_X8 = 1 << 15,
    LWC_KERNEL_AES_X1 = 1 << 16,
    LWC_KERNEL_AES_X8 = 1 << 17,
    LWC_KERNEL_GFNI_X64 = 1 << 18,

    /* No kernels: these tell the tests what one had in its lanes. */
    LWC_RAN_STRIPES = 1 << 24,
    LWC_RAN_PACKETS = 1 << 25,
    LWC_RAN_SCANS = 1 << 26,
#endif
} lwc_kernel_id;

/* A kernel's work in its own layout, with a message or a stripe of one in each lane.
 *
 * Plane j holds byte j of every lane, in `width` bytes whose bits the kernel orders as it likes.
 * Planes lie end to end, from a multiple of LWC_PLANE_ALIGNMENT on. So in any layout XOR adds
 * lanes, and a mask's successor begins one plane later.
 */
enum { LWC_PLANE_ALIGNMENT = 64 };

typedef struct {
    /* Lane i is the `len` bytes, 16 or more, at bytes[i * stride]. */
    void (*pack)(void *planes, const uint8_t *bytes, size_t stride, size_t len, lwc_mark mark);
    /* It may overwrite the planes. */
    void (*unpack)(uint8_t *bytes, size_t stride, void *planes, size_t len, lwc_mark mark);

    /* With E(W, B) = P(B ^ W) ^ W, for each i below `count`:
     *
     *     keystream:  out_i = E(W_i, block)
     *     absorb:     sum  ^= E(W_i, in_i) & live_i      it overwrites `in`
     *
     * `masks` holds W_0 and has room for `count` planes more; on return it holds W_count. A plane
     * of `live` has 0xFF or 0 in each lane. If it is NULL, every lane counts.
     */
    void (*keystream)(void *out, const void *block, void *masks, size_t count, lwc_mark mark);
    void (*absorb)(void *sum, void *in, const void *live, void *masks, size_t count, lwc_mark mark);
} lwc_plane_loops;

/* A kernel's work on consecutive blocks of one message, where its layout lets it read their masks
 * straight from their sequence. Block i's mask W_i starts at masks[i].
 *
 *     keystream:  out_i = in_i ^ P(block ^ W_i) ^ W_i    for whole batches; `out` may equal `in`
 *     absorb:     sum  ^= P(in_i ^ W_i)                  for each i below `count`
 *
 * Both read `in` and the masks to the end of their last batch.
 */
typedef struct {
    void (*keystream)(uint8_t *out, const uint8_t *in, size_t batches, const uint8_t *block,
                      const uint8_t *masks, lwc_mark mark);
    void (*absorb)(uint8_t *sum, const uint8_t *in, size_t count, const uint8_t *masks,
                   lwc_mark mark);
} lwc_scan_loops;

/* The widest kernel with fused loops. */
enum { LWC_MAX_FUSED_WIDTH = 4 };

/* A kernel's name ends in its width and its instruction set. Its folder's cpu.h declares it. */
typedef struct lwc_kernel {
    lwc_kernel_id id;

    /* Blocks in a batch. */
    size_t width;

    /* Permute one batch in place. */
    void (*permute)(uint8_t *blocks, lwc_mark mark);

#if LWC_HAS_PLANES
    /* Optional. */
    const lwc_plane_loops *planes;
#endif

#if LWC_HAS_SCANS
    /* Optional. They take the place of stripes. */
    const lwc_scan_loops *scans;
#endif

    /* Optional fused loops over whole batches of one message, for processors with too little
     * memory for planes:
     *
     *     keystream:  out_i = in_i ^ E(W_i, block)      `out` may equal `in`
     *     absorb:     sum  ^= E(W_i, in_i)
     *
     * `block` is a nonce of 12 bytes, and then zeros. On entry W_i starts at masks[i] for each i
     * below `width`. On return the first unused mask starts at masks[0], and the rest are spent.
     */
    void (*keystream)(uint8_t *out, const uint8_t *in, size_t batches, const uint8_t *block,
                      uint8_t *masks, lwc_mark mark);
    void (*absorb)(uint8_t *sum, const uint8_t *in, size_t batches, uint8_t *masks, lwc_mark mark);
} lwc_kernel;

#endif
