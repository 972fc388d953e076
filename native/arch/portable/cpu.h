/* Plain C, for any processor. This is also the list of all that another cpu.h may define. */
#ifndef LWC_PORTABLE_CPU_H
#define LWC_PORTABLE_CPU_H

/* WebAssembly has 32-bit pointers but 64-bit arithmetic. */
#ifndef LWC_HAS_WORD64
#if defined(__wasm__) || __SIZEOF_POINTER__ > 4
#define LWC_HAS_WORD64 1
#else
#define LWC_HAS_WORD64 0
#endif
#endif

/* Whether a word may be loaded from any address at little cost. */
#ifndef LWC_HAS_UNALIGNED
#if defined(__wasm__) || defined(__x86_64__) || defined(__i386__) || defined(__s390x__) ||         \
    defined(__powerpc64__) || defined(__ARM_FEATURE_UNALIGNED)
#define LWC_HAS_UNALIGNED 1
#else
#define LWC_HAS_UNALIGNED 0
#endif
#endif

/* Whether sliced Spongent is faster with one more word of each S-box left in a register. */
#ifndef LWC_SPILLS_LATE
#define LWC_SPILLS_LATE 0
#endif

/* For how many batches the four-block Keccak keeps masks: 16 bytes of stack each, to move them less
 * often.
 */
#ifndef LWC_SLIDING_BATCHES
#define LWC_SLIDING_BATCHES 4
#endif

/* Whether the kernels in simd128/ are built. */
#ifndef LWC_HAS_SIMD128
#define LWC_HAS_SIMD128 0
#endif

/* Whether AES may run on instructions of its own, beside which a mode's own work counts. */
#ifndef LWC_HAS_AES_KERNELS
#define LWC_HAS_AES_KERNELS 0
#endif

/* Whether some of Elephant's kernels have scans, which kernel.h explains. */
#ifndef LWC_HAS_SCANS
#define LWC_HAS_SCANS 0
#endif

/* Whether the processor defines the functions of shared/masked_gadgets.h. */
#ifndef LWC_MASKS_IN_ASSEMBLY
#define LWC_MASKS_IN_ASSEMBLY 0
#endif

/* The frame of lwc_ascon_rounds, if the processor defines that function of duplex.h. */
#ifndef LWC_ASCON_ASSEMBLY_STACK_BYTES
#define LWC_ASCON_ASSEMBLY_STACK_BYTES 0
#endif

/* Whether the processor defines lwc_detect_features. */
#ifndef LWC_DETECTS_FEATURES
#define LWC_DETECTS_FEATURES 0
#endif

/* Whether it may lack what all of its ladders need, so that the portable ones stay behind them. */
#ifndef LWC_FALLS_TO_PORTABLE
#define LWC_FALLS_TO_PORTABLE 0
#endif

/* The widest kernel of each kind in this build: Elephant's blocks, a sponge's lanes and a block
 * cipher's chains. They size the modes' buffers, and with them the stack.
 */
#ifndef LWC_MAX_WIDTH
#define LWC_MAX_WIDTH (LWC_SIZE_PROFILE ? 1 : LWC_HAS_WORD64 ? 64 : 32)
#endif
#ifndef LWC_MAX_LANES
#define LWC_MAX_LANES 1
#endif
#ifndef LWC_MAX_CHAINS
#define LWC_MAX_CHAINS (LWC_HAS_WORD64 && LWC_MAX_WIDTH > 1 ? 4 : 2)
#endif

/* Where the search for a back end, and for each primitive's ladder, begins. */
#ifndef LWC_BACKENDS
#define LWC_BACKENDS lwc_portable_backends
#endif
#ifndef LWC_KECCAK200_LADDERS
#define LWC_KECCAK200_LADDERS lwc_portable_keccak200
#define LWC_KECCAK200_IS_PORTABLE
#endif
#ifndef LWC_SPONGENT160_LADDERS
#define LWC_SPONGENT160_LADDERS lwc_portable_spongent160
#define LWC_SPONGENT160_IS_PORTABLE
#endif
#ifndef LWC_SPONGENT176_LADDERS
#define LWC_SPONGENT176_LADDERS lwc_portable_spongent176
#define LWC_SPONGENT176_IS_PORTABLE
#endif
#ifndef LWC_SPONGENT192_LADDERS
#define LWC_SPONGENT192_LADDERS lwc_portable_spongent192
#define LWC_SPONGENT192_IS_PORTABLE
#endif
#ifndef LWC_XOODOO_LADDERS
#define LWC_XOODOO_LADDERS lwc_portable_xoodoo
#define LWC_XOODOO_IS_PORTABLE
#endif
#ifndef LWC_ASCON_LADDERS
#define LWC_ASCON_LADDERS lwc_portable_ascon
#define LWC_ASCON_IS_PORTABLE
#endif
#ifndef LWC_ASCON128_V12_LADDERS
#define LWC_ASCON128_V12_LADDERS lwc_portable_ascon128_v12
#define LWC_ASCON128A_V12_LADDERS lwc_portable_ascon128a_v12
#define LWC_ASCON_V12_IS_PORTABLE
#endif
#ifndef LWC_AES_LADDERS
#define LWC_AES_LADDERS lwc_portable_aes
#define LWC_AES_IS_PORTABLE
#endif
#ifndef LWC_GIFT_LADDERS
#define LWC_GIFT_LADDERS lwc_portable_gift
#define LWC_GIFT_IS_PORTABLE
#endif

extern const struct lwc_kernel lwc_keccak200_x1_columns, lwc_keccak200_x1_compact, lwc_keccak200_x4,
    lwc_keccak200_x8;
extern const struct lwc_kernel lwc_spongent160_x1, lwc_spongent160_x1_word32, lwc_spongent160_x32,
    lwc_spongent160_x64;
extern const struct lwc_kernel lwc_spongent176_x1, lwc_spongent176_x1_word32, lwc_spongent176_x32,
    lwc_spongent176_x64;
extern const struct lwc_kernel lwc_spongent192_x1, lwc_spongent192_x1_word32, lwc_spongent192_x32,
    lwc_spongent192_x64;
extern const struct lwc_duplex_kernel lwc_xoodoo_x1, lwc_ascon_x1, lwc_ascon128_v12_x1,
    lwc_ascon128a_v12_x1;
extern const struct lwc_cipher_kernel lwc_aes_x2, lwc_aes_x4, lwc_gift_x1;

#endif
