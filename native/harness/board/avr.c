/* An AVR under avr_simulator.c. avr-libc sets up the stack and the variables. */
#include "avr_simulator.h"
#include "bare.h"

extern uint8_t heap_end[];

uintptr_t bare_semihost(uintptr_t operation, const void *arguments) {
    register uintptr_t r24 __asm__("r24") = operation;
    register const void *r22 __asm__("r22") = arguments;
    __asm__ volatile("out %2, r1" : "+r"(r24) : "r"(r22), "I"(SEMIHOSTING_PORT) : "memory");
    return r24;
}

/* avr-libc would call main with no arguments, so this never returns to it. */
__attribute__((constructor)) static void start(void) {
    bare_semihost(SYS_LIMIT_STACK, heap_end);
    bare_run();
}

const char *board_start_counter(bool is_emulated) {
    (void)is_emulated;
    return "simulated cycles";
}

uint32_t board_count(void) {
    uint32_t cycles = 0;
    bare_semihost(SYS_ELAPSED, &cycles);
    return cycles;
}

/* The tests' build of the dispatcher calls these, which libgcc lacks. Nothing here interrupts. */
unsigned load_whole(const volatile unsigned *word, int order) __asm__("__atomic_load_2");
unsigned load_whole(const volatile unsigned *word, int order) {
    (void)order;
    return *word;
}

void store_whole(volatile unsigned *word, unsigned value, int order) __asm__("__atomic_store_2");
void store_whole(volatile unsigned *word, unsigned value, int order) {
    (void)order;
    *word = value;
}
