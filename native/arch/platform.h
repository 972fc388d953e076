/* What the core needs from the compiler (GCC or Clang). */
#ifndef LWC_PLATFORM_H
#define LWC_PLATFORM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "target.h"

/* GCC before 8 has no such pragma, and decides for itself. */
#if __GNUC__ >= 8
#define LWC_GCC_UNROLL(times) LWC_PRAGMA(GCC unroll times)
#else
#define LWC_GCC_UNROLL(times)
#endif

/* Kernels are loops over constants; inlining and unrolling fold the indices. */
#if defined(__OPTIMIZE_SIZE__) && !defined(LWC_UNROLLS_FOR_SIZE_TOO)
#define LWC_INLINE static inline
#define LWC_UNROLL
#else
#define LWC_INLINE static inline __attribute__((always_inline))
#ifdef __clang__
#define LWC_UNROLL _Pragma("unroll")
#else
#define LWC_UNROLL LWC_GCC_UNROLL(64)
#endif
#endif

/* For a kernel whose shifts and masks depend on its loops' indices. An AVR would work them out at
 * run time, a bit at a time, for several times the cycles and no less flash.
 */
#if defined(__AVR__) && !defined(__clang__) && defined(__OPTIMIZE__)
#define LWC_FOLDED __attribute__((flatten, optimize("O3")))
#else
#define LWC_FOLDED
#endif

/* For a loop that runs faster from a small cache of decoded instructions. */
#ifdef __clang__
#define LWC_ROLLED _Pragma("nounroll")
#else
#define LWC_ROLLED LWC_GCC_UNROLL(1)
#endif

/* For a loop that, beside AES instructions, costs little more than its counting. */
#if defined(__OPTIMIZE_SIZE__) || !LWC_HAS_AES_KERNELS
#define LWC_UNROLL_BY_FOUR
#elif defined(__clang__)
#define LWC_UNROLL_BY_FOUR _Pragma("unroll 4")
#else
#define LWC_UNROLL_BY_FOUR LWC_GCC_UNROLL(4)
#endif

/* Even when building for size. */
#define LWC_ALWAYS_INLINE static inline __attribute__((always_inline))

#define LWC_NOINLINE static __attribute__((noinline))

/* For a function above a kernel. The size profile has no stack for its frame. */
#if LWC_SIZE_PROFILE
#define LWC_FRAMELESS LWC_ALWAYS_INLINE
#else
#define LWC_FRAMELESS static inline
#endif

/* A function whose body is all assembly, so that the compiler must add nothing to it. */
#define LWC_NAKED                                                                                  \
    __attribute__((naked, noinline, no_instrument_function, no_profile_instrument_function,        \
                   no_stack_protector))

static inline size_t lwc_smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline size_t lwc_larger(size_t a, size_t b) {
    return a > b ? a : b;
}

/* Even -Og must inline it, or a kernel that calls nothing would. Unoptimised, inlining would only
 * draw warnings about branches that are never taken.
 */
#ifdef __OPTIMIZE__
#define LWC_COPY_INLINE LWC_ALWAYS_INLINE
#else
#define LWC_COPY_INLINE static inline
#endif

LWC_COPY_INLINE void lwc_copy(void *to, const void *from, size_t len) {
    __builtin_memcpy(to, from, len);
}

#if LWC_HAS_WIDE_MOVES
static inline void lwc_zero(void *bytes, size_t len) {
    __builtin_memset(bytes, 0, len);
}
#else
/* In portable/bytes.c. */
void lwc_zero(void *bytes, size_t len);
#endif

/* Zero memory that is never read again. The barrier keeps the stores alive. */
static inline void lwc_erase(void *bytes, size_t len) {
    lwc_zero(bytes, len);
    __asm__ volatile("" : : "r"(bytes) : "memory");
}

/* WebAssembly's embedder erases the whole stack after each call. */
#ifndef LWC_CALLER_WIPES_STACK
#define LWC_CALLER_WIPES_STACK 0
#endif

/* For a buffer that lies above the frame that wipes the stack. */
static inline void lwc_erase_local(void *bytes, size_t len) {
    if (!LWC_CALLER_WIPES_STACK) {
        lwc_erase(bytes, len);
    }
}

#endif
