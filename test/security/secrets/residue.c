/* After each call, the stack below it must be the same whatever the secrets were. That finds a
 * copy of anything that depends on them, in any layout. Each finding goes to standard output.
 */
#include "subjects.h"

/* Beyond the deepest call, which is Spongent's on AVX-512. */
#ifdef __x86_64__
enum { DEPTH = 128 * 1024 };
#else
enum { DEPTH = __STDC_HOSTED__ ? 64 * 1024 : 12 * 1024 };
#endif
enum { MAX_STEPS = 48, PAINT = 0xA5 };

/* Static, so that no register tells the rounds apart when a callee saves it. */
static volatile unsigned round_number;
static size_t step_number;
static uint8_t seen[MAX_STEPS][DEPTH];
static uint8_t now[DEPTH];
static const volatile uint8_t *painted;
static bool has_failed;

void lwc_declassify(const void *bytes, size_t len) {
    (void)bytes, (void)len;
}

__attribute__((noinline)) static void paint(void) {
    volatile uint8_t area[DEPTH];
    for (size_t i = 0; i < sizeof area; i++) {
        area[i] = PAINT;
    }
    /* The area outlives its frame, which the compiler must not see. */
    __asm__ volatile("" : "=r"(painted) : "0"(area));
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
    for (size_t at = 0; at < DEPTH; at++) {
        now[at] = painted[at];
    }
    fillers[0] = a, fillers[1] = b, fillers[2] = c, fillers[3] = d;
    fillers[4] = e, fillers[5] = f, fillers[6] = g, fillers[7] = h;
    fillers[8] = i, fillers[9] = j, fillers[10] = k, fillers[11] = l;
    return status;
}

static void report(const char *name, const uint8_t *before) {
    size_t deepest = 0;
    size_t shallowest = 0;
    for (size_t at = DEPTH; at-- > 0;) {
        if (now[at] != before[at]) {
            deepest = DEPTH - at;
            shallowest = shallowest == 0 ? deepest : shallowest;
        }
    }
    has_failed = true;
    board_print("RESIDUE ");
    print_subject();
    board_print(" after ");
    board_print(name);
    board_print(", from depth ");
    board_print_number(shallowest);
    board_print(" to ");
    board_print_number(deepest);
    board_print("\n");
}

void step(const char *name, lwc_status (*call)(void), lwc_status expected) {
    if (call_and_copy(call) != expected || now[0] != PAINT || step_number == MAX_STEPS) {
        board_fail(name);
    }
    uint8_t *const before = seen[step_number++];
    if (round_number < 2) {
        memcpy(before, now, DEPTH);
    } else if (memcmp(before, now, DEPTH) != 0) {
        report(name, before);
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
