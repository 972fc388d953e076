/* Zeroing the stack below the caller; src/guard.h says why. The stack pointer moves down first, so
 * that neither an interrupt nor a memory checker meets a store below it.
 */
#ifndef LWC_WIPE_STACK_H
#define LWC_WIPE_STACK_H

#include <lwc/common.h>

#include "mark.h"

#if defined(__thumb__) || defined(__riscv) || (defined(__aarch64__) && defined(__ARM_NEON)) ||     \
    (defined(__x86_64__) && defined(__LP64__))
#define LWC_WIPES_IN_ASSEMBLY 1

/* Compiled code would push a register that may still hold a secret, or leave a gap in its frame.
 * `lowest` lies a step or more below the stack pointer. The last step ends just there, and so may
 * overlap the one before.
 */
LWC_ALWAYS_INLINE void lwc_zero_stack_down_to(uintptr_t lowest) {
    enum { STEP = LWC_SIZE_PROFILE ? 8 : 32 };
#if defined(__thumb__)
    __asm__ volatile(".syntax unified\n mov ip, sp\n movs r2, #0\n movs r3, #0\n"
                     "1: .rept %c1 / 8\n push {r2, r3}\n .endr\n"
                     "cmp sp, %0\n bhi 1b\n"
                     "mov sp, %0\n .rept %c1 / 8\n push {r2, r3}\n .endr\n"
                     "mov sp, ip"
                     :
                     : "l"(lowest + STEP), "n"(STEP)
                     : "r2", "r3", "ip", "cc", "memory");
#elif defined(__riscv)
    __asm__ volatile(
        "mv t0, sp\n mv sp, %0\n addi %0, t0, -%1\n"
        "1: .set .Lat, 0\n .rept %1 / 4\n sw zero, .Lat(%0)\n .set .Lat, .Lat + 4\n .endr\n"
        "addi %0, %0, -%1\n bgtu %0, sp, 1b\n"
        ".set .Lat, 0\n .rept %1 / 4\n sw zero, .Lat(sp)\n .set .Lat, .Lat + 4\n .endr\n"
        "mv sp, t0"
        : "+r"(lowest)
        : "n"(STEP)
        : "t0", "memory");
#elif defined(__aarch64__)
    __asm__ volatile("mov x9, sp\n movi v0.16b, #0\n"
                     "1: .rept 8\n stp q0, q0, [sp, #-32]!\n .endr\n"
                     "cmp sp, %0\n b.hi 1b\n"
                     "mov sp, %0\n .rept 8\n stp q0, q0, [sp, #-32]!\n .endr\n"
                     "mov sp, x9"
                     :
                     : "r"(lowest + 256)
                     : "x9", "v0", "cc", "memory");
#else
    __asm__ volatile("movq %%rsp, %%rdx\n movq %%rsp, %%rcx\n movq %0, %%rsp\n"
                     "subq %0, %%rcx\n xorl %%eax, %%eax\n rep stosb\n"
                     "movq %%rdx, %%rsp"
                     : "+D"(lowest)
                     :
                     : "rax", "rcx", "rdx", "cc", "memory");
#endif
}
#else
#define LWC_WIPES_IN_ASSEMBLY 0
#endif

/* Zeroes from the caller's frame down to `lowest`, and returns `status`. */
#if LWC_WIPES_IN_ASSEMBLY && !defined(__OPTIMIZE__)
/* Unoptimised, even a function that is all assembly has a frame with gaps. */
LWC_ALWAYS_INLINE lwc_status lwc_wipe_stack_inline(lwc_status status, uintptr_t lowest) {
    lwc_zero_stack_down_to(lowest);
    return status;
}
#define lwc_wipe_stack lwc_wipe_stack_inline
#else
/* In portable/wipe_stack.c. */
lwc_status lwc_wipe_stack(lwc_status status, uintptr_t lowest);
#endif

#endif
