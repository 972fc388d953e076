/* What the core needs from the compiler (GCC or Clang) and knows of the target. */
#ifndef LWC_PLATFORM_H
#define LWC_PLATFORM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The SIMD128 kernels also build for x86-64, where sanitizers can watch them. */
#ifndef LWC_HAS_SIMD128
#if defined(__wasm_simd128__) || (defined(__x86_64__) && (defined(__clang__) || __GNUC__ >= 12))
#define LWC_HAS_SIMD128 1
#else
#define LWC_HAS_SIMD128 0
#endif
#endif

/* WebAssembly has 32-bit pointers but 64-bit arithmetic. */
#ifndef LWC_HAS_WORD64
#if defined(__wasm__) || UINTPTR_MAX > UINT32_MAX
#define LWC_HAS_WORD64 1
#else
#define LWC_HAS_WORD64 0
#endif
#endif

/* Kernels are loops over constants; inlining and unrolling fold the indices. */
#ifdef __OPTIMIZE_SIZE__
#define LWC_INLINE static inline
#define LWC_UNROLL
#else
#define LWC_INLINE static inline __attribute__((always_inline))
#ifdef __clang__
#define LWC_UNROLL _Pragma("unroll")
#else
#define LWC_UNROLL _Pragma("GCC unroll 64")
#endif
#endif

/* For a loop that runs faster from a small cache of decoded instructions. */
#ifdef __clang__
#define LWC_ROLLED _Pragma("nounroll")
#else
#define LWC_ROLLED _Pragma("GCC unroll 1")
#endif

#define LWC_NOINLINE static __attribute__((noinline))

static inline void lwc_copy(void *to, const void *from, size_t len) {
    __builtin_memcpy(to, from, len);
}

static inline void lwc_zero(void *bytes, size_t len) {
    __builtin_memset(bytes, 0, len);
}

/* Zero memory that is never read again. The barrier keeps the stores alive. */
static inline void lwc_erase(void *bytes, size_t len) {
    lwc_zero(bytes, len);
    __asm__ volatile("" : : "r"(bytes) : "memory");
}

/* Erase a local variable, unless the embedder erases the whole stack after each call. */
static inline void lwc_erase_local(void *bytes, size_t len) {
#ifdef LWC_CALLER_WIPES_STACK
    (void)bytes;
    (void)len;
#else
    lwc_erase(bytes, len);
#endif
}

#endif
