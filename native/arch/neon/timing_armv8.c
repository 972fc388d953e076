#include "../timing.h"

#if LWC_STEADIES_TIMING
#include "features.h"

/* By its number, which an assembler for ARMv8.0 takes too. */
#define DIT_REGISTER "s3_3_c4_c2_5"

enum { DIT_BIT = 1 << 24 };

static void write_dit(uint64_t value) {
    __asm__ volatile("msr " DIT_REGISTER ", %0" : : "r"(value) : "memory");
}

/* Kept, because some C libraries search for the answer. Every thread finds the same. */
static bool can_steady(void) {
    enum { UNKNOWN, ABSENT, PRESENT };
    static unsigned char known;
    unsigned char answer = __atomic_load_n(&known, __ATOMIC_RELAXED);
    if (answer == UNKNOWN) {
        answer = has_dit() ? PRESENT : ABSENT;
        __atomic_store_n(&known, answer, __ATOMIC_RELAXED);
    }
    return answer == PRESENT;
}

bool lwc_steady_timing(void) {
    if (!can_steady()) {
        return false;
    }
    uint64_t before;
    __asm__ volatile("mrs %0, " DIT_REGISTER : "=r"(before));
    if (before == 0) {
        write_dit(DIT_BIT);
    }
    return before == 0;
}

void lwc_release_timing(void) {
    write_dit(0);
}
#endif
