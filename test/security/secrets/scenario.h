/* Calls on secret keys and messages, for the checks of constant time and of the stack. Everything
 * that they touch is static, so whatever is found on the stack is the library's.
 */
#ifndef TEST_SCENARIO_H
#define TEST_SCENARIO_H

#include "algorithms.h"
#include "../../../native/arch/target.h"

/* Long enough for the widest kernel, the fused loops and a tail. */
#if LWC_SIZE_PROFILE
enum { LONG_LEN = 131 };
#elif !__STDC_HOSTED__
enum { LONG_LEN = 811 };
#elif defined(__x86_64__)
enum { LONG_LEN = 8209 };
#else
enum { LONG_LEN = 2111 };
#endif

typedef struct {
    _Alignas(4) uint8_t key[MAX_KEY_BYTES];
    /* Added to a tag. It is not all zero, and where it is zero is secret too. */
    uint8_t forgery[8];
    uint8_t message[LONG_LEN];
} secrets;

extern secrets secret;

/* Each check supplies this. It makes the one `call` of the library, and fails on another status. */
void step(const char *name, lwc_status (*call)(void), lwc_status expected);

#define CALL(name, expression)                                                                     \
    static lwc_status name(void) {                                                                 \
        return expression;                                                                         \
    }
#define STEP(name, expected) step(#name, name, expected)

/* The associated data is secret too. */
#define AD secret.message, 61

static inline void forge(uint8_t *tag) {
    for (size_t i = 0; i < sizeof secret.forgery; i++) {
        tag[i] ^= secret.forgery[i];
    }
}

/* Every public function of an algorithm that sees a secret. */
void run_algorithm(const algorithm *subject);
void run_cyclist(void);

/* In keyring_scenario.c. */
void run_ascon_hashes(void);
void run_derivation(void);
void run_envelopes(const lwc_envelope_algorithm *algorithm_of_body);

/* In bounds.c: what <lwc/stack.h> gives for a step of a subject. */
size_t published_stack_bytes(const char *subject, const char *step_name);

/* In controls.c: "branch", "table", "residue" and "overwipe", each of which has that fault. */
void run_control(const char *name);

#endif
