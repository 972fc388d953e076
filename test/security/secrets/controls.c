/* Code with the very faults that the checks look for, to show that they can fail. */
#include "board.h"
#include "guard.h"
#include "scenario.h"

static volatile uint8_t sink;
static volatile uint8_t table[256];

/* A comparison that stops at the first difference. */
static lwc_status branch(void) {
    for (size_t i = 0; i < sizeof secret.forgery && secret.forgery[i] == 0; i++) {
        sink = 1;
    }
    return LWC_OK;
}

/* The same instructions for every secret, but not the same address. */
static lwc_status look_up(void) {
    sink = table[secret.key[0]];
    return LWC_OK;
}

/* One byte, far down. */
static lwc_status leave_residue(void) {
    uint8_t frame[3000];
    frame[0] = secret.key[0];
    __asm__ volatile("" : : "r"(frame) : "memory");
    return LWC_OK;
}

/* A wipe by a generous guess. */
static lwc_status overwipe(void) {
    return lwc_wipe_stack(LWC_OK, lwc_stack_pointer() - 2048);
}

void run_control(const char *name) {
    step(name,
         strcmp(name, "branch") == 0     ? branch
         : strcmp(name, "table") == 0    ? look_up
         : strcmp(name, "overwipe") == 0 ? overwipe
                                         : leave_residue,
         LWC_OK);
}
