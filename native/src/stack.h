/* Wiping the stack. Named buffers are erased where they go out of use, but a compiler also spills
 * secrets to places that have no name. So each public function ends by zeroing as much as its
 * callees can have used.
 *
 * No compiler tells how much that is. These bounds are measured, with a margin, and
 * test/security/secrets/residue.c holds them to every preset, and to GCC and Clang at -O2, -O3
 * and -Os.
 */
#ifndef LWC_STACK_H
#define LWC_STACK_H

#include <lwc/common.h>

#include "../arch/platform.h"

/* A small processor pays for every word in time and in RAM. A large one hardly notices. */
#if LWC_HAS_SMALL_FRAMES
#define LWC_STACK_BYTES(small, large) (small)
#else
#define LWC_STACK_BYTES(small, large) (large)
#endif

enum {
    /* The one function of Elephant that has no queue. */
    LWC_STACK_ELEPHANT_START = LWC_STACK_BYTES(192, 1024),
    LWC_STACK_SPONGE = LWC_STACK_BYTES(448, LWC_HAS_SIMD128 ? 3072 : 2048),
    /* Ascon's options copy each lane's message, key and nonce. */
    LWC_STACK_ASCON_OPTIONS = LWC_STACK_SPONGE + LWC_STACK_BYTES(128, 512),
    /* Its own frames. The algorithm wipes what lies below them. */
    LWC_STACK_STREAM = LWC_STACK_BYTES(640, 2048),
    /* The same, and a derivation. */
    LWC_STACK_KEYRING = LWC_STACK_SPONGE + LWC_STACK_BYTES(256, 512),

    /* A block-cipher mode needs its own and its cipher's. */
    LWC_STACK_AES = LWC_STACK_BYTES(768, 2560),
    LWC_STACK_GIFT = LWC_STACK_BYTES(192, 4096),
    LWC_STACK_SUNDAE = LWC_STACK_BYTES(640, 2048),
    LWC_STACK_SUNDAE_MANY = LWC_STACK_SUNDAE + (LWC_HAS_SIMD128 ? 12288 : LWC_STACK_BYTES(0, 1024)),
    LWC_STACK_COLM = LWC_STACK_BYTES(LWC_SIZE_PROFILE ? 704 : 1280, 4096),
    LWC_STACK_LIGHTMAC = LWC_STACK_BYTES(LWC_SIZE_PROFILE ? 320 : 768, 3072),

    /* Mostly a permutation's randomness. */
    LWC_STACK_MASKED_KECCAK = LWC_STACK_BYTES(1792, 6144),
    LWC_STACK_MASKED_SPONGENT = LWC_STACK_BYTES(3200, 6144),
    LWC_STACK_MASKED_XOODOO = LWC_STACK_BYTES(2176, 6144),
};

/* Below Elephant's queue, which is too large to wipe whole, for a kernel with so many bytes in a
 * batch. The size profile's kernels spill nothing on small processors.
 */
static inline size_t lwc_elephant_stack_bytes(size_t batch_bytes, bool is_fused) {
    if (LWC_SIZE_PROFILE) {
        return LWC_STACK_BYTES(0, 1024);
    }
    return LWC_STACK_BYTES(384, 2048) +
           batch_bytes * (is_fused ? LWC_STACK_BYTES(9, 16) : LWC_STACK_BYTES(3, 4));
}

/* Below Elephant's planes: the order of the packets, and a kernel's second state and its spills.
 * The widest kernels are Spongent's, which spill little.
 */
static inline size_t lwc_planes_stack_bytes(size_t width, size_t sorted_packets) {
    return 3072 + 3 * sorted_packets + width * (width <= 64 ? 200 : 32);
}

/* Below a scan's masks: a copy of its last batch, and a kernel's two states, sums and spills. */
static inline size_t lwc_scan_stack_bytes(size_t width) {
    return 3072 + width * (width <= 64 ? 160 : 84);
}

/* In arch/portable/wipe_stack.c. */
lwc_status lwc_wipe_stack(lwc_status status, size_t len);

/* Zeroes `len` bytes below the caller's frame, and returns `status`. */
static inline lwc_status lwc_with_stack_wiped(lwc_status status, size_t len) {
    return LWC_CALLER_WIPES_STACK || (__builtin_constant_p(len) && len == 0)
               ? status
               : lwc_wipe_stack(status, len);
}

#endif
