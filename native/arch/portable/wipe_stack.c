/* The functions that arch/wipe_stack.h and arch/mark.h declare. */
#include "../wipe_stack.h"

#if !LWC_CALLER_WIPES_STACK
#undef lwc_wipe_stack

#ifndef LWC_READ_STACK_POINTER
__attribute__((noinline)) uintptr_t lwc_probe_stack(void) {
#ifdef __AVR__
    /* Clang crashes on the builtin here. */
    uintptr_t frame;
    __asm__ volatile("in %A0, 0x3d\n in %B0, 0x3e" : "=r"(frame));
#else
    /* Volatile, or two calls could be taken for one. */
    uintptr_t frame = (uintptr_t)__builtin_frame_address(0);
    __asm__ volatile("" : "+r"(frame));
#endif
    return frame;
}
#endif

__attribute__((noinline)) lwc_status lwc_wipe_stack(lwc_status status, uintptr_t lowest) {
#if LWC_WIPES_IN_ASSEMBLY
    lwc_zero_stack_down_to(lowest);
#else
    /* Only alloca knows every processor's rules for what lies about the stack pointer. Calling a
     * function after it would save registers below the area.
     */
    const uintptr_t top = lwc_stack_pointer();
    const size_t count = top > lowest ? (top - lowest) / sizeof(uintptr_t) : 0;
    volatile uintptr_t *const area = __builtin_alloca(count * sizeof *area);
    for (size_t i = 0; i < count; i++) {
        area[i] = 0;
    }
#endif
    return status;
}
#endif
