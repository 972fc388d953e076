/* Any Cortex-M. */
#include "bare.h"

extern uint8_t stack_top[];

__attribute__((naked)) static void trap(void) {
    __asm__("ldr r0, =stack_top\n mov sp, r0\n bl bare_fault\n .ltorg");
}

__attribute__((section(".reset"), used)) static const struct {
    void *stack;
    void (*reset)(void), (*non_maskable)(void), (*hard_fault)(void);
} vectors = {stack_top, bare_start, trap, trap};

uintptr_t bare_semihost(uintptr_t operation, const void *arguments) {
    register uintptr_t r0 __asm__("r0") = operation;
    register const void *r1 __asm__("r1") = arguments;
    __asm__ volatile("bkpt 0xAB" : "+r"(r0) : "r"(r1) : "memory");
    return r0;
}
