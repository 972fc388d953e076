/* The counter of a Cortex-M. QEMU has none for cycles, so there a timer counts instructions. */
#include "bare.h"

#ifdef __thumb2__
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

/* In QEMU an instruction takes 128 ns, and the MPS2's timer ticks every 40. */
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
#else
/* ARMv6-M counts no cycles. The micro:bit's TIMER0 ticks with its processor, at 16 MHz. */
/* NOLINTNEXTLINE(performance-no-int-to-ptr): these are device registers. */
static volatile uint32_t *const timer = (volatile uint32_t *)0x40008000;

enum { START = 0, CAPTURE = 0x40 / 4, WIDTH = 0x508 / 4, DIVIDER = 0x510 / 4, VALUE = 0x540 / 4 };
enum { WIDTH_32_BITS = 3 };

static bool counts_instructions;

const char *board_start_counter(bool is_emulated) {
    counts_instructions = is_emulated;
    timer[WIDTH] = WIDTH_32_BITS;
    timer[DIVIDER] = 0;
    timer[START] = 1;
    return is_emulated ? "instructions" : "cycles";
}

/* In QEMU 125 instructions take 2,048 ticks. It drops a fraction of one at each reading, so each
 * interval is rounded by itself.
 */
uint32_t board_count(void) {
    static uint32_t last_reading, total;
    timer[CAPTURE] = 1;
    const uint32_t ticks = timer[VALUE] - last_reading;
    last_reading += ticks;
    total += counts_instructions ? ticks / 2048 * 125 + (ticks % 2048 * 125 + 1024) / 2048 : ticks;
    return total;
}
#endif
