/* The board under an operating system. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#ifdef __linux__
#include <linux/perf_event.h>
#include <sys/syscall.h>
#endif

#include "board.h"
#include "counter_plugin.h"

size_t board_read(void *bytes, size_t len) {
    return len > 0 ? fread(bytes, 1, len, stdin) : 0;
}

void board_write(const void *bytes, size_t len) {
    if (len > 0 && fwrite(bytes, 1, len, stdout) != len) {
        board_fail("The output could not be written.");
    }
}

void board_fail(const char *message) {
    (void)fprintf(stderr, "%s\n", message);
    exit(EXIT_FAILURE);
}

/* Exactly sized, so that AddressSanitizer sees the first byte too many. */
void *board_allocate(size_t len) {
    void *const bytes = len > 0 ? calloc(len, 1) : NULL;
    if (len > 0 && !bytes) {
        board_fail("The heap is full.");
    }
    return bytes;
}

void board_free(void *bytes) {
    free(bytes);
}

/* Reading it gives a 64-bit count. Without one, the clock stands in. */
static int counter = -1;

static int open_cycle_counter(void) {
#ifdef __linux__
    const struct perf_event_attr cycles = {.type = PERF_TYPE_HARDWARE,
                                           .size = sizeof cycles,
                                           .config = PERF_COUNT_HW_CPU_CYCLES,
                                           .exclude_kernel = 1,
                                           .exclude_hv = 1};
    return (int)syscall(SYS_perf_event_open, &cycles, 0, -1, -1, 0);
#else
    return -1;
#endif
}

const char *board_start_counter(bool is_emulated) {
    counter = is_emulated ? COUNTER_DESCRIPTOR : open_cycle_counter();
    return is_emulated ? "instructions" : counter >= 0 ? "cycles" : "nanoseconds";
}

uint32_t board_count(void) {
    uint64_t count = 0;
    struct timespec now;
    if (counter < 0 && clock_gettime(CLOCK_MONOTONIC, &now) == 0) {
        count = (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
    } else if (read(counter, &count, sizeof count) != sizeof count) {
        board_fail("The counter could not be read.");
    }
    return (uint32_t)count;
}
