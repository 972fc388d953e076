/* A few lines of test framework, which runs on bare metal too. */
#ifndef TEST_CHECKS_H
#define TEST_CHECKS_H

#include "board.h"

enum { UNTOUCHED = 0xEE };

static bool has_failed;

static void check(bool condition, const char *text, size_t line) {
    if (!condition) {
        board_print("line ");
        board_print_number(line);
        board_print(": ");
        board_print(text);
        board_print("\n");
        has_failed = true;
    }
}

#define CHECK(condition) check(condition, #condition, __LINE__)

static bool is_filled_with(const void *bytes, size_t len, uint8_t value) {
    for (size_t i = 0; i < len; i++) {
        if (((const uint8_t *)bytes)[i] != value) {
            return false;
        }
    }
    return true;
}

typedef struct {
    const char *name;
    void (*run)(void);
} test;

#define TEST(function) {#function, function}

/* Prints a line. */
static bool passes(const test *t, const char *subject, const char *backend) {
    has_failed = false;
    t->run();
    const char *const words[] = {
        has_failed ? "FAILED " : "ok ", subject, " on ", backend, ": ", t->name, "\n"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        board_print(words[i]);
    }
    return !has_failed;
}

#endif
