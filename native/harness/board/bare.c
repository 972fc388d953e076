/* Start-up, I/O and memory without an operating system or a C library. */
#include "bare.h"
#include "semihosting.h"

#define APPLICATION_EXIT ((uintptr_t)0x20026)
enum { MAX_ARGUMENTS = 8 };

/* From the board's linker script. */
extern uint8_t data_image[], data_start[], data_end[], heap_start[], heap_end[];

static uintptr_t input, output;
static size_t heap_used;

static uintptr_t open_console(uintptr_t mode) {
    return bare_semihost(SYS_OPEN, (const uintptr_t[]){(uintptr_t)":tt", mode, 3});
}

/* Returns how many bytes were moved. */
static size_t transfer(uintptr_t operation, uintptr_t handle, uintptr_t address, size_t len) {
    size_t done = 0;
    while (done < len) {
        const uintptr_t left =
            bare_semihost(operation, (const uintptr_t[]){handle, address + done, len - done});
        if (left >= len - done) {
            break;
        }
        done = len - left;
    }
    return done;
}

static _Noreturn void leave(int status) {
    for (;;) {
        bare_semihost(SYS_EXIT, (const uintptr_t[]){APPLICATION_EXIT, (uintptr_t)status});
    }
}

size_t board_read(void *bytes, size_t len) {
    return transfer(SYS_READ, input, (uintptr_t)bytes, len);
}

void board_write(const void *bytes, size_t len) {
    if (transfer(SYS_WRITE, output, (uintptr_t)bytes, len) != len) {
        board_fail("The output could not be written.");
    }
}

void board_fail(const char *message) {
    const uintptr_t errors = open_console(CONSOLE_ERRORS);
    transfer(SYS_WRITE, errors, (uintptr_t)message, strlen(message));
    transfer(SYS_WRITE, errors, (uintptr_t)"\n", 1);
    leave(1);
}

void *board_allocate(size_t len) {
    if (len > ((uintptr_t)heap_end - (uintptr_t)heap_start) / 8 * 8 - heap_used) {
        board_fail("The heap is full.");
    }
    uint8_t *const bytes = heap_start + heap_used;
    heap_used += (len + 7) / 8 * 8;
    return len > 0 ? memset(bytes, 0, len) : NULL;
}

void board_free(void *bytes) {
    const size_t at = (uintptr_t)bytes - (uintptr_t)heap_start;
    if (bytes && at < heap_used) {
        heap_used = at;
    }
}

void bare_fault(void) {
    board_fail("The processor trapped.");
}

/* Cuts `line` at its spaces. */
static int split(char *line, char *words[MAX_ARGUMENTS]) {
    int count = 0;
    for (char *at = line; *at != 0 && count < MAX_ARGUMENTS; at++) {
        if (*at == ' ') {
            *at = 0;
        } else if (at == line || at[-1] == 0) {
            words[count++] = at;
        }
    }
    return count;
}

void bare_run(void) {
    input = open_console(CONSOLE_INPUT);
    output = open_console(CONSOLE_OUTPUT);

    static char line[96];
    static char *words[MAX_ARGUMENTS + 1];
    bare_semihost(SYS_GET_CMDLINE, (uintptr_t[]){(uintptr_t)line, sizeof line});
    leave(main(split(line, words), words));
}

#ifndef __AVR__
void bare_start(void) {
    memcpy(data_start, data_image, (uintptr_t)data_end - (uintptr_t)data_start);
    memset(data_end, 0, (uintptr_t)heap_start - (uintptr_t)data_end);
    bare_run();
}
#endif
