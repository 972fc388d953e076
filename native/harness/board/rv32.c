/* RV32 in machine mode. */
#include "bare.h"

/* Newer assemblers count these instructions as an extension, which -march need not name. */
#define WITH_CSR(code) ".option push\n .option arch, +zicsr\n" code "\n.option pop\n"

__attribute__((naked, aligned(4), used)) static void trap(void) {
    __asm__("la sp, stack_top\n j bare_fault");
}

__attribute__((naked, section(".reset"), used)) static void reset(void) {
    __asm__("la sp, stack_top\n la t0, trap\n" WITH_CSR("csrw mtvec, t0") "j bare_start");
}

/* The host knows the call by the two idle instructions, which must be in the same page. */
uintptr_t bare_semihost(uintptr_t operation, const void *arguments) {
    register uintptr_t a0 __asm__("a0") = operation;
    register const void *a1 __asm__("a1") = arguments;
    __asm__ volatile(".balign 16\n .option push\n .option norvc\n"
                     "slli zero, zero, 0x1f\n ebreak\n srai zero, zero, 7\n .option pop"
                     : "+r"(a0)
                     : "r"(a1)
                     : "memory");
    return a0;
}

static bool counts_instructions;

const char *board_start_counter(bool is_emulated) {
    counts_instructions = is_emulated;
    return is_emulated ? "instructions" : "cycles";
}

uint32_t board_count(void) {
    uint32_t count = 0;
    if (counts_instructions) {
        __asm__ volatile(WITH_CSR("csrr %0, minstret") : "=r"(count));
    } else {
        __asm__ volatile(WITH_CSR("csrr %0, mcycle") : "=r"(count));
    }
    return count;
}
