/* The most stack that a call takes, in bytes, with its wipe. Size a task by the largest that it
 * makes, plus its own frames, its callbacks' and what an interrupt pushes.
 *
 * LWC_NAME_STACK_BYTES covers every function of that algorithm, and of its research variants, but
 * for those with a constant of their own. They are measured with GCC and Clang, with a margin:
 * docs/stack.md says on which builds.
 *
 * They follow LWC_SIZE_PROFILE and the optimisation of the file that includes this. If the library
 * alone is built without optimisation, define LWC_BUILT_UNOPTIMIZED.
 */
#ifndef LWC_STACK_H
#define LWC_STACK_H

/* A row has bytes for 8 to 32 bits: in the size profile, by default, and unoptimised. Then it has
 * KiB for 64 bits: by default, and unoptimised.
 */
#if __SIZEOF_POINTER__ > 4 || defined(__x86_64__) || defined(__aarch64__) || defined(__wasm__)
#if defined(__OPTIMIZE__) && !defined(LWC_BUILT_UNOPTIMIZED)
#define LWC_STACK_ROW(small, narrow, narrow_debug, wide, wide_debug) (1024 * (wide))
#else
#define LWC_STACK_ROW(small, narrow, narrow_debug, wide, wide_debug) (1024 * (wide_debug))
#endif
#elif !defined(__OPTIMIZE__) || defined(LWC_BUILT_UNOPTIMIZED)
#define LWC_STACK_ROW(small, narrow, narrow_debug, wide, wide_debug) (narrow_debug)
#elif (defined(LWC_SIZE_PROFILE) && LWC_SIZE_PROFILE) ||                                           \
    (!defined(LWC_SIZE_PROFILE) && __SIZEOF_INT__ < 4)
#define LWC_STACK_ROW(small, narrow, narrow_debug, wide, wide_debug) (small)
#else
#define LWC_STACK_ROW(small, narrow, narrow_debug, wide, wide_debug) (narrow)
#endif

/* clang-format off */
#define LWC_DELIRIUM_STACK_BYTES            LWC_STACK_ROW( 640, 1536, 3072,  52,  66)
#define LWC_DELIRIUM_MANY_STACK_BYTES       LWC_STACK_ROW( 640, 2688, 4224,  60,  74)
#define LWC_DUMBO_STACK_BYTES               LWC_STACK_ROW( 640, 5248, 8192,  76, 116)
#define LWC_DUMBO_MANY_STACK_BYTES          LWC_STACK_ROW( 640, 6400, 9344, 108, 138)
#define LWC_JUMBO_STACK_BYTES               LWC_DUMBO_STACK_BYTES
#define LWC_JUMBO_MANY_STACK_BYTES          LWC_DUMBO_MANY_STACK_BYTES

/* These include their _many functions. Ascon's covers its options, its hashes and lwc_derive_key,
 * and Xoodyak's its hash and the Cyclist object.
 */
#define LWC_ASCON_STACK_BYTES               LWC_STACK_ROW( 640,  640, 4608,   6,  12)
#define LWC_XOODYAK_STACK_BYTES             LWC_STACK_ROW( 640,  640, 2304,   6,  12)
#define LWC_COLM_STACK_BYTES                LWC_STACK_ROW(1792, 2304, 5120,   9,  15)

#define LWC_SUNDAE_GIFT_STACK_BYTES         LWC_STACK_ROW( 960,  960, 3072,   8,  18)
#define LWC_SUNDAE_GIFT_MANY_STACK_BYTES    LWC_STACK_ROW( 960,  960, 3072,  21,  31)
#define LWC_SUNDAE_AES_STACK_BYTES          LWC_STACK_ROW(1536, 1536, 3584,   7,  12)
#define LWC_SUNDAE_AES_MANY_STACK_BYTES     LWC_STACK_ROW(1536, 1536, 3584,  19,  24)
#define LWC_LIGHTMAC_GIFT_STACK_BYTES       LWC_STACK_ROW( 576, 1152, 3584,  10,  21)
#define LWC_LIGHTMAC_AES_STACK_BYTES        LWC_STACK_ROW(1216, 1792, 4096,   8,  13)
#define LWC_GIFT128_STACK_BYTES             LWC_STACK_ROW( 384,  384, 2304,   8,  18)
#define LWC_AES128_STACK_BYTES              LWC_STACK_ROW( 960, 1024, 3072,   6,  10)

#define LWC_MASKED_DELIRIUM_STACK_BYTES     LWC_STACK_ROW(2048, 2176, 3456,   8,  12)
#define LWC_MASKED_DUMBO_STACK_BYTES        LWC_STACK_ROW(3456, 3456, 4992,   9,  13)
#define LWC_MASKED_JUMBO_STACK_BYTES        LWC_MASKED_DUMBO_STACK_BYTES
#define LWC_MASKED_XOODYAK_STACK_BYTES      LWC_STACK_ROW(2432, 2560, 4224,   8,  13)

/* Every function of a stream, a keyring or the NIST interface, from its algorithm's constant above. */
#define LWC_STREAM_STACK_BYTES(algorithm)   ((algorithm) + LWC_STACK_ROW(512, 640, 1024, 10, 12))
#define LWC_KEYRING_STACK_BYTES(algorithm)  ((algorithm) + LWC_STACK_ROW(320, 320,  768,  2,  2))
#define LWC_NIST_STACK_BYTES(algorithm)     ((algorithm) + LWC_STACK_ROW(512, 512,  768,  2,  2))
/* clang-format on */

#endif
