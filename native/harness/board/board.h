/* What the benchmark, the tests and the example need from the machine. hosted.c supplies it
 * under an operating system. On bare metal it comes from bare.c, which reaches a debugger or an
 * emulator by semihosting, and from the processor's own file.
 */
#ifndef BOARD_H
#define BOARD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if __STDC_HOSTED__
#include <string.h>
#else
void *memcpy(void *to, const void *from, size_t len);
void *memset(void *bytes, int value, size_t len);
int memcmp(const void *a, const void *b, size_t len);
int strcmp(const char *a, const char *b);
size_t strlen(const char *text);
#endif

int main(int argc, char **argv);

/* Standard input. Returns less than `len` only at its end. */
size_t board_read(void *bytes, size_t len);

/* Standard output. */
void board_write(const void *bytes, size_t len);

/* Print a line to standard error, and exit with status 1. */
_Noreturn void board_fail(const char *message);

/* Zeroed, or NULL if `len` is 0. Freeing may also free all that was allocated later. */
void *board_allocate(size_t len);
void board_free(void *bytes);

/* Start the counter, and return its unit. It is "instructions" only if `is_emulated`, which
 * promises the emulator's settings in native/tools/targets.ts.
 */
const char *board_start_counter(bool is_emulated);

/* It wraps, so only differences count. */
uint32_t board_count(void);

static inline void board_print(const char *text) {
    board_write(text, strlen(text));
}

static inline void board_print_number(unsigned long number) {
    char digits[20];
    size_t at = sizeof digits;
    do {
        digits[--at] = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    board_write(digits + at, sizeof digits - at);
}

#endif
