/* What the build knows of its processor, and so which kernels it has. Macros only: a
 * kernel includes this first, to turn an instruction set on before any function is declared.
 */
#ifndef LWC_TARGET_H
#define LWC_TARGET_H

/* The least flash and stack: one block at a time, and one kernel for each permutation. */
#ifndef LWC_SIZE_PROFILE
#define LWC_SIZE_PROFILE 0
#endif

/* Only the kernels in portable/. */
#ifndef LWC_PORTABLE
#define LWC_PORTABLE 0
#endif

#define LWC_IS_TUNED (!LWC_PORTABLE && !LWC_SIZE_PROFILE)

/* Vector kernels need __builtin_shufflevector, and assume little-endian elements. */
#if LWC_IS_TUNED && (defined(__clang__) || __GNUC__ >= 12) &&                                      \
    __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#if defined(__x86_64__) && defined(__SSE2__)
#define LWC_HAS_X86 1
#elif defined(__aarch64__) && defined(__ARM_NEON)
#define LWC_HAS_NEON 1
#elif defined(__wasm_simd128__)
#define LWC_HAS_WASM_SIMD 1
#endif
#endif

#if LWC_IS_TUNED && defined(__ELF__)
/* The assembly borrows r9, which under RWPI an interrupt may need at any time. */
#if defined(__thumb2__) && __ARM_ARCH_PROFILE == 'M' && !defined(__ARM_RWPI)
#define LWC_HAS_ARMV7M 1
#elif defined(__riscv) && __riscv_xlen == 32 && !defined(__riscv_32e)
#define LWC_HAS_RV32 1
#endif
#endif

#ifndef LWC_HAS_X86
#define LWC_HAS_X86 0
#endif
#ifndef LWC_HAS_NEON
#define LWC_HAS_NEON 0
#endif
#ifndef LWC_HAS_WASM_SIMD
#define LWC_HAS_WASM_SIMD 0
#endif
#ifndef LWC_HAS_ARMV7M
#define LWC_HAS_ARMV7M 0
#endif
#ifndef LWC_HAS_RV32
#define LWC_HAS_RV32 0
#endif

#define LWC_HAS_SIMD128 (LWC_HAS_X86 || LWC_HAS_NEON || LWC_HAS_WASM_SIMD)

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

/* Whether 16 bytes move in an instruction or two. */
#define LWC_HAS_WIDE_MOVES (LWC_HAS_WORD64 && LWC_HAS_UNALIGNED && !LWC_SIZE_PROFILE)

/* The functions between these may use the named extensions. No compiler flag does that, so
 * the sources build as they are in any build system.
 */
#define LWC_PRAGMA(text) _Pragma(#text)
#ifdef __clang__
#define LWC_BEGIN_EXTENSIONS(names)                                                                \
    LWC_PRAGMA(clang attribute push(__attribute__((target(names))), apply_to = function))
#define LWC_END_EXTENSIONS LWC_PRAGMA(clang attribute pop)
#else
#define LWC_BEGIN_EXTENSIONS(names) LWC_PRAGMA(GCC push_options) LWC_PRAGMA(GCC target(names))
#define LWC_END_EXTENSIONS LWC_PRAGMA(GCC pop_options)
#endif

/* GCC's assembler takes the SHA-3 extension only on ARMv8.2, which every core with it has. */
#ifdef __clang__
#define LWC_BEGIN_SHA3 LWC_BEGIN_EXTENSIONS("sha3")
#elif defined(__ARM_ARCH) && __ARM_ARCH >= 9
#define LWC_BEGIN_SHA3 LWC_BEGIN_EXTENSIONS("+sha3")
#else
#define LWC_BEGIN_SHA3 LWC_BEGIN_EXTENSIONS("arch=armv8.2-a+sha3")
#endif

#if LWC_HAS_X86 || defined(__clang__)
#define LWC_BEGIN_AES LWC_BEGIN_EXTENSIONS("aes")
#else
#define LWC_BEGIN_AES LWC_BEGIN_EXTENSIONS("+crypto")
#endif

/* x86-64 has no byte shuffle before SSSE3. */
#if LWC_HAS_X86
#define LWC_BEGIN_SIMD128 LWC_BEGIN_EXTENSIONS("ssse3")
#define LWC_END_SIMD128 LWC_END_EXTENSIONS
#else
#define LWC_BEGIN_SIMD128
#define LWC_END_SIMD128
#endif

#endif
