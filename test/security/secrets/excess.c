/* The wipe should go no deeper than the call went. This is linked in front of the wipe, and prints
 * the most by which each subject's has gone beyond the paint that was disturbed.
 */
#include "painting.h"
#include "subjects.h"

static size_t excess;

void lwc_declassify(const void *bytes, size_t len) {
    (void)bytes, (void)len;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names. */
lwc_status __real_lwc_wipe_stack(lwc_status status, uintptr_t lowest);

lwc_status __wrap_lwc_wipe_stack(lwc_status status, uintptr_t lowest) {
    const uintptr_t touched = (uintptr_t)(painted + untouched_bytes());
    if (lowest + excess < touched) {
        excess = touched - lowest;
    }
    return __real_lwc_wipe_stack(status, lowest);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

void step(const char *name, lwc_status (*call)(void), lwc_status expected) {
    paint();
    if (call() != expected) {
        board_fail(name);
    }
}

static void measure(void) {
    excess = 0;
    make_secrets(77);
    run_subject();
    board_print_number(excess);
    board_print(" ");
}

int main(int argc, char **argv) {
    paint();
    check_subjects(argc, argv, measure);
    return 0;
}
