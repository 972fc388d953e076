/* After each call, the stack below it must be the same whatever the secrets were. That finds a
 * copy of anything that depends on them, in any layout. Nor may the call have gone deeper than
 * <lwc/stack.h> says. Each finding goes to standard output.
 */
#include "painting.h"
#include "subjects.h"

/* A digest stands for each stretch, since copies would not fit a 16-bit address space. */
enum { MAX_STEPS = 56, STRETCH = 64, STRETCHES = PAINTED_BYTES / STRETCH };

/* Static, so that no register tells the rounds apart when a callee saves it. */
static volatile unsigned round_number;
static size_t step_number;
static uint32_t seen[MAX_STEPS][STRETCHES];
static uint8_t now[PAINTED_BYTES];
static size_t untouched;
static bool has_failed;

void lwc_declassify(const void *bytes, size_t len) {
    (void)bytes, (void)len;
}

/* A callee saves its caller's registers, which may hold what the scenario last did with a secret.
 * So they are first given other values, by using more of them than any processor has.
 */
static volatile uintptr_t fillers[12];

__attribute__((noinline)) static lwc_status call_and_copy(lwc_status (*call)(void)) {
    const uintptr_t a = fillers[0], b = fillers[1], c = fillers[2], d = fillers[3];
    const uintptr_t e = fillers[4], f = fillers[5], g = fillers[6], h = fillers[7];
    const uintptr_t i = fillers[8], j = fillers[9], k = fillers[10], l = fillers[11];
    paint();
    const lwc_status status = call();
    untouched = untouched_bytes();
    for (size_t at = untouched; at < PAINTED_BYTES; at++) {
        now[at] = painted[at];
    }
    fillers[0] = a, fillers[1] = b, fillers[2] = c, fillers[3] = d;
    fillers[4] = e, fillers[5] = f, fillers[6] = g, fillers[7] = h;
    fillers[8] = i, fillers[9] = j, fillers[10] = k, fillers[11] = l;
    return status;
}

static void report(const char *finding, const char *name, size_t from, size_t to) {
    has_failed = true;
    board_print(finding);
    print_subject();
    board_print(" after ");
    board_print(name);
    board_print(", from depth ");
    board_print_number(from);
    board_print(" to ");
    board_print_number(to);
    board_print("\n");
}

/* The multiplier is odd, so a change to any one byte shows. */
static uint32_t digest_of(size_t stretch) {
    uint32_t digest = 0;
    for (size_t at = stretch * STRETCH; at < (stretch + 1) * STRETCH; at++) {
        digest = digest * 0x01000193 + (at < untouched ? 0U : now[at] ^ (unsigned)PAINT);
    }
    return digest;
}

void step(const char *name, lwc_status (*call)(void), lwc_status expected) {
    if (call_and_copy(call) != expected || untouched == 0 || step_number == MAX_STEPS) {
        board_fail(name);
    }
    uint32_t *const before = seen[step_number++];
    size_t deepest = 0;
    size_t shallowest = 0;
    for (size_t i = 0; i < STRETCHES; i++) {
        const uint32_t digest = (i + 1) * STRETCH > untouched ? digest_of(i) : 0;
        if (round_number == 2 && digest != before[i]) {
            deepest = deepest == 0 ? depth_of(i * STRETCH) : deepest;
            shallowest = depth_of((i + 1) * STRETCH);
        }
        before[i] = digest;
    }
    if (deepest > 0) {
        report("RESIDUE ", name, shallowest, deepest);
    }
    const size_t bound = published_stack_bytes(subject_name(), name);
    if (round_number == 2 && depth_of(untouched) > bound) {
        report("OVERRUN ", name, bound, depth_of(untouched));
    }
}

/* On a system, round 0 is for the dynamic linker, which saves registers at a function's first call.
 */
static void compare_rounds(void) {
    static bool is_linked = !__STDC_HOSTED__;
    for (round_number = is_linked; round_number < 3; round_number = round_number + 1) {
        make_secrets(round_number == 1 ? 0 : 77);
        step_number = 0;
        run_subject();
    }
    is_linked = true;
}

int main(int argc, char **argv) {
    check_subjects(argc, argv, compare_rounds);
    return has_failed;
}
