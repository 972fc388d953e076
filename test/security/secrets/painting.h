/* Paints the stack below the caller, to see afterwards what a call has done to it. */
#ifndef TEST_PAINTING_H
#define TEST_PAINTING_H

#include "board.h"

/* Beyond the deepest call, which is Spongent's on AVX-512. */
#if defined(__x86_64__)
enum { PAINTED_BYTES = 144 * 1024 };
#elif defined(__AVR__)
enum { PAINTED_BYTES = 4 * 1024 };
#else
enum { PAINTED_BYTES = __STDC_HOSTED__ ? 64 * 1024 : 12 * 1024 };
#endif

enum { PAINT = 0xA5 };

static const volatile uint8_t *painted;

/* The caller's stack pointer. */
static uintptr_t painted_top;

__attribute__((noinline)) static void paint(void) {
    volatile uint8_t area[PAINTED_BYTES];
    for (size_t i = 0; i < sizeof area; i++) {
        area[i] = PAINT;
    }
    /* The area outlives its frame, which the compiler must not see. */
    __asm__ volatile("" : "=r"(painted) : "0"(area));
    painted_top = (uintptr_t)__builtin_dwarf_cfa();
}

/* How much of the paint is left, from its deep end. */
__attribute__((always_inline)) static inline size_t untouched_bytes(void) {
    size_t count = 0;
    while (count < PAINTED_BYTES && painted[count] == PAINT) {
        count++;
    }
    return count;
}

static inline size_t depth_of(size_t place) {
    return painted_top - (uintptr_t)(painted + place);
}

#endif
