/* Zeroes the stack below the caller; src/stack.h says why. On ARM, compiled code would itself push
 * a register that may still hold a secret, or leave a gap in its frame.
 */
#include <lwc/common.h>

#include "../platform.h"

enum { STEP_BYTES = LWC_HAS_WORD64 ? 128 : 64 };

/* Inlined, its area would lie in the caller's frame, above what it must cover. */
LWC_NOINLINE lwc_status wipe_below(lwc_status status, size_t len) {
#if defined(__thumb2__)
    __asm__ volatile("mov ip, sp\n movs r2, #0\n movs r3, #0\n"
                     "1: .rept %c1 / 8\n push {r2, r3}\n .endr\n"
                     "subs %0, %1\n bhi 1b\n"
                     "mov sp, ip"
                     : "+r"(len)
                     : "n"(STEP_BYTES)
                     : "r2", "r3", "ip", "cc", "memory");
#elif defined(__aarch64__) && defined(__ARM_NEON)
    __asm__ volatile("mov x9, sp\n movi v0.16b, #0\n"
                     "1: .rept %c1 / 32\n stp q0, q0, [sp, #-32]!\n .endr\n"
                     "subs %0, %0, %1\n b.hi 1b\n"
                     "mov sp, x9"
                     : "+r"(len)
                     : "n"(STEP_BYTES)
                     : "x9", "v0", "cc", "memory");
#else
    len = (len + STEP_BYTES - 1) / STEP_BYTES * STEP_BYTES;
    uint32_t *const area = __builtin_alloca(len);
#if LWC_HAS_WIDE_MOVES
    lwc_erase(area, len);
#else
    /* A call would save registers below the area. */
    for (uint32_t *at = area; at != area + len / sizeof *at; at += STEP_BYTES / sizeof *at) {
        LWC_UNROLL
        for (size_t i = 0; i < STEP_BYTES / sizeof *at; i++) {
            ((volatile uint32_t *)at)[i] = 0;
        }
    }
#endif
#endif
    return status;
}

__attribute__((noinline)) lwc_status lwc_wipe_stack(lwc_status status, size_t len) {
#if defined(__x86_64__) && defined(__SSE2__) && defined(__ELF__)
    /* The frame of wipe_below has gaps, which lie in what is now the red zone, and may be
     * padded with a scratch register.
     */
    __asm__ volatile("xorps %%xmm0, %%xmm0\n"
                     ".irp at, 16, 32, 48, 64, 80, 96, 112, 128\n"
                     "movups %%xmm0, -\\at(%%rsp)\n"
                     ".endr\n"
                     ".irp scratch, eax, ecx, edx, r8d, r9d, r10d, r11d\n"
                     "xorl %%\\scratch, %%\\scratch\n"
                     ".endr"
                     :
                     :
                     : "xmm0", "rax", "rcx", "rdx", "r8", "r9", "r10", "r11", "cc", "memory");
#endif
    return wipe_below(status, len);
}
