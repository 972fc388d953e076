/* Cortex-M3 and M4. */
#include "bare.h"

extern uint8_t stack_top[];

__attribute__((naked)) static void trap(void) {
    __asm__("ldr r0, =stack_top\n mov sp, r0\n b bare_fault\n .ltorg");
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

/* NOLINTBEGIN(performance-no-int-to-ptr): these are device registers. */
static volatile uint32_t *const debug_control = (volatile uint32_t *)0xE000EDFC;
static volatile struct {
    uint32_t control, cycles;
} *const watchpoint_unit = (volatile void *)0xE0001000;
static volatile struct {
    uint32_t control, value, reload;
} *const mps2_timer = (volatile void *)0x40000000;
/* NOLINTEND(performance-no-int-to-ptr) */

enum { ENABLE = 1, ENABLE_TRACE = 1 << 24 };

static bool uses_timer;

/* QEMU has no cycle counter. There an instruction takes 128 ns, and a timer ticks every 40. */
const char *board_start_counter(bool is_emulated) {
    uses_timer = is_emulated;
    if (is_emulated) {
        mps2_timer->reload = UINT32_MAX;
        mps2_timer->value = UINT32_MAX;
        mps2_timer->control = ENABLE;
        return "instructions";
    }
    *debug_control |= ENABLE_TRACE;
    watchpoint_unit->control |= ENABLE;
    return "cycles";
}

uint32_t board_count(void) {
    if (!uses_timer) {
        return watchpoint_unit->cycles;
    }
    const uint64_t ticks = UINT32_MAX - mps2_timer->value;
    return (uint32_t)((5 * ticks + 8) / 16);
}
