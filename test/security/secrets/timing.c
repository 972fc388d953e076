/* Runs every scenario once, on secrets from the one byte of standard input. The judge is outside:
 * Valgrind or MemorySanitizer, to which the secrets are uninitialised memory, or trace_plugin.c.
 */
#include "subjects.h"

#if defined(WITH_VALGRIND)
#include <valgrind/memcheck.h>
#define MARK_SECRET(bytes, len) VALGRIND_MAKE_MEM_UNDEFINED(bytes, len)
#define MARK_PUBLIC(bytes, len) VALGRIND_MAKE_MEM_DEFINED(bytes, len)
#elif defined(WITH_MSAN)
#include <sanitizer/msan_interface.h>
#define MARK_SECRET(bytes, len) __msan_poison(bytes, len)
#define MARK_PUBLIC(bytes, len) __msan_unpoison(bytes, len)
#else
#define MARK_SECRET(bytes, len) (void)(bytes), (void)(len)
#define MARK_PUBLIC(bytes, len) (void)(bytes), (void)(len)
#endif

/* The library's one call of this is for a comparison's verdict. */
void lwc_declassify(const void *bytes, size_t len) {
    MARK_PUBLIC(bytes, len);
}

void step(const char *name, lwc_status (*call)(void), lwc_status expected) {
    if (call() != expected) {
        board_fail(name);
    }
}

int main(int argc, char **argv) {
    uint8_t seed = 0;
    if (board_read(&seed, 1) != 1) {
        board_fail("There is no seed.");
    }
    make_secrets(seed);
    MARK_SECRET(&secret, sizeof secret);
    check_subjects(argc, argv, run_subject);
    return 0;
}
