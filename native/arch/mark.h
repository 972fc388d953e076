/* How far down the stack a call has been, so that src/guard.h can wipe just that much.
 *
 * No compiler tells the size of a frame, and it changes with every version and flag. So a call
 * hands its low-water mark down, and a function whose frame may be large, or the deepest, begins by
 * lowering it. Small helpers need not: their caller allows for them.
 */
#ifndef LWC_MARK_H
#define LWC_MARK_H

#include "platform.h"

/* By how much the helpers' frames grow without optimisation, or where vector code is not inlined.
 */
#if !defined(__OPTIMIZE__) || (defined(__OPTIMIZE_SIZE__) && __SIZEOF_POINTER__ > 4)
enum { LWC_FRAME_GROWTH = 4 };
#else
enum { LWC_FRAME_GROWTH = 1 };
#endif

/* For the frames of two or three helpers, the C library's among them, that have no buffers. It is a
 * multiple of 16, as a wipe may move the stack pointer by it. Fewer registers mean more spills.
 */
#if __SIZEOF_POINTER__ > 4
enum { LWC_HELPER_STACK_BYTES = 768 * LWC_FRAME_GROWTH };
#elif defined(__thumb2__) || defined(__riscv)
enum { LWC_HELPER_STACK_BYTES = 64 * LWC_FRAME_GROWTH };
#else
enum { LWC_HELPER_STACK_BYTES = 96 * LWC_FRAME_GROWTH };
#endif

#if LWC_CALLER_WIPES_STACK
/* Empty, so that passing it costs nothing. */
typedef struct {
} lwc_mark;

LWC_ALWAYS_INLINE void lwc_mark_below(lwc_mark mark, size_t len) {
    (void)mark, (void)len;
}
#else
typedef struct {
    uintptr_t *lowest;
} lwc_mark;

#if defined(__arm__) || defined(__aarch64__)
#define LWC_READ_STACK_POINTER "mov %0, sp"
#elif defined(__riscv)
#define LWC_READ_STACK_POINTER "mv %0, sp"
#elif defined(__x86_64__) && defined(__LP64__)
#define LWC_READ_STACK_POINTER "movq %%rsp, %0"
#endif

/* The address of its own frame, which lies just below the caller's. In portable/wipe_stack.c. */
uintptr_t lwc_probe_stack(void);

LWC_ALWAYS_INLINE uintptr_t lwc_stack_pointer(void) {
#ifdef LWC_READ_STACK_POINTER
    uintptr_t pointer;
    /* The operand in the frame keeps this after the prologue that makes the frame. */
    int in_frame;
    __asm__ volatile(LWC_READ_STACK_POINTER : "=r"(pointer), "=m"(in_frame));
    return pointer;
#else
    return lwc_probe_stack();
#endif
}

/* The caller's frame, and `len` bytes more. It must come after any alloca. */
LWC_ALWAYS_INLINE void lwc_mark_below(lwc_mark mark, size_t len) {
    const uintptr_t lowest = lwc_stack_pointer() - len;
    if (lowest < *mark.lowest) {
        *mark.lowest = lowest;
    }
}
#endif

LWC_ALWAYS_INLINE void lwc_mark_frame(lwc_mark mark) {
    lwc_mark_below(mark, LWC_HELPER_STACK_BYTES);
}

/* For a kernel that is all inlined, but for assembly with a frame of `assembly_bytes`. On ARM a
 * memset that the compiler brings in saves a few registers. Other processors may have a red zone,
 * or leave arithmetic to the compiler's library.
 */
LWC_ALWAYS_INLINE void lwc_mark_leaf(lwc_mark mark, size_t assembly_bytes) {
#if defined(__OPTIMIZE__) && defined(__arm__)
    lwc_mark_below(mark, assembly_bytes > 0 ? assembly_bytes : 16);
#elif defined(__OPTIMIZE__) && defined(__riscv) && __SIZEOF_POINTER__ == 4
    lwc_mark_below(mark, assembly_bytes);
#else
    lwc_mark_below(mark, assembly_bytes + LWC_HELPER_STACK_BYTES);
#endif
}

#endif
