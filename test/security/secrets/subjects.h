/* What the checks' programs share: their arguments, and their secrets. */
#ifndef TEST_SUBJECTS_H
#define TEST_SUBJECTS_H

#include "board.h"
#include "scenario.h"

/* A seed of 0 gives a key and message of zeros, and 255 of ones. The seed also picks the byte that
 * a forgery changes. No branch or address depends on it.
 */
static void make_secrets(uint8_t seed) {
    const uint8_t is_mixed = (uint8_t)(0U - (((uint8_t)(seed + 1) + 254U) >> 8));
    uint32_t bits = seed;
    for (size_t i = 0; i < sizeof secret; i++) {
        bits = bits * 1664525 + 1013904223;
        ((uint8_t *)&secret)[i] = seed ^ ((uint8_t)(bits >> 24) & is_mixed);
    }
    for (unsigned i = 0; i < sizeof secret.forgery; i++) {
        secret.forgery[i] = (uint8_t)(((i ^ (seed & 7U)) - 1) >> 8);
    }
}

/* The subjects that are not in the table of algorithms. */
static const struct {
    const char *name;
    void (*run)(void);
} others[] = {
    {"cyclist", run_cyclist}, {"ascon-hashes", run_ascon_hashes}, {"derivation", run_derivation}};

enum { SUBJECT_COUNT = ALGORITHM_COUNT + sizeof others / sizeof *others };

static const char *control;
/* Among the algorithms, and then the others. */
static size_t subject;

static void run_subject(void) {
    if (control) {
        run_control(control);
    } else if (subject < ALGORITHM_COUNT) {
        run_algorithm(algorithms[subject]);
    } else {
        others[subject - ALGORITHM_COUNT].run();
    }
}

static const char *backend;

static const char *subject_name(void) {
    return control                     ? control
           : subject < ALGORITHM_COUNT ? algorithms[subject]->name
                                       : others[subject - ALGORITHM_COUNT].name;
}

static void print_subject(void) {
    board_print(subject_name());
    board_print(" on ");
    board_print(backend);
}

/* Calls `check` for each algorithm on each back end, and prints a line for each. An argument names
 * the one back end to take, or else a control.
 */
static void check_subjects(int argc, char **argv, void (*check)(void)) {
    if (argc > 1 && lwc_backend_select(argv[1]) != LWC_OK) {
        control = argv[1];
        backend = "nothing";
        check();
        return;
    }
    for (size_t rank = 0; (backend = lwc_backend_name(rank)) != NULL; rank++) {
        if ((argc > 1 && strcmp(argv[1], backend) != 0) || lwc_backend_select(backend) != LWC_OK) {
            continue;
        }
        for (subject = 0; subject < SUBJECT_COUNT; subject++) {
#ifdef WITH_MSAN
            /* It takes any secret operand of an asm statement for a fault. These have no vectors.
             */
            if (subject < ALGORITHM_COUNT && algorithms[subject]->family == MASKED) {
                continue;
            }
#endif
            check();
            print_subject();
            board_print("\n");
        }
    }
}

#endif
